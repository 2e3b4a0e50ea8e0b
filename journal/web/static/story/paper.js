// The paper pile. Cards and photos are queued, so the next card can be typed at once.

import { notify, on } from "../dom.js";
import { onPhotos } from "../sync/photos.js";
import { queue } from "../sync/queue.js";
import { dropDraft } from "../sync/records.js";
import { page } from "../sync/storage.js";
import { handle, recordOf } from "../sync/submit.js";
import { pair } from "./pairing.js";

const form = document.getElementById("next-card");
const words = document.getElementById("card-words");
const SORT = "[name$=':sort']";

/** Queue the card that is in the form. Its sort stays for the next. Who played it, and the rest, does not. */
function queueCard(files) {
  queue({ ...recordOf(form), label: "Card", hasForm: true, prepare: form.dataset.prepare }, files);
  const sort = form.querySelector(`${SORT}:checked`);
  form.reset();
  sort.checked = true;
  dropDraft(form.dataset.draft);
}

function saveCard() {
  if (!form.reportValidity()) return;
  if (words.value.trim()) queueCard();
  words.focus({ preventScroll: true });
}

/** One photo goes with the words in the box. More leave them there, and may be of cards that have none. */
async function addPhotos(files, input) {
  const isFromCamera = input && !input.multiple;
  if (files.length === 1 && words && (isFromCamera || words.value.trim())) return queueCard(files);
  const { url, fields: all } = recordOf(form);
  const fields = all.filter(([name]) => /:(sort|text-owner)$/.test(name));
  const record = { url, fields, label: files.length === 1 ? "A photo" : `${files.length} photos` };
  const sort = form.querySelector(`${SORT}:checked`)?.closest("label").textContent;
  if (words && !document.querySelector("[data-onto]")) return queue({ ...record, sort, prepare: form.dataset.prepare }, files);
  const { onto, images = [] } = await pair(form.dataset.prepare, files, { takesCards: Boolean(words) });
  if (images.length) queue({ ...record, sort: onto.length < images.length && sort, fields: [...fields, ...onto.map((card) => ["onto", card])] }, images);
}

handle("#next-card", saveCard);
onPhotos("#next-card [type=file]", addPhotos);
on("saved", ({ detail: { record } }) => record.sort && notify(`New cards have the sort “${record.sort}”. It can be changed on each.`));
on("change", ({ target }) => target.matches(".sorting select") && target.form.requestSubmit());
page.savesSorts = "";

// The browser cannot point at a field that is folded away.
form.addEventListener("invalid", ({ target }) => target.closest("details")?.toggleAttribute("open", true), true);

// A tap on a sort leaves a phone's keyboard open. The arrow keys, which also click, stay among them.
form.addEventListener("click", (event) => event.target.matches(SORT) && event.detail && words.focus({ preventScroll: true }));

words?.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.shiftKey || event.defaultPrevented) return;
  event.preventDefault();
  saveCard();
});
