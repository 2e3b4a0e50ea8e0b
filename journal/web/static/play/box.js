// The one text box. Under a label, its words go to that entry. Under none, they go with the next
// tap, or with Enter as narration. Only this device's user changes the label: no redraw does.

import { afterPaint, ANSWER_MS, hasKeyboard } from "../dom.js";
import { drop } from "../sync/drafts.js";
import { enqueue, send, waiting } from "../sync/outbox.js";
import { isPaused } from "../sync/pause.js";
import { ask } from "../sync/server.js";
import { announce, find, forget, items, keep, page, randomKey, thisSession } from "../sync/storage.js";

const UNLABELLED = "line";
const PRIVATE_LINE = { about: "Narration" };
const EMPTY_LABEL_LASTS_MS = 10 * 60 * 1000;

const [box, line, label, offers, secret] = ["box", "line", "label", "offers", "private"].map((id) =>
  document.getElementById(id),
);
const usualPlaceholder = line?.placeholder;

/** The name of the box's draft, which also holds the label. Another tab may fill in its `entry`. */
let name = UNLABELLED;
let lastKnown;
let showing;

const target = () => (name === UNLABELLED ? undefined : (lastKnown = find("draft", name) ?? lastKnown));
const lineOf = (entry) => document.getElementById(`e${entry}`);
const isPrivate = () => secret.checked || lineOf(target()?.entry)?.dataset.private !== undefined;

