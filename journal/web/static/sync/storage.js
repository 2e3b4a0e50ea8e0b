// The browser's storage. Each item has a key of its own, so that two tabs never write over each other.

// Every module that acts on a form loads this one first. See support.js.
if ("plain" in document.documentElement.dataset) throw new Error("This browser gets the plain forms.");

export const page = document.body.dataset;
export const thisSession = page.session ?? "";

/** What could not be stored, because storage is full or switched off. */
const inMemory = new Map();

function attempt(use) {
  try {
    return use(localStorage);
  } catch {
    return undefined;
  }
}

const keyOf = (session, kind, name) => `journal|${session}|${kind}|${name}`;

function read(key) {
  const stored = inMemory.get(key) ?? attempt((storage) => storage.getItem(key));
  const [, session, , name] = key.split("|");
  return stored ? { ...JSON.parse(stored), key, session, name } : undefined;
}

export function keep(kind, name, item) {
  const [key, stored] = [keyOf(item.session ?? thisSession, kind, name), JSON.stringify(item)];
  inMemory.set(key, stored);
  attempt((storage) => {
    storage.setItem(key, stored);
    inMemory.delete(key);
  });
}

export function forget({ key }) {
  inMemory.delete(key);
  attempt((storage) => storage.removeItem(key));
}

export const find = (kind, name) => read(keyOf(thisSession, kind, name));

/** The items of one kind, from every session. */
export function items(kind) {
  const keys = new Set([...inMemory.keys(), ...(attempt(Object.keys) ?? [])]);
  return [...keys].filter((key) => key.startsWith("journal|") && key.split("|")[2] === kind).map(read).filter(Boolean);
}

/** Phones on a local network have no `crypto.randomUUID`. */
export const randomKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");
