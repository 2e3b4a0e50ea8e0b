// The host's choices are stored as they are made. The story and the page count follow them.

import { on } from "../dom.js";
import { discard, queue } from "../sync/queue.js";
import { notSaved, waiting } from "../sync/records.js";
import { ask, shown } from "../sync/server.js";
import { handle, recordOf } from "../sync/submit.js";

const TYPING_PAUSE_MS = 400;
const WRITING_PAUSE_MS = 2000;
const PDF_SECONDS = 600;
const AWAY = "The journal is not answering.";

const form = document.getElementById("recap");
const [progress, status] = ["recap-progress", "recap-status"].map((id) => document.getElementById(id));
let chooseTimer, countTimer;
let counts = 0;

const areChoices = ({ place }) => place === "choices";
const said = (choices) => JSON.stringify([...new FormData(choices)].filter(([name, value]) => value && name !== "private"));
/** The choices as the journal last drew them. */
let stored = form && said(form);

/** If they were changed elsewhere, or as this page loaded, the form would send the old ones back. */
function followStored({ detail: { drawn, own } }) {
  const fresh = drawn.getElementById("recap");
  if (!fresh || said(fresh) === stored) return;
  stored = said(fresh);
  if (!own && !waiting().some(areChoices) && !chooseTimer) location.reload();
}

/** The answer, or an error that says why there is none. */
async function post(url, seconds) {
  const body = [...new FormData(form)];
  const attempt = () => ask(url, { body, seconds });
  // Firefox cancels every request under way when a download begins, so each gets a second try.
  const response = await attempt().catch(attempt).catch(() => {});
  if (!response) throw new Error(AWAY);
  if (!response.ok) throw new Error(response.data.message);
  return response;
}

function choose() {
  clearTimeout(chooseTimer);
  chooseTimer = undefined;
  shown.private = form.elements.private.checked;
  notSaved().filter((record) => areChoices(record) && record.state === "refused").forEach(discard);
  queue({ ...recordOf(form, document.getElementById("recap-choose")), label: "The recap’s choices", place: "choices" });
}

async function countPages() {
  clearTimeout(countTimer);
  const mine = ++counts;
  const say = (text, isBusy = false) => {
    if (mine !== counts) return;
    status.textContent = text;
    progress.hidden = !isBusy;
  };
  say("Making the PDF…", true);
  try {
    const { pages, warnings } = (await post(`${form.action}/proof`, PDF_SECONDS)).data;
    const count = pages ? `The PDF is ready: ${pages} ${pages === 1 ? "page" : "pages"}.` : "";
    say([count, ...warnings].join("\n"));
  } catch ({ message }) {
    say(message);
  }
}

/** There is always an empty pair of boxes for one more name. */
function offerAnotherName(pair) {
  if (!pair || pair.nextElementSibling) return;
  const another = pair.cloneNode(true);
  for (const box of another.querySelectorAll("input")) box.value = "";
  pair.after(another);
}

if (form) {
  form.addEventListener("input", ({ target }) => {
    offerAnotherName(target.closest(".other-name"));
    clearTimeout(chooseTimer);
    if (target.type === "text") chooseTimer = setTimeout(choose, TYPING_PAUSE_MS);
    else choose();
  });
  handle("#recap-choose", choose);
  addEventListener("pagehide", () => chooseTimer && choose());
  on("saved", ({ detail }) => areChoices(detail.record) && countPages());
  on("redrawing", followStored);
  on("redrawn", () => {
    clearTimeout(countTimer);
    status.textContent = "";
    countTimer = setTimeout(countPages, WRITING_PAUSE_MS);
  });
  countPages();
}
