// A tap is queued with the words that wait in the text box, and shows at once as pending.
//
// While entries wait for the server, the screen is out of date. Only the taps that the server has
// marked `data-can-wait` stay on, and the choices that it marked `data-guess` are left open.

import { element, hasKeyboard, on } from "../dom.js";
import { isChanged } from "../sync/fields.js";
import { queue } from "../sync/queue.js";
import { waiting } from "../sync/records.js";
import { server } from "../sync/server.js";
import { handle, recordOf } from "../sync/submit.js";
import { askForWords, finishWords, takeWords } from "./box.js";
import "./dialogs.js";

/** A save that takes longer than this counts as waiting. */
const PATIENCE_MS = 1000;
const HELD = "Some buttons are off until the journal has what waits to be saved.";

const isBehind = () => waiting().some(({ photos, cause, order }) => !photos && (server.isAway || cause || Date.now() - order > PATIENCE_MS));

function onTap(form, button) {
  const { title, asks, optional, replays, shared, words: field } = button.dataset;
  const record = { ...recordOf(form, button), isTap: true, hasForm: true, isShared: Boolean(shared), asked: Boolean(asks) };
  for (const notice of document.querySelectorAll(".telling .notice")) notice.remove();
  finishWords();
  const words = field ? takeWords() : "";
  if (words) {
    record.fields.push([field, words]);
    record.words.push(field);
  }
  const after = queue(record);

  button.closest("dialog")?.close("saved");
  // Until the redraw, whoever was chosen stays chosen: the next tap may come first.
  for (const choice of form.querySelectorAll("[type=checkbox], [type=radio]:not([required])")) {
    if (isChanged(choice)) choice.checked = choice.defaultChecked;
  }
  if (isBehind()) uncheck(document, "[data-guess] input");
  // Where words are optional, the next key is more likely the next roll of the die.
  if (asks && !words) askForWords({ after, about: title, asks, isShared: record.isShared }, hasKeyboard() && !optional);
  // A card that is played again has its words. Any others would drift on to the next card.
  if (replays) askForWords({ about: `A line after “${title}”`, asks: "Anything to add?", isShared: true }, false);
}

function uncheck(root, selector) {
  for (const choice of root.querySelectorAll(selector)) choice.checked = false;
}

let wasBehind = false;

function holdTaps() {
  const behind = isBehind();
  if (!behind && !wasBehind) return;
  if (behind && !wasBehind) uncheck(document, "[data-region] [data-guess] [checked]");
  wasBehind = behind;
  for (const tap of document.querySelectorAll(".tap:not([data-can-wait])")) tap.disabled = behind;
  if (!behind) document.getElementById("held")?.remove();
}

function holdIn({ detail: dialog }) {
  if (!isBehind()) return;
  uncheck(dialog, "[data-guess] input");
  if (dialog.querySelector(".tap:not([data-can-wait])")) dialog.querySelector("header").after(element("p", { id: "held", className: "aside" }, HELD));
}

if (document.getElementById("box")) {
  handle(".tap", onTap);
  on("dialog-made", holdIn);
  for (const event of ["unsaved", "redrawn", "dialog-shown"]) on(event, holdTaps);
}
