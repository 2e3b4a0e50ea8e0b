// Whatever was entered here and is not on the journal's disk is one record:
//
//   name, state      "draft" while it is typed, then "queued", and "refused" with a `cause`
//   url, fields      what to post where. The name is sent as the key, so a second try is no second entry
//   words            the names of the fields that were typed
//   isShared         whether the server said that the table may read them. In doubt they are private
//   photos           how many files go with it
//   label            what to call it
//   entry, revision  the entry that it changes, as it was seen
//   after            or the name of the queued record that will make that entry
//   reader           who entered it
//   erasures         how much had been erased by then: see erasure.js

import { forgetFiles } from "./files.js";
import { find, forget, items, keep, page, randomKey, thisSession } from "./storage.js";

const KIND = "unsaved";

/** Those of every session, the oldest first. */
export const allRecords = () => items(KIND).sort((a, b) => a.order - b.order);
export const records = () => allRecords().filter(({ session }) => session === thisSession);
export const waiting = () => records().filter(({ state }) => state === "queued");
export const draft = (name) => find(KIND, name);
export const isKept = ({ name }) => Boolean(find(KIND, name));

/** What is queued or refused. Pages outside a session cannot list theirs, so any session does. */
export const notSaved = () => allRecords().filter(({ session, state }) => state !== "draft" && ["", thisSession].includes(session));

export function put(record) {
  const usual = { fields: [], words: [], order: Date.now(), reader: page.reader, erasures: Number(page.erasures ?? 0) };
  keep(KIND, record.name, { ...usual, ...record });
}

export function drop(record) {
  forget(record);
  if (record.photos) forgetFiles(record.name);
}

export const dropDraft = (name) => draft(name) && drop(draft(name));

export const wordsOf = ({ fields, words }) =>
  fields.flatMap(([name, value]) => (words.includes(name) && value.trim() ? [value] : [])).join("\n");

/** Earlier releases kept drafts and an outbox in other forms. Their words are shown, and not sent. */
function takeOver(old, isDraft) {
  const values = Array.isArray(old.fields) ? old.fields.map(([, value]) => value) : Object.values(old.fields ?? {});
  const texts = isDraft && !("typed" in old) ? values : [old.typed, old.words];
  const fields = texts.filter((text) => text?.trim()).map((text) => ["text", text]);
  const { session, reader, erasures = 0, entry, revision, doubtful, order = 0, label = "A draft" } = old;
  const shown = { state: "refused", label, fields, words: ["text"], cause: "It was entered before the journal was updated." };
  if (fields.length || !isDraft) put({ ...shown, name: randomKey(), session, reader, erasures, entry, revision, doubtful, order });
  forget(old);
}

for (const kind of ["draft", "outbox"]) for (const old of items(kind)) takeOver(old, kind === "draft");

// Whoever joins on this phone next gets nothing that someone else typed.
allRecords().filter(({ reader }) => reader && page.reader && reader !== page.reader).forEach(drop);
