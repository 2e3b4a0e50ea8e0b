// The host's choices are stored as they are made. The story and the page count follow them.

import { redraw } from "../sync/regions.js";
import { ask } from "../sync/server.js";
import { page, thisSession } from "../sync/storage.js";
import { asShown } from "./saving.js";

const TYPING_PAUSE_MS = 400;
const WRITING_PAUSE_MS = 2000;
const PDF_SECONDS = 600;
const AWAY = "The journal is not answering.";

const form = document.getElementById("recap");
const [problem, progress, status] = ["choices-problem", "recap-progress", "recap-status"].map((id) =>
  document.getElementById(id),
);
let choosing = Promise.resolve();
let chooseTimer, countTimer;
let counts = 0;
let underWay = 0;

const said = (choices) => JSON.stringify([...new FormData(choices)].filter(([name, value]) => value && name !== "private"));
/** The choices as the journal last drew them. */
let stored = form && said(form);

/** If they were changed elsewhere, or as this page loaded, the form would send the old ones back. */
function followStored({ detail: { drawn } }) {
  const fresh = drawn.getElementById("recap");
  if (!fresh || said(fresh) === stored) return;
  stored = said(fresh);
  if (!underWay && !chooseTimer) location.reload();
}

/** The answer, or an error that says why there is none. */
async function post(url, seconds) {
  const body = [...new FormData(form)];
  const attempt = () => ask(url, { body, session: thisSession, seconds });
  // Firefox cancels every request under way when a download begins, so each gets a second try.
  const response = await attempt().catch(attempt).catch(() => {});
  if (!response) throw new Error(AWAY);
  if (!response.ok) throw new Error(response.data.message);
  return response;
}

/** One after the other, so that the last choice is the one that stays. */
function choose() {
  clearTimeout(chooseTimer);
  chooseTimer = undefined;
  page.redrawFrom = asShown(location.pathname);
  underWay++;
  choosing = choosing.then(async () => {
    try {
      const response = await post(document.getElementById("recap-choose").formAction);
      redraw(response.text, { own: true });
      problem.hidden = true;
      countPages();
    } catch ({ message }) {
      problem.textContent = `${message} The choices are as they were.`;
      problem.hidden = false;
      problem.scrollIntoView({ block: "nearest" });
    } finally {
      underWay--;
    }
  });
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
  form.addEventListener("submit", (event) => {
    if (event.submitter?.id !== "recap-choose") return;
    event.preventDefault();
    choose();
  });
  // A name that was typed a moment before leaving is kept too.
  addEventListener("pagehide", () => {
    const body = new URLSearchParams(new FormData(form));
    if (chooseTimer) navigator.sendBeacon(document.getElementById("recap-choose").formAction, body);
  });
  document.addEventListener("redrawing", followStored);
  document.addEventListener("redrawn", () => {
    clearTimeout(countTimer);
    status.textContent = "";
    countTimer = setTimeout(countPages, WRITING_PAUSE_MS);
  });
  countPages();
}
