// Undo and Redo. What is still on its way is the last thing that was done, so they wait for it.

import { announce, nameOf, notify, on } from "../dom.js";
import { discard, flush } from "./queue.js";
import { waiting, wordsOf } from "./records.js";
import { server } from "./server.js";
import { handle, saveAndGo, saveInPlace } from "./submit.js";

const undoButton = () => document.getElementById("undo");

/** The fields of this page's taps, by the write that Undo names. */
const taps = new Map();

async function reverse(_form, { id }) {
  announce("reversing");
  await flush();
  const last = waiting().at(-1);
  if (last && id === "undo") return takeBack(last);
  const button = document.getElementById(id); // as it was redrawn meanwhile
  if (!button?.value) return;
  const write = button.value;
  if (!button.form.matches("[data-in-place]")) return saveAndGo(button.form, button);
  saveInPlace(button.form, button);
  await flush();
  if (id === "undo") chooseAgain(taps.get(write) ?? []);
}

/** It never reached the journal, so there is no Redo. Its words are shown once more instead. */
function takeBack(record) {
  discard(record);
  notify(`Undone: ${record.label}.${wordsOf(record) ? ` The words were: “${wordsOf(record)}”` : ""}`);
}

/** Undo is mostly for a wrong tap, so whoever played is chosen again, and not whom the rules suggest. */
function chooseAgain(fields) {
  for (const choice of document.querySelectorAll("[data-region] [data-guess] input")) {
    if (fields.some(([name, value]) => name === choice.name && value === choice.value)) choice.click();
  }
}

/** While something cannot be sent, the button names that. Its title is the server's word. */
function showWhatUndoDoes() {
  const [undo, last] = [undoButton(), waiting().at(-1)];
  if (!undo) return; // the phone was shut out
  undo.disabled = !last && !undo.value;
  const name = last && (server.isAway || last.cause) ? `Undo ${last.label}` : undo.title;
  if (nameOf(undo) === name) return;
  undo.setAttribute("aria-label", name);
  undo.querySelector("span").textContent = name;
}

if (undoButton()) {
  handle("#reverse form", reverse);
  on("unsaved", showWhatUndoDoes);
  on("saved", ({ detail: { record } }) => record.isTap && taps.set(undoButton()?.value, record.fields));
}
