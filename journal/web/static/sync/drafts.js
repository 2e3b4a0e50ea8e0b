// What is entered into a form with `data-draft` is kept as it is typed, and is put back when the
// form is opened again.

import { button, element, on } from "../dom.js";
import { ready } from "./erasure.js";
import { CHOICES, fieldsOf, fill, isAsShown, isChanged, typedNames } from "./fields.js";
import { draft, dropDraft, put } from "./records.js";

/** Choices without words are kept too, unless they would change an entry that is there. */
function keepDraft(form) {
  const [{ draft: name, entry }, words] = [form.dataset, typedNames(form)];
  const hasChoices = !entry && [...form.querySelectorAll(CHOICES)].some(isChanged);
  if (!words.length && !hasChoices) return dropDraft(name);
  put({ name, state: "draft", fields: fieldsOf(form), words, entry, revision: form.elements.revision?.value });
}

/** Only what was changed comes back, with the values that it was changed from. */
function restore(form, { fields }) {
  const isDrafted = ({ name, type }) => (name.startsWith("was:") || type !== "hidden") && !isAsShown(fields, name.replace(/^was:/, ""));
  const controls = [...form.querySelectorAll("input:not([type=file]), textarea, select")].filter(isDrafted);
  const shown = controls.filter(({ type }) => type === "hidden").map((control) => [control, control.value]);
  fill(controls, fields);
  if (!form.dataset.entry) return;
  const note = element("p", { className: "hint" }, element("span", {}, "Your earlier changes are back. They are not saved yet."));
  const discard = () => {
    dropDraft(form.dataset.draft);
    form.reset();
    for (const [control, value] of shown) control.value = value;
    note.remove();
  };
  note.append(button("Discard them", discard));
  form.prepend(note);
}

export function restoreDrafts(root) {
  for (const form of root.querySelectorAll("form[data-draft]")) {
    const kept = draft(form.dataset.draft);
    if (kept && !kept.doubtful) restore(form, kept);
  }
}

on("input", ({ target }) => target.form?.dataset.draft && keepDraft(target.form));
ready.then(() => restoreDrafts(document));
