// The browser's half of erasing. It drops what was typed for an erased entry. Only the user can
// tell whether other words from before the erasure hold the erased ones, so it asks. Until then
// they are `doubtful`: neither sent nor put back into their box.

import { show } from "../dialogs.js";
import { button, copyOf, element, isPaused, on } from "../dom.js";
import { allRecords, drop, put, records, wordsOf } from "./records.js";
import { ask } from "./server.js";
import { page } from "./storage.js";

const QUESTION = "Some words were erased for good. This was typed on this device before that, and is not saved.";

/** Whether there may have been an erasure that the records have not been checked against. */
let isDue = true;
on("away", () => (isDue = true));

export async function dropErased({ always = false } = {}) {
  const sessions = new Set(isDue || always ? allRecords().map(({ session }) => session).filter(Boolean) : []);
  if (sessions.size) {
    const { ok, data } = await ask(page.erased, { body: [...sessions].map((uid) => ["session", uid]) });
    if (!ok) return;
    for (const record of allRecords()) if (record.session in data) check(record, data[record.session]);
  }
  isDue = false;
}

/** `erased` has the revision at which each entry was erased, or is null if the whole session was. */
function check(record, erased) {
  if (erased === null || Number(record.revision) < erased[record.entry]) return drop(record);
  const erasures = Object.values(erased).reduce((sum, revision) => sum + revision, 0);
  if (record.erasures < erasures && wordsOf(record)) put({ ...record, erasures, doubtful: true });
}

/** A tap is kept, without its words. */
function eraseWords(record) {
  if (!record.isTap) return drop(record);
  put({ ...record, fields: record.fields.filter(([name]) => !record.words.includes(name)), doubtful: false });
}

/** Closing the dialog keeps the words. A Cut that closes it leaves the question open. */
async function askAbout(record, template) {
  if (isPaused()) await new Promise((go) => on("resumed", go));
  const dialog = copyOf(template);
  const words = element("textarea", { readOnly: true, rows: 3, "aria-label": "What you typed" }, wordsOf(record));
  const erase = button("Erase this too", () => dialog.close("erase"), { className: "danger" });
  const answers = element("div", { className: "row wrap" }, erase, button("Keep it", () => dialog.close()));
  dialog.querySelector("ul").append(element("li", { className: "stack" }, element("p", {}, QUESTION), words, answers));
  show(dialog);
  await new Promise((closed) => dialog.addEventListener("close", closed));
  if (dialog.returnValue === "erase") eraseWords(record);
  else if (!isPaused()) put({ ...record, doubtful: false });
}

async function askAboutDoubtful() {
  const template = document.getElementById("unsaved-dialog");
  const next = () => template && records().find(({ doubtful }) => doubtful);
  while (next()) await askAbout(next(), template);
}

/** Settles when drafts may be put back on the page. */
export const ready = dropErased().catch(() => {}).then(askAboutDoubtful);
