// The paper pile. A typed card goes through the outbox, so the next can be typed at once.

import { drop } from "../sync/drafts.js";
import { enqueue, send } from "../sync/outbox.js";
import { askAboutPairing } from "./pairing.js";
import { redraw } from "../sync/regions.js";
import { announce, page } from "../sync/storage.js";
import { chosen, onDrop, Upload } from "../sync/uploads.js";

const form = document.getElementById("next-card");
const words = document.getElementById("card-words");
const SORT = "[name$=':sort']";

page.shows = "paper";

const fieldsOf = (each) => [...new FormData(each)].filter(([name]) => !["key", "draft", "photo"].includes(name));

function queue(each, fields, about) {
  enqueue({ url: each.getAttribute("action"), fields, ...about, shows: page.shows });
  announce("outbox");
  send();
}

/** The sort stays for the next card. Who played it, and the rest, does not. */
function clear() {
  const sort = form.querySelector(`${SORT}:checked`);
  form.reset();
  words.value = "";
  sort.checked = true;
  drop(form.dataset.draft);
}

function saveCard() {
  if (!form.reportValidity()) return;
  if (words.value.trim()) {
    queue(form, fieldsOf(form), { label: "Card", typed: words.value, isForm: true });
    clear();
  }
  words.focus({ preventScroll: true });
}

/** Words in the box go with one photo. They stay there until it is saved, or if there are many. */
async function addPhotos(files, { mayPair }) {
  const [upload, typed] = [new Upload(form), words?.value];
  const all = fieldsOf(form);
  const sortName = form.querySelector(`${SORT}:checked`)?.closest("label").textContent;
  let pictures = await upload.prepare(files);
  if (!pictures.length) return;
  await send(); // cards that were typed before them come before them
  const isOneCard = files.length === 1 && words && (!mayPair || typed.trim());
  const cards = isOneCard ? [] : [...document.querySelectorAll("[data-onto]")];
  let onto = [];
  if (cards.length || !words) {
    const pairing = await askAboutPairing(cards, pictures, { takesCards: Boolean(words) });
    if (!pairing?.pictures.length) return upload.say("Nothing was saved.");
    ({ onto, pictures } = pairing);
  }
  const own = isOneCard ? all : all.filter(([name]) => /:(sort|text-owner)$/.test(name));
  const fields = [...own, ...onto.map((card) => ["onto", card])];
  const answer = await upload.save(form.getAttribute("action"), fields, pictures);
  if (answer === undefined) return;
  const areNewCards = !isOneCard && onto.length < pictures.length;
  if (areNewCards) upload.progress.append(` New cards have the sort “${sortName}”. It can be changed on each.`);
  if (isOneCard && words.value === typed) clear();
  if (answer) redraw(answer, { own: true });
}

document.addEventListener("submit", (event) => {
  const { target, submitter } = event;
  if (target !== form && !target.closest("#paper, #outcome")) return;
  event.preventDefault();
  if (target === form) return saveCard();
  const pressed = submitter?.name ? [[submitter.name, submitter.value]] : [];
  const label = submitter?.getAttribute("aria-label") ?? submitter?.textContent ?? "Sort of card";
  queue(target, [...fieldsOf(target), ...pressed], { label });
});

document.addEventListener("change", ({ target }) => {
  if (target.matches(".sorting select")) target.form.requestSubmit();
  else if (target.matches("#next-card [type=file]")) addPhotos(chosen(target), { mayPair: target.multiple });
});

// The browser cannot point at a field that is folded away.
form.addEventListener("invalid", ({ target }) => target.closest("details")?.toggleAttribute("open", true), true);

// A tap on a sort leaves a phone's keyboard open. The arrow keys, which also click, stay among them.
form.addEventListener("click", (event) => event.target.matches(SORT) && event.detail && words.focus({ preventScroll: true }));

words?.addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || event.isComposing || event.shiftKey) return;
  event.preventDefault();
  saveCard();
});

onDrop((files) => addPhotos(files, { mayPair: true }));
