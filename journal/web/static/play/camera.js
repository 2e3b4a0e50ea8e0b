// Adding photos to an entry. A control with `data-camera` names the element whose `data-entry`
// says which; with none, the photos make an entry of their own.

import { show } from "../dialogs.js";
import { send, waiting } from "../sync/outbox.js";
import { catchUp } from "../sync/pulse.js";
import { chosen, onDrop, Upload } from "../sync/uploads.js";

const ownPage = document.getElementById("adding");

async function add(form, files) {
  const [upload, dialog] = [new Upload(form), form.closest("dialog")];
  const fields = [...new FormData(form)].filter(([name]) => !["key", "photo"].includes(name));
  const pictures = await upload.prepare(files);
  const isCancelled = dialog && !dialog.open;
  if (!pictures.length || isCancelled) return;
  const isSaved = (await upload.save(form.getAttribute("action"), fields, pictures)) !== undefined;
  if (isSaved && !upload.hasFailed) dialog?.close();
  else if (dialog && !dialog.open) show(dialog);
  await catchUp().catch(() => {});
}

async function open(holder) {
  if (waiting().length) await send(); // the entry that was just tapped gets its id
  const dialog = document.importNode(document.getElementById("photo-dialog").content.firstElementChild, true);
  const [form, { entry }] = [dialog.querySelector("form"), holder.dataset];
  const line = entry && document.getElementById(`e${entry}`);
  if (entry) {
    const revision = holder.dataset.revision ?? line?.dataset.revision ?? "";
    form.setAttribute("action", `${form.getAttribute("action")}?${new URLSearchParams({ entry, revision })}`);
    form.querySelector("a").search = new URLSearchParams({ entry });
  }
  const about = entry ? `For: ${line?.dataset.about ?? "this line"}` : "It goes into the story here.";
  form.querySelector("[data-for]").textContent = about;
  show(dialog);
  return form;
}

document.addEventListener("click", (event) => {
  const camera = event.target.closest("[data-camera]");
  if (!camera) return;
  event.preventDefault();
  open(document.getElementById(camera.dataset.camera));
});

document.addEventListener("change", ({ target }) => {
  if (target.matches("[data-prepare] [type=file]")) add(target.form, chosen(target));
});

onDrop(async (files) => {
  const holder = document.getElementById(document.querySelector("[data-camera]")?.dataset.camera);
  const form = ownPage ?? document.querySelector("dialog[open] [data-prepare]") ?? (holder && (await open(holder)));
  if (form) add(form, files);
});
