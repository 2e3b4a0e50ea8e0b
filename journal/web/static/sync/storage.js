// What the browser keeps for the journal: drafts, and forms that wait to be sent.
// Each item has a key of its own, so that two tabs never write over each other.

// Every module that acts on a form loads this one first. See support.js.
if ("plain" in document.documentElement.dataset) throw new Error("This browser gets the plain forms.");

const PREFIX = "journal|";
const unstorable = new Map(); // for when storage is full or switched off

export const page = document.body.dataset;
export const thisSession = page.session ?? "";

/** An item notes who typed it, and how much had been erased by then: see erasure.js. */
export function keep(kind, name, given) {
  const item = { reader: page.reader, erasures: Number(page.erasures ?? 0), ...given };
  const key = `${PREFIX}${item.session}|${kind}|${name}`;
  try {
    localStorage.setItem(key, JSON.stringify(item));
    unstorable.delete(key);
  } catch {
    unstorable.set(key, JSON.stringify(item));
  }
}

export function forget(item) {
  unstorable.delete(item.key);
  try {
    localStorage.removeItem(item.key);
  } catch {
    // Storage is switched off, so nothing is in it.
  }
}

function read(key) {
  let stored = unstorable.get(key);
  try {
    stored ??= localStorage.getItem(key);
  } catch {
    // As above.
  }
  return stored ? { ...JSON.parse(stored), key, name: key.split("|")[3] } : undefined;
}

/** The items of one kind, or of every kind. Each has its `key` and `name`. */
export function items(kind) {
  const keys = new Set(unstorable.keys());
  try {
    for (const key of Object.keys(localStorage)) keys.add(key);
  } catch {
    // As above.
  }
  const isWanted = (key) => key.startsWith(PREFIX) && (!kind || key.split("|")[2] === kind);
  return [...keys].filter(isWanted).map(read).filter(Boolean);
}

export const find = (kind, name) => read(`${PREFIX}${thisSession}|${kind}|${name}`);

// Whoever joins on this phone next gets nothing that someone else typed.
items()
  .filter(({ reader }) => reader && page.reader && reader !== page.reader)
  .forEach(forget);

/** Phones on a local network have no `crypto.randomUUID`. */
export const randomKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

export const announce = (name, detail) => document.dispatchEvent(new CustomEvent(name, { detail }));
