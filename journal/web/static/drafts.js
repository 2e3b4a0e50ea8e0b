// Whatever is typed into a form with `data-draft` is kept until the server has it.

import { find, forget, keep, page, thisSession } from "./storage.js";

export const TYPED = "textarea:not([readonly]), input:not([type]), input[type=text]";

export const isChanged = (field) => field.value !== field.defaultValue;
const releasedName = (field) => field.name.replace("entry:", ""); // in a draft left by version 1.0
const typedFields = (form) => [...form.elements].filter((field) => field.matches(TYPED));

function save(form) {
  const fields = typedFields(form).filter(isChanged);
  if (!fields.length) return drop(form.dataset.draft);
  keep("draft", form.dataset.draft, {
    session: thisSession,
    entry: form.dataset.entry,
    revision: form.elements.revision?.value,
    fields: Object.fromEntries(fields.map((field) => [field.name, field.value])),
  });
}

export function drop(name) {
  const draft = find("draft", name);
  if (draft) forget(draft);
}

/** Drop the drafts that the server says it has saved, and put the others back in their forms. */
export function restore(root) {
  for (const mark of root.querySelectorAll("[data-saved]")) drop(mark.dataset.saved);
  for (const form of root.querySelectorAll("form[data-draft]")) {
    const draft = find("draft", form.dataset.draft);
    if (!draft) continue;
    for (const field of typedFields(form).filter((each) => !isChanged(each))) {
      field.value = draft.fields[field.name] ?? draft.fields[releasedName(field)] ?? field.value;
    }
    // The draft was begun from this revision, so an edit made since then shows as a conflict.
    if (draft.revision && !("drawnByPost" in page)) form.elements.revision.value = draft.revision;
  }
}

document.addEventListener("input", ({ target }) => {
  if (target.form?.dataset.draft && target.matches(TYPED)) save(target.form);
});
