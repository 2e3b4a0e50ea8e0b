// The one text box. Under a label, its words go to that entry. Under none, they go with the next
// tap, or with Enter as narration. Its draft also holds the label.

import { afterPaint, announce, hasKeyboard, isPaused, on } from "../dom.js";
import { ready } from "../sync/erasure.js";
import { queue } from "../sync/queue.js";
import { draft, drop, dropDraft, put, records, waiting, wordsOf } from "../sync/records.js";
import { ask } from "../sync/server.js";
import { randomKey } from "../sync/storage.js";
import { handle } from "../sync/submit.js";

/** Private words always have a label, or a tap would take them along and share them. */
const PRIVATE_LINE = { about: "Narration", isShared: true };
const EMPTY_LABEL_LASTS_MS = 10 * 60 * 1000;

const [box, line, label, offers, secret] = ["box", "line", "label", "offers", "private"].map((id) => document.getElementById(id));
const usualPlaceholder = line?.placeholder;

/** Each label has a draft of its own, so that no other tab can change where these words go. */
let name = randomKey();
let labelled;

/** `{about, asks}`, with the entry as in any record. `sent` is what this box has sent for it so far. */
const target = () => (labelled &&= draft(name) ?? labelled);
const lineOf = (entry) => document.getElementById(`e${entry}`);
const boxDrafts = () => records().filter(({ isInBox }) => isInBox);

/** The server tells on the entry's line, or on the tap until that line is drawn. */
function isShared() {
  const drawn = lineOf(target()?.entry)?.dataset;
  return !secret.checked && (drawn ? !("private" in drawn) : (target()?.isShared ?? !target()));
}

