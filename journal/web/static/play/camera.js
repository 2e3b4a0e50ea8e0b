// Adding photos to an entry. A control with `data-camera` names the element whose `data-entry` or
// `data-after` says which. With neither, the photos make an entry of their own.

import { show } from "../dialogs.js";
import { copyOf, on } from "../dom.js";
import { onPhotos } from "../sync/photos.js";
import { queue } from "../sync/queue.js";
import { recordOf } from "../sync/submit.js";

const holder = () => document.getElementById(document.querySelector("[data-camera]")?.dataset.camera ?? "adding");

function open() {
  const [dialog, { entry, after }] = [copyOf(document.getElementById("photo-dialog")), holder().dataset];
  if (entry) dialog.querySelector("form a").search = new URLSearchParams({ entry });
  const about = document.getElementById(`e${entry}`)?.dataset.about ?? "this line";
  dialog.querySelector("[data-for]").textContent = entry || after ? `For: ${about}` : "It goes into the story here.";
  show(dialog);
}

function add(files, input) {
  const form = input?.form ?? document.querySelector("[data-prepare]") ?? document.getElementById("photo-dialog")?.content.querySelector("form");
  if (!form) return;
  const { entry, after, revision } = holder().dataset;
  const label = files.length === 1 ? "A photo" : `${files.length} photos`;
  const record = recordOf(form);
  queue({ ...record, entry, after, revision: record.revision ?? revision, label, prepare: form.dataset.prepare, keepsChoices: true }, files);
  form.closest("dialog")?.close();
}

on("click", (event) => {
  if (!event.target.closest("[data-camera]")) return;
  event.preventDefault();
  open();
});
onPhotos("[data-prepare] [type=file]", add);
