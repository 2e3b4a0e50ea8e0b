// The set-up keeps each field and choice as it is made, through the outbox.

import { enqueue, send, unsaved, waiting } from "../sync/outbox.js";
import { catchUp } from "../sync/pulse.js";
import { announce } from "../sync/storage.js";

const form = document.getElementById("set-up");
const status = document.getElementById("kept");
const drawn = (control) => form.elements[control.name.replace(/^is:/, "was:")];
let hasSaved = false;
let isLeaving = false;

function keep(control) {
  if (!control.name?.startsWith("is:") || control.value === drawn(control).value) return;
  if (control.type === "radio" && !control.checked) return;
  const { label, entry, revision } = control.closest("[data-label]").dataset;
  const fields = [control, drawn(control), form.elements.erasures].map(({ name, value }) => [name, value]);
  const typed = control.type === "text" ? control.value : "";
  enqueue({ url: form.getAttribute("action"), fields, label, typed, entry, revision });
  drawn(control).value = control.value;
  hasSaved = true;
  announce("outbox");
  send();
}

const keepWhatIsTyped = () => keep(document.activeElement);

// A page that is opened again shows what still waits to be sent.
for (const { fields } of waiting()) {
  for (const [name, value] of fields.filter(([name]) => name.startsWith("is:") && form.elements[name])) {
    form.elements[name].value = drawn({ name }).value = value;
  }
}

// What was entered before this script had loaded.
for (const control of form.elements) if (control !== document.activeElement || control.checked) keep(control);

/** A button, or Undo, comes after the fields that were changed before it. */
async function submitInTurn(event) {
  const { target, submitter } = event;
  if (isLeaving || !target.matches("#set-up, #reverse form")) return;
  keepWhatIsTyped();
  const isUndoBehind = target !== form && hasSaved;
  if (!isUndoBehind && !waiting().length) return;
  event.preventDefault();
  const refused = unsaved().length - waiting().length;
  await send();
  if (unsaved().length > refused) return; // the screen says what is not saved, and why
  if (target !== form) await catchUp();
  const button = target === form ? submitter : document.getElementById(submitter.id);
  isLeaving = true;
  (button?.form ?? form).requestSubmit(button);
  isLeaving = false;
}

form.addEventListener("change", ({ target }) => keep(target));
form.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing || !event.target.matches("[data-label] input")) return;
  event.preventDefault();
  if (event.target.type === "radio") return event.target.click();
  const controls = [...form.querySelectorAll("input, select, summary, button")].filter((each) => each.offsetParent);
  controls[controls.indexOf(event.target) + 1]?.focus();
});
document.addEventListener("submit", submitInTurn, true);
document.addEventListener("visibilitychange", keepWhatIsTyped);
addEventListener("pagehide", keepWhatIsTyped);
document.addEventListener("outbox", () => {
  status.textContent = hasSaved && !unsaved().length ? "Saved" : "";
});
