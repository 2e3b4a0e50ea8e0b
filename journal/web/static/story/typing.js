// Typing in place. Whatever has `data-words` gives way to a plain text box, which holds the words
// as they were typed. So neither the tidying, nor a replaced name, nor pasted markup can be stored.
//
// `data-words` is "12 text" for a field of an entry, "line 12" for a new line after one, "line" for
// one at the end, "title", or "summary" for the evening in short while it is the journal's draft.

import { announce, element } from "../dom.js";
import { queue } from "../sync/queue.js";
import { draft, dropDraft, put, waiting } from "../sync/records.js";
import { ask } from "../sync/server.js";
import { page } from "../sync/storage.js";

const DRAFT = "in-place";
const BLANKS = ".blank [data-words]";
const PLACES = `.typable, ${BLANKS}`;

/** The address of one of the page's actions. */
export const address = (action) => `${page.writing}/${action}`;

const book = () => document.getElementById("book");
const stored = (name) => document.querySelector(`#lines [data-of="${name}"]`);

/** The box that is open, with what it stands for and the elements that it hides. */
let open;

/** Where the words of a place are saved, what they are now, and how to ask for them. */
function describe(name) {
  const [first, second] = name.split(" ");
  if (first === "line") return { url: address("line"), fields: [["after", second ?? ""]], was: "", asks: "A new line" };
  const written = first === "summary" && document.querySelector("#lines [data-summary] [data-of]");
  if (written) return describe(written.dataset.of);
  const was = waiting().findLast(({ place }) => place === name)?.fields.at(-1)[1] ?? stored(name)?.value ?? "";
  if (first === "title") return { url: address("title"), name, was, asks: "The evening’s title" };
  if (first === "summary") return { url: address("summary"), name, was, asks: "The evening in short", isLong: true };
  const line = document.getElementById(`line-${first}`)?.dataset;
  if (!stored(name)) return undefined;
  const { address: url, revision, offers } = line;
  const { asks, name: field } = stored(name).dataset;
  return { url, field, name, was, asks, entry: first, revision, offers, isLong: "long" in line };
}

function asRecord({ url, fields = [], field = "text", name, was, entry, revision }, text) {
  const all = [...fields, [`was:${field}`, was], [field, text]];
  return { url, fields: all, words: [field], place: name, entry, revision, label: "Words" };
}

/** Open a box in the stead of this element, with the caret after so many letters. */
export function type(place, caret = Infinity) {
  finish();
  const { words: name } = place.dataset;
  const target = describe(name);
  if (!target) return;
  const box = element("textarea", {
    className: "in-place",
    rows: 1,
    dir: "auto",
    value: target.was,
    placeholder: target.asks,
    enterKeyHint: target.isLong ? "enter" : "done",
    "aria-label": target.asks,
    "data-in-use": "",
  });
  const around = name === "summary" ? book() : place.closest("[data-entries]");
  const paragraphs = around?.querySelectorAll(`[data-words="${name}"]`);
  const hidden = paragraphs?.length ? [...paragraphs] : [place];
  hidden[0].before(box);
  for (const each of hidden) each.hidden = true;
  open = { box, target, hidden, untouched: target.was };
  grow();
  box.focus();
  box.selectionStart = box.selectionEnd = Math.min(caret, box.value.length);
  announce("touched", { entry: target.entry, within: box });
  if (name === "summary" && !target.was) startFromTheDraft(open);
  if (target.offers) showOffers(open);
}

/** Save what was typed, and show it at once. The story is drawn anew when no box is open. */
export function finish() {
  if (!open) return;
  const { box, target, hidden, untouched, offers } = open;
  const [text, [first]] = [box.value.trim(), hidden];
  open = undefined;
  offers?.remove();
  box.remove();
  if (text === untouched.trim()) {
    for (const each of hidden) each.hidden = false;
    if (first.matches(".added")) first.parentElement.remove();
  } else {
    queue(asRecord(target, text));
    Object.assign(first, { hidden: false, textContent: text || "…" }).classList.add("as-typed");
    if (!target.name) delete first.dataset.words; // a new line can be changed once it is drawn
  }
  dropDraft(DRAFT);
}

/** A box for a new line, below this element. */
export function addLine(after, below) {
  const place = element("span", { className: "added", "data-words": `line ${after}` });
  below.after(element("p", { className: "tool" }, place));
  type(place);
}

/** A page that was closed in mid-sentence left a draft. */
export function saveWhatWasLeft() {
  const left = draft(DRAFT);
  if (!left || open) return;
  queue(left);
  dropDraft(DRAFT);
}

