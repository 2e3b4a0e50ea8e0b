// What has not reached the disk, on one line, and a dialog for what can be done about each.

import { show } from "../dialogs.js";
import { announce, button, copyOf, element, notify, on } from "../dom.js";
import { ready } from "./erasure.js";
import { discard } from "./queue.js";
import { drop, notSaved, wordsOf } from "./records.js";
import { server } from "./server.js";

const AWAY = "Kept here while the journal is not answering.";
const SLOW_MS = 500;

const place = document.getElementById("unsaved") ?? element("div");
let shown = "";

/** The whole table sees this line. */
const gist = (record) => (record.isShared && !record.doubtful && wordsOf(record)) || record.label;

function showUnsaved() {
  const all = notSaved();
  const last = all.findLast(({ state }) => state === "refused") ?? all.at(-1);
  const cause = last && (last.cause ?? all.find((other) => other.cause)?.cause ?? (server.isAway ? AWAY : ""));
  const now = [all.length, last?.name, cause].join();
  if (now === shown) return;
  shown = now;
  place.replaceChildren(...(last ? [cause ? stuck(all, last, cause) : pending(last)] : []));
}

function pending(record) {
  const line = element("p", { className: "pending" }, element("span", {}, gist(record)), element("small", {}, "Saving…"));
  setTimeout(() => line.classList.add("slow"), SLOW_MS);
  return line;
}

function stuck(all, last, cause) {
  // An entry and its words are one thing.
  const { length } = all.filter(({ after }) => !all.some(({ name }) => name === after));
  const heading = element("b", {}, length > 1 ? `${length} not saved` : "Not saved");
  const text = element("p", { role: "alert" }, element("span", {}, heading, ` · ${gist(last)}`), element("small", {}, cause));
  return element("div", { className: "stuck" }, text, ...(document.getElementById("unsaved-dialog") ? [button("Show", list)] : []));
}

function list() {
  const dialog = copyOf(document.getElementById("unsaved-dialog"));
  for (const record of notSaved()) {
    const about = element("p", {}, element("b", {}, record.label), record.cause ? `. ${record.cause}` : "");
    const words = element("textarea", { readOnly: true, rows: 2, hidden: !wordsOf(record), "aria-label": "What you typed" }, wordsOf(record));
    const discardIt = button("Discard", () => {
      discard(record);
      if (notSaved().length) list();
      else dialog.close();
    });
    const actions = element("div", { className: "row wrap" }, remedy(record, dialog) ?? "", discardIt);
    dialog.querySelector("ul").append(element("li", { className: "stack" }, about, words, actions));
  }
  show(dialog);
}

function remedy(record, dialog) {
  if (record.state !== "refused" || !wordsOf(record)) return undefined;
  if (record.hasForm && record.status && !server.isAway) return mendingForm(record);
  if (!document.getElementById("box")) return undefined;
  const putBack = () => {
    dialog.close();
    discard(record);
    announce("put-back", record);
  };
  return button("Put it back in the box", putBack, { className: "primary" });
}

/** Sent as a plain form, it comes back as a page with the cause and all that was entered. */
function mendingForm(record) {
  const inputs = [["key", record.name], ...record.fields].map(([name, value]) => element("input", { type: "hidden", name, value }));
  const mend = element("button", { className: "primary", onclick: () => drop(record) }, "Mend it");
  return element("form", { method: "post", action: record.url }, ...inputs, mend);
}

/** A link would lead to the browser's error page, and from there not back. */
async function followIfThere(event) {
  const link = event.target.closest("#story a[href]:not([role], .add-words)");
  if (!link || !server.isAway || event.defaultPrevented) return;
  event.preventDefault();
  const isThere = await fetch(link.href, { method: "HEAD", signal: AbortSignal.timeout(2000) }).catch(() => false);
  if (isThere) return location.assign(link.href);
  document.querySelector("dialog[open]")?.close();
  notify("The journal is not answering, so that page cannot open. You can go on here.");
}

if (!place.isConnected) document.querySelector("main.page")?.prepend(place);
on("unsaved", showUnsaved);
on("progress", ({ detail }) => place.querySelector(".pending small")?.replaceChildren(detail));
document.addEventListener("click", followIfThere, true);
ready.then(() => announce("unsaved"));
