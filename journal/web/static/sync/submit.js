// The one handler of submitted forms, and what Enter does in them.

import { announce, element, nameOf, on } from "../dom.js";
import "./drafts.js";
import { CHOICES, fieldsOf, typedNames } from "./fields.js";
import { discard, queue } from "./queue.js";
import { dropDraft, isKept, put } from "./records.js";
import { server } from "./server.js";

const handlers = [];

/** Have `handler(form, button)` act for such a form or button. If it gives false, the browser does. */
export const handle = (selector, handler) => handlers.unshift({ selector, handler });

export function recordOf(form, button) {
  return {
    url: button?.getAttribute("formaction") ?? form.getAttribute("action"),
    fields: [...fieldsOf(form), ...(button?.name ? [[button.name, button.value]] : [])],
    words: typedNames(form),
    entry: form.dataset.entry,
    revision: form.elements.revision?.value,
    label: [nameOf(button?.closest("dialog")), nameOf(button)].filter(Boolean).join(": ") || "A change",
  };
}

export function saveInPlace(form, button) {
  queue(recordOf(form, button));
  dropDraft(form.dataset.draft);
  button?.closest("dialog")?.close();
}

/** Queue a form, and go where its answer leads. The form rests meanwhile, so it is not sent twice. */
export async function saveAndGo(form, button) {
  if (form.inert) return;
  const record = { ...recordOf(form, button), leadsOn: true };
  if (record.words.length) record.label = document.title.split(" · ")[0];
  form.inert = true;
  form.querySelector(":scope > .problem")?.remove();
  dropDraft(form.dataset.draft);
  announce("leaving");
  const { to, refused } = await outcome(queue(record));
  if (refused) showRefusal(form, refused);
  else if (!server.isAway) return go(new URL(to ?? location.href, location.href));
  form.inert = false;
}

/** It has neither `to` nor `refused` if the record was discarded, erased or sent by another tab. */
function outcome(name) {
  return new Promise((settle) => {
    on("saved", ({ detail }) => detail.record.name === name && settle(detail));
    on("given-up", ({ detail }) => detail.name === name && settle({ refused: isKept(detail) && detail }));
    on("unsaved", () => isKept({ name }) || settle({}));
  });
}

/** The words are still in the form, and so become its draft again. */
function showRefusal(form, record) {
  discard(record);
  if (form.dataset.draft) put({ ...record, name: form.dataset.draft, state: "draft" });
  const problem = element("p", { className: "problem", role: "alert", tabIndex: -1 }, record.cause);
  form.prepend(problem);
  form.inert = false;
  problem.focus();
}

function go(url) {
  announce("leaving");
  if (url.href.split("#")[0] !== location.href.split("#")[0]) return location.assign(url);
  history.replaceState(null, "", url);
  location.reload();
}

handle("[data-queued]", saveAndGo);
handle("[data-in-place]", saveInPlace);

on("submit", (event) => {
  const { target: form, submitter: button } = event;
  const found = handlers.find(({ selector }) => form.matches(selector) || button?.matches(selector));
  if (found && found.handler(form, button) !== false) event.preventDefault();
  else announce("leaving", { erases: form.matches(".erase") || button?.matches(".danger") });
});

// Back can bring a page out of memory as it was left.
addEventListener("pageshow", () => document.querySelectorAll("form[inert]").forEach((form) => (form.inert = false)));

function onKey(event) {
  const { key, target } = event;
  // An input method's keys are not ours. Safari marks its confirming Enter by the key code alone.
  if (event.isComposing || event.keyCode === 229) {
    event.stopImmediatePropagation();
    if (key === "Enter" && !event.isComposing) event.preventDefault();
  } else if (key !== "Enter" || !target.form) {
    return;
  } else if (target.matches(CHOICES) && target.form.matches("[data-draft], [data-in-place], [data-queued]")) {
    event.preventDefault(); // which would send the form before the rest is chosen or written
    target.click();
  } else if (target.matches("textarea") && (event.ctrlKey || event.metaKey)) {
    event.preventDefault();
    target.form.querySelector("button.primary")?.click();
  }
}

addEventListener("keydown", onKey, true);