async function startFromTheDraft(opened) {
  const response = await ask(address("summary")).catch(() => {});
  const { text } = response?.ok ? response.data : {};
  if (!text || open !== opened || open.box.value) return;
  open.box.value = open.untouched = text;
  grow();
}

/** The cards of earlier evenings that these words could be. */
async function showOffers(opened) {
  const response = await ask(opened.target.offers).catch(() => {});
  const cards = response?.ok && response.text.trim();
  if (!cards || open !== opened) return;
  open.offers = element("span", { className: "offered", innerHTML: cards });
  open.box.after(open.offers);
}

function takeOffer({ name, value, textContent }) {
  const { target, hidden, box } = open;
  box.value = open.untouched;
  finish();
  hidden[0].textContent = textContent;
  const { url, entry, revision } = target;
  queue({ url, entry, revision, fields: [[name, value]], label: "A card" });
}

function grow() {
  const { box } = open;
  box.style.height = "0";
  box.style.height = `${box.scrollHeight + box.offsetHeight - box.clientHeight}px`;
}

/** From a faint place to the next faint place, and from words to the next words. */
function neighbour(step) {
  const [first] = open.hidden;
  const all = [...book().querySelectorAll(first.matches(BLANKS) ? BLANKS : PLACES)];
  const others = all.filter((place) => place === first || (place.offsetParent && !open.hidden.includes(place)));
  return others.includes(first) ? others[others.indexOf(first) + step] : undefined;
}

function onKey(event) {
  const { key, target, shiftKey } = event;
  if (target.matches(".typable") && (key === "Enter" || key === " ")) {
    event.preventDefault();
    return type(target);
  }
  if (target !== open?.box) return;
  const saves = key === "Enter" && (open.target.isLong ? event.ctrlKey || event.metaKey : !shiftKey);
  if (!saves && key !== "Tab" && key !== "Escape") return;
  event.preventDefault();
  const goesOn = key === "Tab" || (saves && open.hidden[0].matches(BLANKS) && open.box.value.trim());
  const next = goesOn && neighbour(shiftKey ? -1 : 1);
  if (next) return type(next);
  finish();
  announce("left");
}

/** How far into the words a touch was. Tidying moves few letters, so it holds for the box too. */
function caretAt({ clientX, clientY }, place) {
  const touched = document.caretRangeFromPoint?.(clientX, clientY);
  const isWhole = place.closest("[data-entries]")?.querySelector(`[data-words="${place.dataset.words}"]`) === place;
  if (!touched || !isWhole || !place.contains(touched.startContainer)) return undefined;
  touched.setStart(place, 0);
  return touched.toString().length;
}

/** Marks what this device can change, for the eye and for the keyboard. */
function markPlaces() {
  const title = stored("title") && book().querySelector("h1:not(:has([data-words]))");
  title?.replaceChildren(element("span", { "data-words": "title" }, ...title.childNodes));
  const isDrafted = book().querySelector(".tool [data-words=summary]");
  if (isDrafted) book().querySelector(".summary .told").dataset.words = "summary";
  const known = new Set([...document.querySelectorAll("#lines [data-of]")].map(({ dataset }) => dataset.of));
  for (const place of book().querySelectorAll("[data-words]:not(button)")) {
    if (!known.has(place.dataset.words) || place.closest("a")) continue;
    place.classList.add("typable");
    place.tabIndex = 0;
    place.setAttribute("role", "button");
  }
}

document.addEventListener("click", (event) => {
  const offer = event.target.closest(".offered button");
  const place = event.target.closest("#book :is(.typable, button[data-words], [data-words=summary])");
  if (offer) takeOffer(offer);
  else if (place?.dataset.words.startsWith("line ")) addLine(place.dataset.words.split(" ")[1], place.parentElement);
  else if (place?.dataset.words) type(place, caretAt(event, place));
  else if (event.target !== open?.box && !event.target.closest("[data-goes], [data-does=add]")) finish();
});
// A box that closed on the press would move the story away from under the finger.
document.addEventListener("mousedown", (event) => {
  if (open && event.target !== open.box && event.target.closest("#book, #tools-bar")) event.preventDefault();
});
document.addEventListener("focusout", ({ target }) => target === open?.box && finish());
document.addEventListener("keydown", onKey);
document.addEventListener("input", ({ target }) => {
  if (target !== open?.box) return;
  put({ ...asRecord(open.target, target.value), name: DRAFT, state: "draft" });
  grow();
});
document.addEventListener("redrawn", markPlaces);
markPlaces();
