// A button with `data-prints` has its PDF made first, with progress and a way out, and then downloads it.

import { ask } from "../sync/server.js";
import { handle } from "../sync/submit.js";

const LOOK_EVERY_MS = 500;
const LONGEST_SECONDS = 1800;

const panel = document.getElementById("printing");
const [bar, status, cancel] = ["progress", "p", "button"].map((tag) => panel.querySelector(tag));
let isMade = false;
let isMaking = false;

function say(text, isBusy = false) {
  status.textContent = text;
  panel.hidden = !text;
  bar.hidden = cancel.hidden = !isBusy;
}

async function look() {
  const { page } = (await ask(panel.dataset.progress)).data;
  if (isMaking && page) say(`Setting page ${page}…`, true);
}

async function make(form, button) {
  const url = button.getAttribute("formaction") ?? form.getAttribute("action");
  const body = [...new FormData(form), ...(button.name ? [[button.name, button.value]] : [])];
  const { ok, data } = await ask(url, { body, seconds: LONGEST_SECONDS });
  if (!ok) throw new Error(data.message);
  return data.warnings;
}

async function makeAndDownload(form, button) {
  if (isMaking) return;
  isMaking = true;
  say("Making the PDF…", true);
  panel.scrollIntoView({ block: "nearest" });
  const looking = setInterval(() => look().catch(() => {}), LOOK_EVERY_MS);
  try {
    say((await make(form, button)).join(" "));
    isMade = true;
    form.requestSubmit(button);
  } catch ({ message }) {
    say(message);
  } finally {
    clearInterval(looking);
    isMade = isMaking = false;
  }
}

handle("[data-prints]", (form, button) => !isMade && makeAndDownload(form, button));

cancel.addEventListener("click", () => ask(panel.dataset.cancel, { body: [] }).catch(() => {}));