/** Whether words wait in the box with nowhere to go yet. Any page can ask. */
export const hasLooseWords = () => boxDrafts().some((kept) => !kept.about && wordsOf(kept));
export const isLabelled = () => Boolean(target());
export const isNotation = (text) => (target() ? /^\s*\// : /^\s*[/#]/).test(text);

function save(changes) {
  if (!target() && !line.value) return dropDraft(name);
  const typed = { fields: [["line", line.value]], words: ["line"], isTicked: secret.checked };
  put({ ...target(), ...changes, ...typed, name, state: "draft", isInBox: true, order: Date.now() });
}

function relabel(wanted) {
  const staysPrivate = wanted === PRIVATE_LINE || Boolean(line.value.trim() && !isNotation(line.value) && !isShared());
  dropDraft(name);
  [name, labelled] = [randomKey(), wanted ?? (staysPrivate ? PRIVATE_LINE : undefined)];
  secret.checked = staysPrivate;
  save();
  show();
}

function show() {
  const { entry = "", revision = "", after = "", about, asks } = target() ?? {};
  const drawn = lineOf(entry)?.dataset ?? {};
  label.hidden = !about;
  // Its subject is someone's words, and so is read from the page and never kept in the draft.
  label.querySelector("b").textContent = [drawn.subject, drawn.about ?? about].filter(Boolean).join(" · ");
  line.placeholder = asks ?? usualPlaceholder;
  secret.closest("label").hidden = "private" in drawn;
  Object.assign(box.dataset, { entry, revision, after }); // for the camera
  showOffers(drawn.offers);
}

async function showOffers(url = "") {
  if (offers.dataset.from === url) return;
  offers.dataset.from = url;
  offers.replaceChildren();
  if (!url) return;
  await new Promise(afterPaint);
  const response = await ask(url).catch(() => {}); // they are only suggestions
  if (response?.ok && offers.dataset.from === url) offers.innerHTML = response.text;
}

/** Queue the words under the label, or the offered card `copy`. Gives the record's name, if there is one. */
function sendWords(copy, typed = line.value.trim()) {
  const { url, after, entry, revision, about, sent = "" } = target();
  const field = box.dataset.words;
  const isNews = typed !== sent || (secret.checked && typed);
  if (!copy && (!isNews || isNotation(typed))) return undefined;
  const fields = copy ? [[copy.name, copy.value]] : [[field, typed]];
  if (secret.checked) fields.push([secret.name, secret.value]);
  const record = { words: [field], isShared: isShared(), keepsChoices: true, label: `Words for “${about}”` };
  if (after || entry) return queue({ ...record, url, after, entry, revision, fields: [...fields, [`was:${field}`, sent]] });
  return queue({ ...record, url: box.dataset.adds, fields: [[box.dataset.kind, "narrate"], ...fields] });
}

/** Send the words under the label, and take it off. A line of notation is not theirs, and stays. */
export function finishWords(copy) {
  if (!target()) return;
  sendWords(copy);
  if (!isNotation(line.value)) line.value = "";
  relabel();
}

/** Empty the box of the words that have no label, for a tap to take along. */
export function takeWords() {
  if (isNotation(line.value)) return "";
  const typed = line.value.trim();
  line.value = "";
  save();
  return typed;
}

export function askForWords(wanted, focus) {
  relabel(wanted);
  if (focus) line.focus({ preventScroll: true });
}

function askForWordsOf(drawn, focus) {
  const { entry, revision, about, asks } = drawn.dataset;
  askForWords({ url: drawn.querySelector("a").getAttribute("href"), entry, revision, about, asks }, focus);
}

/** Put words back that could not be saved as they were. */
export function retype(words, { isPrivate = false } = {}) {
  finishWords();
  if (isPrivate) relabel(PRIVATE_LINE);
  line.value = [line.value, words].filter(Boolean).join(" ");
  line.focus();
  line.dispatchEvent(new Event("input", { bubbles: true }));
}

function onSubmit(_box, button) {
  const [typed, copy] = [line.value, button?.name ? button : undefined];
  if (/^\s*\/cut(\s|:|$)/i.test(typed)) {
    line.value = "";
    save();
    document.querySelector("#cut button").click();
  } else if (typed.trim() && !copy && (!target() || isNotation(typed))) {
    const kind = isNotation(typed) ? { label: "A typed entry" } : { label: "Narration", isShared: true, keepsChoices: true };
    queue({ ...kind, url: box.getAttribute("action"), fields: [["line", typed]], words: ["line"] });
    line.value = "";
    relabel();
  } else {
    finishWords(copy);
  }
  announce("box-sent");
  if (!hasKeyboard()) line.blur();
}

/** A phone that is put away may not be opened again. The words stay in the box, to go on with. */
function sendWhatIsThere() {
  const record = document.hidden && target() && !target().doubtful && !isPaused() && sendWords();
  if (record) save({ sent: line.value.trim(), after: target().entry ? undefined : (target().after ?? record) });
}

/** An empty box drops the label of an entry that has been given its words elsewhere. */
function followEntry() {
  const { entry, revision, sent } = target() ?? {};
  const drawn = lineOf(entry)?.dataset;
  if (drawn && !drawn.asks && Number(drawn.revision) > Number(revision) && !line.value && !sent) relabel();
  else show();
}

/** A typed line such as `/clue Ana for Ben` turns out to want words only once it is saved. */
function onSaved({ detail: { record, entry } }) {
  const isFree = !target() && !line.value && !waiting().length;
  if (!isFree || record.entry || record.asked || record.photos || !lineOf(entry)?.dataset.asks) return;
  askForWordsOf(lineOf(entry), hasKeyboard() && !document.querySelector("dialog[open]"));
}

function onClick(event) {
  const pencil = event.target.closest(".add-words");
  if (pencil) event.preventDefault();
  else if (event.defaultPrevented || !event.target.closest("#story a[href]:not([role])")) return;
  if (line.value) finishWords();
  if (pencil) askForWordsOf(pencil.closest("li"), true);
}

function restore() {
  if (line.value || target()) return;
  const hasNews = (kept) => wordsOf(kept).trim() !== (kept.sent ?? "");
  boxDrafts().filter((kept) => !hasNews(kept) && Date.now() - kept.order > EMPTY_LABEL_LASTS_MS).forEach(drop);
  const kept = boxDrafts().find(hasNews) ?? boxDrafts().at(-1);
  if (!kept) return;
  [name, labelled] = [kept.name, kept.about ? kept : undefined];
  line.value = wordsOf(kept);
  secret.checked = kept.isTicked;
  followEntry();
}

if (box) {
  handle("#box", onSubmit);
  box.addEventListener("input", () => save());
  label.querySelector("button").addEventListener("click", () => {
    if (target()?.sent) sendWords(undefined, ""); // they go elsewhere now
    relabel();
    line.focus();
  });
  on("click", onClick);
  on("visibilitychange", sendWhatIsThere);
  on("reversing", () => target() && relabel());
  on("given-up", ({ detail }) => target()?.after === detail.name && relabel());
  on("put-back", ({ detail }) => retype(wordsOf(detail), { isPrivate: !detail.isShared && !/^\s*[/#]/.test(wordsOf(detail)) }));
  on("redrawn", followEntry);
  on("saved", onSaved);
  ready.then(restore);
}
