// A control with `data-dialog` opens that dialog. It is made anew from its template each time and
// removed when it closes, so a cancelled choice is forgotten and no redraw disturbs an open one.

import { allowForWhatWaits, bare } from "./play/ahead.js";
import { isLabelled, retype, takeWords } from "./play/box.js";
import { afterPaint, ANSWER_MS, delay, element, hasKeyboard, next } from "./dom.js";
import { drop, isChanged, TYPED } from "./sync/drafts.js";
import { send, waiting } from "./sync/outbox.js";
import { isPaused } from "./sync/pause.js";
import { refocus, version } from "./sync/regions.js";
import { ask, server } from "./sync/server.js";
import { announce, find, keep, page, thisSession } from "./sync/storage.js";

const PATIENCE_MS = 1000;
const CHOICES = "[type=radio], [type=checkbox]";
const DRAFT = "dialog";

const templates = document.getElementById("dialogs");
let fetching;
let isDue = false;
/** The dialogs as they were last fetched. Only one that is opened is parsed. */
let fetched = "";

const isCurrent = () => version(templates.dataset.pulse) >= version(page.pulse);
const filledIn = (form) => [...new FormData(form)].filter(([name]) => name !== "key");

/** The dialogs follow the board, in a request of their own. */
function refresh() {
  if (isCurrent()) return undefined;
  fetching ??= (async () => {
    while (!isCurrent()) {
      const { pulse } = page;
      const response = await ask(templates.dataset.from, { session: thisSession });
      if (!response.ok) return;
      fetched = response.text;
      templates.replaceChildren();
      templates.dataset.pulse = pulse;
    }
  })()
    .catch(() => {}) // the server is away, and the dialogs as they were will do
    .finally(() => (fetching = undefined));
  return fetching;
}

async function refreshWhenIdle() {
  if (!templates || isDue || isCurrent()) return;
  isDue = true;
  await afterPaint();
  isDue = false;
  if (!waiting().length) refresh();
}

function templateOf(id) {
  const start = fetched.indexOf(`<template data-dialog="${id}">`);
  const innerHTML = start < 0 ? "" : fetched.slice(start, fetched.indexOf("</template>", start));
  const selector = `template[data-dialog="${CSS.escape(id)}"]`;
  return element("div", { innerHTML }).firstElementChild ?? document.querySelector(selector);
}

async function open(id, fields) {
  if (!server.isAway && (waiting().length || !isCurrent())) {
    const current = send().then(refresh);
    await Promise.race([current, delay(PATIENCE_MS)]);
  }
  const template = templateOf(id);
  if (!template || isPaused()) return;
  const dialog = document.importNode(template.content.firstElementChild, true);
  allowForWhatWaits(dialog);
  fill(dialog, fields);
  show(dialog);
  borrowWords(dialog);
}

/** Words that were typed before the tap move into the dialog, and back unless it is saved. */
function borrowWords(dialog) {
  const field = dialog.querySelector("[data-takes-words]");
  const words = field && !field.value && !isLabelled() && takeWords();
  if (!words) return;
  field.value = words;
  field.dispatchEvent(new Event("input", { bubbles: true }));
  dialog.addEventListener("close", () => dialog.returnValue || isPaused() || retype(field.value || words));
}

/** Shows a dialog in place of any other, and removes it when it closes. */
export function show(dialog) {
  for (const other of document.querySelectorAll("dialog[open]")) other.close();
  const opener = document.activeElement;
  document.getElementById("story").append(dialog);
  dialog.addEventListener("close", () => {
    dialog.remove();
    if (dialog.dataset.id && !isPaused()) drop(DRAFT); // a Cut is no Cancel
    if (document.activeElement === document.body) refocus(opener);
  });
  showWhatApplies();
  dialog.showModal();
  // Not on a choice, which the key that opened the dialog might press.
  (dialog.querySelector("[autofocus]") ?? dialog.querySelector("h2")).focus();
  announce("dialog-shown");
}

/**
 * Closing a modal dialog restyles the whole page. So on a phone, one that was saved is hidden at
 * once, and closed when the answer has been drawn, or as soon as a finger wants the page.
 */
export async function putAway(dialog, answered) {
  dialog.returnValue = "saved";
  dialog.hidden = true;
  drop(DRAFT);
  if (!hasKeyboard()) await Promise.race([answered.then(afterPaint), delay(ANSWER_MS), next("pointerdown")]);
  dialog.close();
}