/** Whether words wait in the box with nowhere to go yet. Any page can ask. */
export const hasLooseWords = () => Boolean(find("draft", UNLABELLED)?.fields.line.trim());
export const isLabelled = () => Boolean(target());
export const isNotation = (text) => (target() ? /^\s*\// : /^\s*[/#]/).test(text);

function save(changes) {
  const draft = { ...target(), ...changes, session: thisSession, fields: { line: line.value } };
  if (name === UNLABELLED && !line.value) return drop(name);
  keep("draft", name, { ...draft, isPrivate: secret.checked, at: Date.now() });
}

/**
 * Label the box with `{about, asks}` and its entry, as `{after}` or `{entry, revision}`. With no
 * entry, the words are new narration. Private words always have a label, or a tap would share them.
 * It holds at once. After a tap it is drawn with the answer, which names the entry in full.
 */
function relabel(wanted, { isTap = false } = {}) {
  const staysPrivate = wanted === PRIVATE_LINE || Boolean(line.value.trim() && !isNotation(line.value) && isPrivate());
  if (staysPrivate) wanted ??= PRIVATE_LINE;
  drop(name);
  name = wanted ? `for-${randomKey()}` : UNLABELLED;
  lastKnown = wanted;
  secret.checked = staysPrivate;
  save();
  delete box.dataset.entry;
  clearTimeout(showing);
  if (isTap) showing = setTimeout(show, ANSWER_MS);
  else show();
}

function show() {
  clearTimeout(showing);
  const { entry, about, asks } = target() ?? {};
  const drawn = lineOf(entry)?.dataset ?? {};
  label.hidden = !about;
  // Its subject is someone's words, and so is read from the page and never kept in the draft.
  const text = [drawn.subject, drawn.about ?? about].filter(Boolean).join(" · ");
  const [named, placeholder] = [label.querySelector("b"), asks ?? usualPlaceholder];
  if (named.textContent !== text) named.textContent = text;
  if (line.placeholder !== placeholder) line.placeholder = placeholder;
  secret.closest("label").hidden = "private" in drawn;
  if (entry) box.dataset.entry = entry;
  showOffers(drawn.offers);
}

async function showOffers(url = "") {
  if (offers.dataset.from === url) return;
  offers.dataset.from = url;
  offers.replaceChildren();
  if (!url) return;
  await afterPaint();
  const response = await ask(url).catch(() => {}); // they are only suggestions
  const html = response?.ok ? response.text : "";
  if (offers.dataset.from === url) offers.innerHTML = html;
}

/** Gives the name of the item, if there was anything to send. */
function sendWords(copy) {
  const { after, entry, revision, about, sent = "" } = target();
  const typed = line.value.trim();
  const isNews = typed !== sent || (secret.checked && typed);
  if (!copy && (!isNews || isNotation(typed))) return undefined;
  const fields = [copy ? [copy.name, copy.value] : [box.dataset.words, typed]];
  if (secret.checked) fields.push([secret.name, secret.value]);
  const words = { fields, typed, isPrivate: isPrivate(), onlyWords: true, label: `Words for “${about}”` };
  if (after || entry) return enqueue({ ...words, after, entry, revision });
  return enqueue({ ...words, url: `${page.here}/entries`, fields: [[box.dataset.kind, "narrate"], ...fields] });
}

/** Words under a label go to their entry. A line of notation is not theirs, and stays. */
export function finishWords({ copy, isTap } = {}) {
  if (!box || !target()) return;
  sendWords(copy);
  if (!isNotation(line.value)) line.value = "";
  relabel(undefined, { isTap });
}

/** Empties the box of the words that have no label, for a tap to take along. */
export function takeWords() {
  if (!box || isNotation(line.value)) return "";
  const typed = line.value.trim();
  line.value = "";
  save();
  return typed;
}

export function askForWords(wanted, { focus = hasKeyboard(), isTap } = {}) {
  relabel(wanted, { isTap });
  if (focus) line.focus({ preventScroll: true });
}

export const dropLabel = () => box && target() && relabel();

function askForWordsOf({ dataset }, options) {
  const { entry, revision, about, asks } = dataset;
  askForWords({ entry, revision, about, asks }, options);
}

function onSubmit(event) {
  if (event.defaultPrevented) return;
  event.preventDefault();
  const copy = event.submitter?.name ? event.submitter : undefined;
  const typed = line.value;
  if (typed.trim() && !copy && (!target() || isNotation(typed))) {
    const label = isNotation(typed) ? "A typed entry" : "Narration";
    enqueue({ url: box.getAttribute("action"), fields: [["line", typed]], typed, label, onlyWords: !isNotation(typed) });
    line.value = "";
    relabel();
  }
  finishWords({ copy });
  if (!hasKeyboard()) line.blur();
  announce("outbox");
  send();
}

/** A phone that is put away may not be opened again. The words stay in the box, to go on with. */
function sendWhatIsThere() {
  if (!target() || isPaused()) return;
  const after = sendWords();
  if (after) save({ after, sent: line.value.trim() });
  send();
}

function onRedrawn() {
  const { entry, after, sent } = target() ?? {};
  const drawn = lineOf(entry);
  // A photo, say, makes a new revision and leaves the words as this box sent them.
  if (!after && sent && drawn?.querySelector(".said > .words")?.textContent === sent) {
    save({ revision: drawn.dataset.revision });
  }
  show();
}

/** A typed line such as `/clue Ana for Ben` turns out to want words only once it is saved. */
function onSaved({ detail: { item, entry } }) {
  const isFree = !target() && !line.value && !waiting().length;
  if (!isFree || item.entry || item.asked || !lineOf(entry)?.dataset.asks) return;
  askForWordsOf(lineOf(entry), { focus: hasKeyboard() && !document.querySelector("dialog[open]") });
}

/** Put words back that could not be saved as they were. */
export function retype(words, item) {
  finishWords();
  if (item?.isPrivate) relabel(PRIVATE_LINE);
  line.value = [line.value, words].filter(Boolean).join(" ");
  line.focus();
  line.dispatchEvent(new Event("input", { bubbles: true }));
}

export function restoreBox() {
  if (!box || line.value || target()) return;
  const own = items("draft").filter((draft) => draft.session === thisSession);
  const labelled = own.filter((draft) => draft.name.startsWith("for-"));
  const hasNews = ({ fields, sent = "" }) => fields.line.trim() !== sent;
  const isStale = (draft) => !hasNews(draft) && Date.now() - draft.at > EMPTY_LABEL_LASTS_MS;
  labelled.filter(isStale).forEach(forget);
  const kept = labelled.filter((draft) => !isStale(draft)).sort((a, b) => a.at - b.at);
  const draft = kept.find(hasNews) ?? find("draft", UNLABELLED) ?? kept.at(-1);
  if (draft) {
    ({ name } = draft);
    line.value = draft.fields.line;
    secret.checked = Boolean(draft.isPrivate);
    return show();
  }
  // Version 1.0 had a second box, whose draft was named after the entry.
  const earlier = own.find(({ entry, fields }) => fields.text && lineOf(entry)?.dataset.asks);
  if (!earlier) return;
  line.value = earlier.fields.text;
  askForWordsOf(lineOf(earlier.entry), { focus: false });
  forget(earlier);
}

if (box) {
  box.addEventListener("input", () => save());
  document.addEventListener("submit", (event) => event.target === box && onSubmit(event));
  label.querySelector("button").addEventListener("click", () => {
    relabel();
    line.focus();
  });
  document.addEventListener("click", (event) => {
    const pencil = event.target.closest(".add-words");
    if (pencil) event.preventDefault();
    else if (event.defaultPrevented || !event.target.closest("#story a[href]:not([role])")) return;
    if (line.value) finishWords();
    if (pencil) askForWordsOf(pencil.closest("li"), { focus: true });
    send();
  });
  document.addEventListener("visibilitychange", () => document.hidden && sendWhatIsThere());
  document.addEventListener("discarded", ({ detail }) => target()?.after === detail.name && relabel());
  document.addEventListener("redrawn", onRedrawn);
  document.addEventListener("saved", onSaved);
}
