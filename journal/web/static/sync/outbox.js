// What is to be saved is kept in the browser, then sent in order until the server has it.
// An item's key lets the server tell a second try from a second entry.
//
// Words can be typed for an entry that has no id yet. Such an item, or draft, names the item that
// it comes `after`, and is given its `entry` and `revision` once that one is saved.

import { isPurgeDue, purge } from "./erasure.js";
import { redraw } from "./regions.js";
import { ask, server } from "./server.js";
import { announce, find, forget, items, keep, page, randomKey, thisSession } from "./storage.js";
import { shownDigests } from "./unchanged.js";

const UNAVAILABLE = [502, 503, 504];
const ERASED = 410;

let sending;

/** Everything of this session that is not on disk, the oldest first. */
export const unsaved = () =>
  items("outbox")
    .filter((item) => item.session === thisSession)
    .sort((a, b) => a.order - b.order);

export const waiting = () => unsaved().filter((item) => !item.refused);

/** Gives the item's name. */
export function enqueue(item) {
  const name = randomKey();
  const order = item.order ?? Math.max(Date.now(), ...waiting().map((other) => other.order + 1));
  keep("outbox", name, { ...item, session: thisSession, order, fields: [["key", name], ...item.fields] });
  return name;
}

/** Where an item goes and what it says. One with no address of its own changes its entry. */
export function addressed({ url, entry, revision, fields }) {
  if (url) return { url, fields };
  return { url: `${page.here}/entries/${entry}`, fields: [...fields, ["revision", revision]] };
}

export function discard(item) {
  forget(item);
  unsaved().filter((other) => other.after === item.name).forEach(discard);
  announce("discarded", item);
  announce("outbox");
}

/** Settles when nothing more can be sent for now. */
export function send() {
  sending ??= sendAll().finally(() => {
    sending = undefined;
    announce("outbox");
  });
  return sending;
}

async function sendAll() {
  if (isPurgeDue() && waiting().length) await purge().catch(() => {});
  const next = () => !server.isAway && !server.isShutOut && waiting()[0];
  let item = next();
  while (item && (await deliver(item))) {
    item = next();
    if (item) announce("outbox");
  }
}

/** False if it has to wait for the server. */
async function deliver(item) {
  if (item.doubtful) return false;
  if (item.after) return fail(item, "The entry that they were for was not saved.");
  const { url, fields } = addressed(item);
  const response = await ask(url, { body: fields, session: item.session, shown: shownDigests() }).catch(() => {});
  if (!response) return false;
  if (response.ok || response.status === ERASED) {
    const entry = response.header("X-Entry");
    if (entry) handOn(item, entry, item.entry ? response.header("X-Revision") : "1");
    forget(item);
    if (response.ok && response.text && isAnsweredWithThisPage(item)) redraw(response.text, { own: true, onlyWords: item.onlyWords });
    if (entry) announce("saved", { item, entry });
    return true;
  }
  return fail(item, response.data.message ?? "The server refused it.", response.status);
}

/** An item is answered with the play screen, unless it names another page that it `shows`. */
const isAnsweredWithThisPage = ({ shows }) => (shows ? shows === page.shows : document.getElementById("box"));

function fail(item, cause, status) {
  const refused = !UNAVAILABLE.includes(status) && !server.isShutOut;
  if (find("outbox", item.name)) keep("outbox", item.name, { ...item, cause, refused, status });
  if (refused) announce("discarded", item);
  return refused;
}

function handOn(item, entry, revision) {
  for (const kind of ["outbox", "draft"]) {
    for (const next of items(kind).filter(({ after }) => after === item.name)) {
      keep(kind, next.name, { ...next, after: undefined, entry, revision });
    }
  }
  // Version 1.0 kept such words in the item itself.
  const { words, order } = item;
  if (words) enqueue({ fields: [["text", words]], entry, revision, label: "Words", typed: words, order });
}
