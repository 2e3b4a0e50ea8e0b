// The set-up queues each field and choice as it is made.

import { on } from "../dom.js";
import { fill } from "../sync/fields.js";
import { queue } from "../sync/queue.js";
import { notSaved, waiting } from "../sync/records.js";
import { handle, saveAndGo } from "../sync/submit.js";

const form = document.getElementById("set-up");
const status = document.getElementById("kept");
const shownAs = ({ name }) => form.elements[`was:${name}`];
let hasSaved = false;

function save(control) {
  const was = shownAs(control);
  if (!was || control.value === was.value || (control.type === "radio" && !control.checked)) return;
  const { label, entry, revision } = control.closest("[data-label]").dataset;
  const fields = [control, was, form.elements.erasures].map(({ name, value }) => [name, value]);
  was.value = control.value;
  hasSaved = true;
  queue({ url: form.getAttribute("action"), fields, words: control.type === "text" ? [control.name] : [], label, entry, revision });
}

const saveWhatIsTyped = () => save(document.activeElement);

// A page that is opened again shows what still waits to be sent.
for (const { fields } of waiting()) {
  for (const [name, value] of fields.filter(([name]) => shownAs({ name }))) {
    fill([...form.elements].filter((control) => control.name === name), [[name, value]]);
    shownAs({ name }).value = value;
  }
}

// What was entered before this script had loaded.
for (const control of form.elements) if (control !== document.activeElement || control.checked) save(control);

handle("#set-up", (_form, button) => {
  saveWhatIsTyped();
  saveAndGo(form, button);
});
form.addEventListener("change", ({ target }) => save(target));
form.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.defaultPrevented || !event.target.matches("[data-label] input")) return;
  event.preventDefault();
  const controls = [...form.querySelectorAll("input, select, summary, button")].filter((each) => each.offsetParent);
  controls[controls.indexOf(event.target) + 1]?.focus();
});
for (const event of ["visibilitychange", "reversing"]) on(event, saveWhatIsTyped);
addEventListener("pagehide", saveWhatIsTyped);
on("unsaved", () => {
  const text = hasSaved && !notSaved().length ? "Saved" : "";
  if (status.textContent !== text) status.textContent = text;
});
