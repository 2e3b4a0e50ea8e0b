// A form with `data-in-place` is kept in the browser, then sent until the server has it.
// Its key lets the server tell a second try from a second entry.

import { drop, isChanged, TYPED } from "./drafts.js";
import { redraw } from "./regions.js";
import { ask, find, forget, items, keep, page, randomKey, thisSession } from "./storage.js";
import { showUnsaved } from "./unsaved.js";

const DOUBLE_TAP = { ms: 400, px: 24 };
const UNAVAILABLE = [502, 503, 504];
const ERASED = 410;

let isSending = false;
let lastTap;
let savingTap;

const waiting = () =>
  items("outbox")
    .filter((item) => item.session === thisSession && !item.refused)
    .sort((a, b) => a.order - b.order);

function enqueue(item) {
  const name = randomKey();
  const order = item.order ?? Math.max(Date.now(), ...waiting().map((other) => other.order + 1));
  keep("outbox", name, { ...item, session: thisSession, order, fields: [["key", name], ...item.fields] });
}

function take(form, submitter) {
  const fields = [...new FormData(form, submitter)].filter(([name]) => !["key", "draft"].includes(name));
  const typed = [...form.elements].filter((field) => field.matches(TYPED) && field.value);
  const sheet = form.querySelector("dialog[open]") ?? form.closest("dialog");
  const tapped = submitter?.ariaLabel ?? submitter?.textContent.replace(/\s+/g, " ").trim();
  enqueue({
    url: form.getAttribute("action"),
    fields,
    entry: form.dataset.entry,
    revision: form.elements.revision?.value,
    label: typed.length && !sheet ? "Words" : [sheet?.ariaLabel, tapped].filter(Boolean).join(": "),
    typed: typed.map((field) => field.value).join("\n"),
  });
  drop(form.dataset.draft);
  // Until the redraw, whoever was chosen stays chosen: the next tap may come first.
  const chosen = form.closest("dialog") ? [] : [...form.querySelectorAll(".chips :checked[required]")];
  form.reset();
  for (const choice of chosen) choice.checked = true;
  sheet?.close();
}

export async function send() {
  if (isSending) return;
  isSending = true;
  const slow = setTimeout(showUnsaved, 700);
  try {
    for (let item; (item = waiting()[0]) && (await deliver(item)); );
  } finally {
    isSending = false;
    clearTimeout(slow);
    showUnsaved();
  }
}

/** False if it has to wait for the server. */
async function deliver({ key, name, ...item }) {
  let response, answer;
  try {
    response = await ask(item.url, { body: item.fields, session: item.session });
    answer = await response.text();
  } catch {
    return false;
  }
  const latest = find("outbox", name); // words may have been added while it was on its way
  if (!latest) return true;
  if (response.ok || response.status === ERASED) {
    const entry = response.headers.get("X-Entry");
    if (entry && latest.words) enqueueWords(entry, latest);
    forget(latest);
    if (response.ok && document.querySelector(".dock")) redraw(answer, { own: true });
    return true;
  }
  const isJson = response.headers.get("Content-Type")?.includes("json");
  const cause = isJson ? JSON.parse(answer).message : "The server refused it.";
  const refused = !UNAVAILABLE.includes(response.status);
  keep("outbox", name, { ...latest, cause, refused, status: response.status });
  return refused;
}

function enqueueWords(entry, { words, order }) {
  const fields = [["revision", "1"], ["text", words]];
  const url = `${page.here}/entries/${entry}`;
  enqueue({ url, fields, entry, revision: "1", label: "Words", typed: words, order });
}

document.addEventListener("submit", (event) => {
  const form = event.target;
  if (!("inPlace" in form.dataset) || event.defaultPrevented) return;
  event.preventDefault();
  const words = document.getElementById("words");
  const hasWords = words && isChanged(words.elements.text);
  if (form === words && !hasWords && !event.submitter?.name && !form.querySelector(":checked")) {
    return document.activeElement.blur();
  }
  // Words that were typed and not yet saved belong before the next entry.
  if (hasWords && form !== words && !form.closest("#reverse")) take(words);
  take(form, event.submitter);
  savingTap = lastTap;
  send();
});

// The second half of a double tap would save again, or hit whatever has been drawn there since.
document.addEventListener(
  "click",
  (event) => {
    lastTap = event.detail ? event : undefined;
    if (!lastTap || !savingTap || event.timeStamp - savingTap.timeStamp > DOUBLE_TAP.ms) return;
    const distance = Math.hypot(event.clientX - savingTap.clientX, event.clientY - savingTap.clientY);
    if (distance > DOUBLE_TAP.px || event.target.closest(".cut")) return;
    event.preventDefault();
    event.stopPropagation();
  },
  true,
);
document.addEventListener("keydown", () => (lastTap = undefined), true);
