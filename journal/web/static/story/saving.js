// Every change to the story goes through the outbox, and is answered with the story as it then is.

import { drop } from "../sync/drafts.js";
import { enqueue, send } from "../sync/outbox.js";
import { announce, page } from "../sync/storage.js";

/** The address of one of the page's actions. */
export const address = (action) => `${page.writing}/${action}`;

/** Asks for the private parts in the answer while they are switched on. */
export const asShown = (url) => (document.querySelector("#recap [name=private]:checked") ? `${url}?private=on` : url);

export function save({ url, ...item }) {
  enqueue({ ...item, url: asShown(url), shows: page.shows });
  announce("outbox");
  return send();
}

function saveForm(form, button) {
  const fields = [...new FormData(form)].filter(([name]) => !["key", "draft"].includes(name));
  if (button?.name) fields.push([button.name, button.value]);
  save({
    url: button?.getAttribute("formaction") ?? form.getAttribute("action"),
    fields,
    entry: form.elements.revision && form.dataset.entry,
    revision: form.elements.revision?.value,
    label: button?.getAttribute("aria-label") ?? button?.textContent,
    typed: form.elements.text?.value ?? "",
  });
  drop(form.dataset.draft);
  button?.closest("dialog")?.close();
}

/** What is still on its way is the last thing that was done, so Undo waits for it. */
async function reverse(action) {
  await send();
  const button = document.getElementById(action);
  if (button?.value) save({ url: address(action), fields: [["write", button.value]], label: button.title });
}

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (!form.closest("[data-saves], #reverse")) return;
  event.preventDefault();
  if (form.closest("#reverse")) return reverse(submitter.id);
  saveForm(form, submitter);
});
