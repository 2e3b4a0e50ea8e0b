// A control with `data-dialog` opens that dialog. It is made anew from its template each time and
// removed when it closes, so a cancelled choice is forgotten and no redraw disturbs an open one.

import { show } from "../dialogs.js";
import { afterPaint, announce, copyOf, delay, isPaused, on } from "../dom.js";
import { ready } from "../sync/erasure.js";
import { fieldsOf, fill, typedNames } from "../sync/fields.js";
import { flush } from "../sync/queue.js";
import { draft, dropDraft, put, waiting } from "../sync/records.js";
import { version } from "../sync/regions.js";
import { ask, server } from "../sync/server.js";
import { page } from "../sync/storage.js";
import { isLabelled, retype, takeWords } from "./box.js";

const PATIENCE_MS = 1000;
const DRAFT = "dialog";

const templates = document.getElementById("dialogs");
let fetching;

const isCurrent = () => version(templates.dataset.pulse) >= version(page.pulse);

/** The dialogs follow the board, in a request of their own. While the server is away, the old ones do. */
function refresh() {
  fetching ??= fetchUntilCurrent().catch(() => {}).finally(() => (fetching = undefined));
  return fetching;
}

async function fetchUntilCurrent() {
  while (!isCurrent()) {
    const { pulse } = page;
    const response = await ask(templates.dataset.from);
    if (!response.ok) return;
    templates.innerHTML = response.text;
    templates.dataset.pulse = pulse;
  }
}

/** `fields` are those of its own draft or, if `carried`, choices that were made on the way to it. */
async function open(id, fields, { carried = false } = {}) {
  if (!server.isAway && (waiting().length || !isCurrent())) await Promise.race([flush().then(refresh), delay(PATIENCE_MS)]);
  const template = document.querySelector(`template[data-dialog="${CSS.escape(id)}"]`);
  if (!template || isPaused()) return;
  const dialog = copyOf(template);
  announce("dialog-made", dialog);
  const controls = [...dialog.querySelectorAll("input:not([type=hidden])")];
  const given = carried ? fields.flatMap((field) => renamedFor(controls, field)) : fields;
  fill(controls.filter((control) => !carried || given.some(([name]) => name === control.name)), given);
  show(dialog);
  dialog.addEventListener("close", () => isPaused() || dropDraft(DRAFT)); // a Cut is no Cancel
  borrowWords(dialog);
}

/** A field that was carried along may belong to another of the form's entries here. */
function renamedFor(controls, [name, value]) {
  const [names, bare] = [new Set(controls.map((control) => control.name)), (full) => full.split(":").at(-1)];
  return (names.has(name) ? [name] : [...names].filter((own) => bare(own) === bare(name))).map((own) => [own, value]);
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

/** `data-when="entry:giver=2,3"` shows something only while its form says so. */
function showWhatApplies() {
  const parts = [...document.querySelectorAll("[data-when]")];
  for (const part of parts) {
    const [name, values] = part.dataset.when.split("=");
    const said = new FormData(part.closest("form")).getAll(name);
    part.hidden = !values.split(",").some((value) => said.includes(value));
  }
  for (const chosen of parts.flatMap((part) => (part.hidden ? [...part.querySelectorAll("input:checked")] : []))) {
    const others = [...chosen.form.elements].filter((each) => each.name === chosen.name && !each.closest("[hidden]"));
    const instead = others.find((each) => each.defaultChecked) ?? others[0];
    chosen.checked = false;
    if (instead?.type === "radio") instead.checked = true;
  }
}

function onClick(event) {
  const opener = event.target.closest("a[data-dialog], button[data-dialog]");
  if (opener) {
    event.preventDefault();
    const [form, chooses] = [opener.closest("form"), [...new URLSearchParams(opener.dataset.chooses)]];
    const kept = (form ? fieldsOf(form) : []).filter(([name]) => !chooses.some(([own]) => own === name));
    open(opener.dataset.dialog, [...kept, ...chooses], { carried: true });
  }
  for (const group of event.target.closest(".tap")?.form.querySelectorAll("[data-needs-one]") ?? []) {
    group.querySelector("input").setCustomValidity(group.querySelector(":checked") ? "" : "Choose one or more.");
  }
}

const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").replaceAll("−", "-").toLowerCase();

/** A search box with `data-narrows` hides the buttons after it that lack any of its words. */
function narrow({ target }) {
  if (!target.matches("[data-narrows]")) return;
  const words = plain(target.value).split(/\s+/);
  for (const button of target.nextElementSibling.querySelectorAll(".tap")) {
    button.hidden = !words.every((word) => plain(button.textContent).includes(word));
  }
}

function keepDraft({ target }) {
  const dialog = target.closest("dialog")?.dataset.id;
  if (dialog && target.form) put({ name: DRAFT, state: "draft", dialog, fields: fieldsOf(target.form), words: typedNames(target.form) });
}

/** Gives false if no dialog was left unfinished. */
function reopen() {
  const left = draft(DRAFT);
  if (left && !left.doubtful) open(left.dialog, left.fields);
  return Boolean(left);
}

if (templates) {
  on("click", onClick);
  on("input", narrow);
  on("input", keepDraft);
  on("keydown", ({ key, target }) => key === "Enter" && target.matches("dialog .field [required]") && target.form.querySelector(".tap.main")?.click());
  for (const event of ["change", "redrawn", "dialog-shown"]) on(event, showWhatApplies);
  on("unsaved", () => isCurrent() || waiting().length || afterPaint(refresh));
  showWhatApplies();
  ready.then(() => {
    const greeting = document.querySelector("dialog[data-opens]");
    if (!reopen() && greeting && !isPaused()) show(greeting);
    on("resumed", reopen);
  });
}
