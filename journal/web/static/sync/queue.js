// Sending the queued records in order, from whichever page is open, until the server has each.
//
// It announces "unsaved" when the list may have changed, and "saved" or "given-up" for one record.

import { announce } from "../dom.js";
import { dropErased } from "./erasure.js";
import { filesOf, keepFiles } from "./files.js";
import { NOT_NOW, PHOTO_SECONDS, prepare } from "./photos.js";
import { drop, isKept, put, records, waiting } from "./records.js";
import { catchUp, redraw } from "./regions.js";
import { ask, server } from "./server.js";
import { randomKey } from "./storage.js";

const RETRY_MS = 700;
const ERASED = 410;

let sending;

/** Queue a record, with any files, and give its name. Files are prepared at its address `prepare`. */
export function queue(record, files = []) {
  const name = randomKey();
  const order = Math.max(Date.now(), ...waiting().map((other) => other.order + 1));
  if (files.length) keepFiles(name, files);
  put({ ...record, name, order, state: "queued", photos: files.length });
  send();
  return name;
}

/** Drop a record, and those that waited for its entry. */
export function discard(record) {
  drop(record);
  records().filter(({ after, state }) => after === record.name && state !== "draft").forEach(discard);
  announce("given-up", record);
  announce("unsaved");
}

/** Keep it in the list of what is not saved, with the cause. */
export function refuse(record, cause, status) {
  put({ name: randomKey(), ...record, state: "refused", cause, status });
  announce("given-up", { ...record, cause, status });
  announce("unsaved");
}

/** Settles when nothing more can be sent for now. */
export const flush = () => (server.isAway ? undefined : send());

function send() {
  sending ??= sendAll()
    .catch(() => {}) // the server is away
    .finally(() => {
      sending = undefined;
      announce("unsaved");
    });
  announce("unsaved");
  return sending;
}

async function sendAll() {
  while (waiting().length && !server.isShutOut) {
    await dropErased();
    const [record] = waiting();
    if (!record || record.doubtful || !(await deliver(record))) return;
    announce("unsaved");
  }
}

/** Gives false if the record has to wait. */
async function deliver(record) {
  const { ok, status, data } = record.after ? refusal("The entry that it was for was not saved.") : await post(record);
  if (ok || status === ERASED) await accept(record, ok ? data : {});
  else if (!isKept(record)) return true;
  else if (NOT_NOW.includes(status) || server.isShutOut) put({ ...record, cause: data.message });
  else refuse(record, data.message ?? "The journal refused it.", status);
  return !waiting().some(({ name }) => name === record.name);
}

const refusal = (message) => ({ data: { message } });

async function post(record) {
  const { name, url, entry, revision, photos } = record;
  const about = Object.entries({ key: name, entry, revision });
  const fields = [...record.fields, ...about.filter(([field, value]) => value && !record.fields.some(([own]) => own === field))];
  if (!photos) return ask(url, { body: fields });

  let files = await filesOf(name);
  if (!files) return refusal("This browser did not keep the photos. Choose them again.");
  if (record.prepare) {
    const { pictures, failures } = await prepare(record.prepare, files, (text) => announce("progress", text));
    if (!pictures.length) return refusal(failures.map(({ cause }) => cause).join(" "));
    failures.forEach(({ label, cause }, n) => refuse({ name: `${name}-${n}`, label }, cause));
    files = pictures.map(({ image }) => image);
  }
  if (!isKept(record)) return refusal("It was discarded.");
  const body = new FormData();
  for (const field of [...fields, ...files.map((file) => ["photo", file, "photo.jpg"])]) body.append(...field);
  return ask(url, { body, seconds: PHOTO_SECONDS });
}

/** `answer` is that of `answer` in web/pages.py. */
async function accept(record, answer) {
  for (const next of answer.entry ? records().filter(({ after }) => after === record.name) : []) {
    put({ ...next, after: undefined, url: next.url ?? answer.address, entry: String(answer.entry), revision: "1" });
  }
  drop(record);
  if (answer.page) redraw(answer.page, { own: true, resets: !record.keepsChoices });
  else if (!record.leadsOn) await catchUp({ own: true }).catch(() => {});
  announce("saved", { ...answer, record });
}

setInterval(() => waiting().length && send(), RETRY_MS);
addEventListener("storage", () => announce("unsaved"));