function fill(dialog, fields) {
  const controls = [...dialog.querySelectorAll("input:not([type=hidden])")];
  const names = new Set(controls.map(({ name }) => name));
  for (const control of controls) {
    const isItsOwn = (name) => (names.has(name) ? name === control.name : bare(name) === bare(control.name));
    const values = fields.filter(([name]) => isItsOwn(name)).map(([, value]) => value);
    if (!values.length) continue;
    if (control.matches(CHOICES)) control.checked = values.includes(control.value);
    else control.value = values[0];
    if (control.checked !== control.defaultChecked || (control.matches(TYPED) && control.value)) {
      control.closest("details")?.toggleAttribute("open", true);
    }
  }
}

/** `data-when="entry:giver=2,3"` shows something only while its form says so. */
function showWhatApplies() {
  const parts = [...document.querySelectorAll("[data-when]")];
  for (const part of parts) {
    const [name, values] = part.dataset.when.split("=");
    const said = new FormData(part.closest("form")).getAll(name);
    const hides = !values.split(",").some((value) => said.includes(value));
    if (part.hidden !== hides) part.hidden = hides;
  }
  for (const chosen of parts.flatMap((part) => (part.hidden ? [...part.querySelectorAll("input:checked")] : []))) {
    const others = [...chosen.form.elements].filter((each) => each.name === chosen.name && !each.closest("[hidden]"));
    const instead = others.find((each) => each.defaultChecked) ?? others[0];
    chosen.checked = false;
    if (instead?.type === "radio") instead.checked = true;
  }
}

function onClick(event) {
  const { target } = event;
  const opener = target.closest("a[data-dialog], button[data-dialog]");
  const dialog = target.closest("dialog");
  if (opener) {
    event.preventDefault();
    const form = opener.closest("form");
    const chooses = [...new URLSearchParams(opener.dataset.chooses)];
    const carried = (form ? filledIn(form) : []).filter(([name]) => !chooses.some(([own]) => own === name));
    open(opener.dataset.dialog, [...carried, ...chooses]);
  } else if (target.closest("[data-close]")) {
    event.preventDefault();
    dialog.close();
  } else if (target === dialog && event.clientY < dialog.getBoundingClientRect().top) {
    // With words in it, such a touch is more likely meant to put the keyboard away.
    if (![...dialog.querySelectorAll(TYPED)].some(isChanged)) dialog.close();
  } else if (target.closest(".tap")) {
    for (const group of target.closest("form").querySelectorAll("[data-needs-one]")) {
      group.querySelector("input").setCustomValidity(group.querySelector(":checked") ? "" : "Choose one or more.");
    }
  }
}

// Enter on a choice would press the form's first button, and so save an entry that nobody chose.
function onKey(event) {
  const { key, target } = event;
  let pressed;
  if (key === " " && target.matches("a[role=button]")) pressed = target;
  else if (key !== "Enter" || event.isComposing || !target.matches("[data-in-place] input")) return;
  else if (target.matches(CHOICES)) pressed = target;
  else if (target.required) pressed = target.form.querySelector(".tap.main");
  event.preventDefault();
  pressed?.click();
}

/** False if no dialog was left unfinished. */
function reopen() {
  const draft = templates && find("draft", DRAFT);
  if (draft && !draft.doubtful) open(draft.id, draft.fields);
  return Boolean(draft);
}

export function restoreDialog() {
  const greeting = document.querySelector("dialog[data-opens]");
  if (!reopen() && greeting && !isPaused()) show(greeting);
  document.addEventListener("resumed", reopen);
}

document.addEventListener("click", onClick);
document.addEventListener("keydown", onKey);
document.addEventListener("change", showWhatApplies);
document.addEventListener("input", ({ target }) => {
  const id = target.closest("dialog")?.dataset.id;
  if (!id || !target.form) return;
  const typed = [...target.form.querySelectorAll(TYPED)].map(({ value }) => value).filter(Boolean).join("\n");
  keep("draft", DRAFT, { session: thisSession, id, typed, fields: filledIn(target.form) });
});
document.addEventListener("redrawn", showWhatApplies);
for (const event of ["redrawn", "outbox"]) document.addEventListener(event, refreshWhenIdle);
showWhatApplies();
