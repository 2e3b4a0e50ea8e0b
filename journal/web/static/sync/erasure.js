// An erasure reaches the browser's drafts and outbox at its next contact with the server.
//
// The server keeps nothing of the erased words, so it cannot say which unsaved text holds them.
// What was typed for the erased entry goes, and so does what this screen can tell to be those
// words. Any other that was typed before the erasure is `doubtful`, and doubts.js asks about it.

import { ask, server } from "./server.js";
import { announce, forget, items, keep, thisSession } from "./storage.js";

const RUN = 4;

let isDue = true;

const kindOf = (item) => item.key.split("|")[2];
const unsaved = () => [...items("draft"), ...items("outbox")];
const split = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
const shownIn = (elements) => elements.flatMap((each) => [...each.querySelectorAll(".words")]);

/** What a person typed, without the ids and choices that go with it. */
export function typedIn(item) {
  const fields = Array.isArray(item.fields) ? item.fields.map(([, value]) => value) : Object.values(item.fields ?? {});
  const texts = kindOf(item) === "outbox" || (item.id && "typed" in item) ? [item.typed, item.words] : fields.filter((value) => /\p{L}/u.test(value));
  return texts.filter(Boolean).join("\n");
}

export function amend({ key, name, ...item }, changes) {
  keep(kindOf({ key }), name, { ...item, ...changes });
}

/** A tap that waits to be sent is kept, without its words. */
export function eraseFrom(item) {
  const typed = typedIn(item);
  if (item.refused || !item.url?.endsWith("/entries")) return forget(item);
  const lines = `\n${typed}\n`;
  const fields = item.fields.filter(([, value]) => !value || !lines.includes(`\n${value}\n`));
  return amend(item, { fields, typed: "", words: "", doubtful: false });
}

/** How much of an item's text is these words: the whole of one, or runs of four. From 0 to 1. */
function share(item, shown) {
  const own = split(typedIn(item).replace(/^\s*\/[^:\n]*:/, ""));
  const all = split(typedIn(item));
  const found = new Set();
  for (const words of shown.map(({ textContent }) => split(textContent)).filter(({ length }) => length)) {
    const [length, text] = [Math.min(RUN, words.length), ` ${words.join(" ")} `];
    for (let start = 0; start + length <= all.length; start++) {
      if (!text.includes(` ${all.slice(start, start + length).join(" ")} `)) continue;
      for (let at = start; at < start + length; at++) found.add(at);
    }
  }
  return found.size / (own.length || all.length || 1);
}

const isMostly = (item, shown) => share(item, shown) >= 0.5;

/** The words on this screen of entries that have been erased since it was drawn. */
function erasedOnScreen(entries = {}) {
  const revision = (each) => Number(each.dataset.revision ?? each.elements?.revision?.value);
  const shown = [...document.querySelectorAll("[data-entry]")];
  return shownIn(shown.filter((each) => revision(each) < entries?.[each.dataset.entry]));
}

export async function purge() {
  const sessions = new Set(unsaved().map((item) => item.session).filter(Boolean));
  if (sessions.size) {
    const url = document.getElementById("pause")?.dataset.erased ?? "/erased";
    const response = await ask(url, { body: [...sessions].map((uid) => ["session", uid]) });
    if (!response.ok) return;
    sortOut(response.data);
  }
  isDue = false;
}

/** Before the outbox is first sent, and again after a silence. */
export const isPurgeDue = () => isDue || server.isAway;

function sortOut(erased) {
  const shown = erasedOnScreen(erased[thisSession]);
  for (const item of unsaved().filter(({ session }) => session in erased)) {
    const entries = erased[item.session];
    const erasures = Object.values(entries ?? {}).reduce((sum, revision) => sum + revision, 0);
    if (entries === null || Number(item.revision) < entries[item.entry]) forget(item);
    else if (item.erasures === null) amend(item, { erasures });
    else if (!(item.erasures < erasures && typedIn(item))) continue;
    else if (isMostly(item, shown)) eraseFrom({ ...item, erasures });
    else amend(item, { erasures, doubtful: true });
  }
  announce("outbox");
}

// The device that erases knows the words. It need not ask about what does not hold them.
document.addEventListener("submit", ({ target }) => {
  const shown = target.matches(".erase") ? shownIn([target]) : [];
  for (const item of shown.length ? unsaved().filter(typedIn) : []) {
    if (item.name === target.dataset.draft) continue;
    if (isMostly(item, shown)) eraseFrom(item);
    else if (share(item, shown)) amend(item, { doubtful: true });
    else if (item.session === thisSession) amend(item, { erasures: null });
  }
});
