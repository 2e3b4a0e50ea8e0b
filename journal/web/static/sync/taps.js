// A form with `data-in-place` goes through the outbox, and shows at once as pending.

import { askForWords, dropLabel, finishWords, takeWords } from "../play/box.js";
import { putAway } from "../dialogs.js";
import { hasKeyboard, notify } from "../dom.js";
import { drop, TYPED } from "./drafts.js";
import { discard, enqueue, send, waiting } from "./outbox.js";
import { announce } from "./storage.js";
import { chooseAgain } from "./undone.js";

const spoken = (control) => control?.getAttribute("aria-label") ?? control?.textContent.replace(/\s+/g, " ").trim();

function take(form, button) {
  const dialog = form.querySelector("dialog[open]") ?? form.closest("dialog");
  const { title, asks, optional, replays, words: wordsField } = button?.dataset ?? {};
  const fields = [...new FormData(form)].filter(([name]) => !["key", "draft"].includes(name));
  const typed = [...form.elements].filter((field) => field.matches(TYPED)).map((field) => field.value);
  if (button?.name) fields.push([button.name, button.value]);

  for (const notice of document.querySelectorAll(".telling .notice")) notice.remove();
  finishWords({ isTap: true });
  const words = wordsField ? takeWords() : "";
  if (words) fields.push([wordsField, words]);
  const label = [spoken(dialog), spoken(button)].filter(Boolean).join(": ");
  const after = enqueue({
    url: form.getAttribute("action"),
    fields,
    label,
    typed: [...typed, words].filter(Boolean).join("\n"),
    asked: Boolean(asks),
  });
  const answered = send(); // the server works while the screen is put in order

  drop(form.dataset.draft);
  if (dialog) putAway(dialog, answered);
  else untick(form);
  // Where words are optional, the next key is more likely the next roll of the die.
  if (asks && !words) askForWords({ after, about: title, asks }, { isTap: true, focus: hasKeyboard() && !optional });
  // A card that is played again has its words. Any others would drift on to the next card.
  if (replays) askForWords({ about: `A line after “${title}”`, asks: "Anything to add?" }, { isTap: true, focus: false });
}

/** Until the redraw, whoever was chosen stays chosen: the next tap may come first. */
function untick(form) {
  for (const choice of form.querySelectorAll("[type=checkbox], [type=radio]:not([required])")) {
    if (choice.checked !== choice.defaultChecked) choice.checked = choice.defaultChecked;
  }
}

/** It never reached the journal, so there is no Redo. Its words are shown once more instead. */
function takeBack(item) {
  discard(item);
  notify(`Undone: ${item.label}.${item.typed ? ` The words were: “${item.typed}”` : ""}`);
}

/** What is still on its way is the last thing that was done, so Undo has to wait for it. */
async function reverse(action) {
  dropLabel();
  await send();
  const last = waiting().at(-1);
  if (last && action === "undo") return takeBack(last);
  const button = document.getElementById(action);
  if (!button?.value) return;
  const [url, write] = [button.form.getAttribute("action"), button.value];
  enqueue({ url, fields: [[button.name, write]], label: spoken(button) });
  announce("outbox");
  await send();
  if (action === "undo") chooseAgain(write);
}

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (!("inPlace" in form.dataset) || event.defaultPrevented) return;
  event.preventDefault();
  if (form.closest("#reverse")) return reverse(submitter.id);
  take(form, submitter);
  announce("outbox");
});
