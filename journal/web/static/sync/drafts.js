// Whatever is typed into a form with `data-draft` is kept until the server has it, together
// with the choices that go with it: whose words they are, and what is ticked.

import { find, forget, items, keep, page, thisSession } from "./storage.js";

export const TYPED = "textarea:not([readonly]), input:not([type]), input[type=text]";

export const isChanged = (field) => field.value !== field.defaultValue;
const releasedName = (field) => nameInDraft(field).replace("entry:", ""); // in a draft left by version 1.0
const typedFields = (form) => [...form.elements].filter((field) => field.matches(TYPED));

/** What a draft calls a field. Of several with one name, the later ones are numbered. */
function nameInDraft(field) {
  const place = typedFields(field.form).filter(({ name }) => name === field.name).indexOf(field);
  return place ? `${field.name} ${place + 1}` : field.name;
}

/** The form's radio buttons, boxes to tick and options, each with the name of its control. */
function choices(form) {
  return [...form.elements].flatMap((field) => {
    if (field.matches("select")) return [...field.options].map((option) => [field.name, option]);
    return field.matches("[type=radio], [type=checkbox]") ? [[field.name, field]] : [];
  });
}

const state = (choice) => (choice.matches("option") ? "selected" : "checked");

function chosen(form) {
  const values = {};
  for (const [name, choice] of choices(form)) {
    values[name] ??= [];
    if (choice[state(choice)]) values[name].push(choice.value);
  }
  return values;
}

/** On the play screen, choices without words are the start of a tap, and are not kept. */
const hasTicks = (form) =>
  !("inPlace" in form.dataset) &&
  [...form.elements].some((field) => field.checked !== field.defaultChecked);

function save(form) {
  // A refused form comes back with its words as their defaults, and the server has saved none.
  const refused = "drawnByPost" in page ? (find("draft", form.dataset.draft)?.fields ?? {}) : {};
  const fields = typedFields(form).filter((field) => isChanged(field) || nameInDraft(field) in refused);
  if (!fields.length && !hasTicks(form)) return drop(form.dataset.draft);
  keep("draft", form.dataset.draft, {
    session: thisSession,
    entry: form.dataset.entry,
    revision: form.elements.revision?.value,
    fields: Object.fromEntries(fields.map((field) => [nameInDraft(field), field.value])),
    chosen: chosen(form),
  });
}

export function drop(name) {
  const draft = find("draft", name);
  if (draft) forget(draft);
}

/** Drop the drafts that the server says it has saved, and put the others back in their forms. */
export function restore(root) {
  for (const mark of root.querySelectorAll("[data-saved]")) {
    // The form that started this session was in none.
    const isSaved = ({ name, session }) => name === mark.dataset.saved && ["", thisSession].includes(session);
    items("draft").filter(isSaved).forEach(forget);
  }
  for (const form of root.querySelectorAll("form[data-draft]")) {
    const draft = find("draft", form.dataset.draft);
    if (!draft) continue;
    for (const field of typedFields(form).filter((each) => !isChanged(each))) {
      field.value = draft.fields[nameInDraft(field)] ?? draft.fields[releasedName(field)] ?? field.value;
      if (isChanged(field)) field.closest("details")?.toggleAttribute("open", true);
    }
    for (const [name, choice] of choices(form)) {
      if (draft.chosen?.[name]) choice[state(choice)] = draft.chosen[name].includes(choice.value);
    }
    // The draft was begun from this revision, so an edit made since then shows as a conflict.
    if (draft.revision && !("drawnByPost" in page)) form.elements.revision.value = draft.revision;
  }
}

document.addEventListener("input", ({ target }) => {
  if (target.form?.dataset.draft) save(target.form);
});

// Enter on a choice would send the form before its words are written.
document.addEventListener("keydown", (event) => {
  const isChoice = event.target.matches("form[data-draft]:not([data-in-place]) :is([type=radio], [type=checkbox])");
  if (event.key !== "Enter" || !isChoice) return;
  event.preventDefault();
  event.target.click();
});
