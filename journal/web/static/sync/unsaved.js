// What has not reached the disk, on one line, and a dialog for what can be done about each.

import { retype } from "../play/box.js";
import { show } from "../dialogs.js";
import { button, element, notify } from "../dom.js";
import { addressed, discard, unsaved, waiting } from "./outbox.js";
import { ask, server } from "./server.js";
import { forget, items, keep, page, thisSession } from "./storage.js";

const RELEASED_DIALOGS = ["scene", "say", "challenge", "reflective"];
const AWAY = "Kept here while the journal is not answering.";
const SLOW_MS = 500;

const place = document.getElementById("unsaved");
const pendingText = new Text();
const pending = element("p", { className: "pending" }, element("span", {}, pendingText), element("small", {}, "Saving…"));
let shown = "";
let slowing;

/** The whole table sees this line. */
const gist = ({ typed, label, isPrivate }) => (!isPrivate && typed) || label;

export function showUnsaved() {
  if (!place) return;
  const all = unsaved();
  const last = all.filter((item) => item.refused).at(-1) ?? all.at(-1);
  const cause = last && (last.cause ?? all.find((item) => item.cause)?.cause ?? (server.isAway ? AWAY : ""));
  const now = [all.length, last?.name, cause].join();
  if (now === shown) return;
  shown = now;
  place.inert = !last;
  showPending(cause ? undefined : last);
  const line = cause ? stuck(all, last, cause) : pending;
  if (!line.isConnected) place.replaceChildren(line);
  if (document.getElementById("box")) offerUndo(last, cause && waiting().at(-1));
}

/** Between saves the line stays in place, empty and unseen: see play.css. */
function showPending(item) {
  pendingText.data = item ? gist(item) : "";
  clearTimeout(slowing);
  if (item) slowing = setTimeout(() => pending.classList.add("slow"), SLOW_MS);
  else pending.classList.remove("slow");
}

/** Undo takes back what waits, too, and then names that. Its title is the server's word. */
function offerUndo(isUnsaved, held) {
  const undo = document.getElementById("undo");
  undo.disabled = !isUnsaved && !undo.value;
  const name = held ? `Undo ${held.label}` : undo.title;
  if (undo.getAttribute("aria-label") === name) return;
  undo.setAttribute("aria-label", name);
  undo.querySelector("span").textContent = name;
}

function stuck(all, last, cause) {
  // An entry and its words are one thing.
  const { length } = all.filter(({ after }) => !all.some(({ name }) => name === after));
  const heading = element("b", {}, length > 1 ? `${length} not saved` : "Not saved");
  const what = element("span", {}, heading, ` · ${gist(last)}`);
  const text = element("p", { role: "alert" }, what, element("small", {}, cause));
  return element("div", { className: "stuck" }, text, button("Show", list));
}

function list() {
  const rows = unsaved().map((item) => {
    const about = element("p", {}, element("b", {}, item.label), item.cause ? `. ${item.cause}` : "");
    const typed = [item.typed, item.words].filter(Boolean).join("\n");
    const words = element("textarea", { readOnly: true, rows: 2, "aria-label": "What you typed" }, typed);
    const drop = button("Discard", () => {
      discard(item);
      if (unsaved().length) list();
      else dialog.close();
    });
    const remedies = element("div", { className: "row wrap" }, ...remedy(item, typed), drop);
    return element("li", { className: "stack" }, about, ...(typed ? [words] : []), remedies);
  });
  const dialog = document.getElementById("unsaved-dialog").content.firstElementChild.cloneNode(true);
  dialog.querySelector("ul").append(...rows);
  show(dialog);
}

function remedy(item, typed) {
  if (!item.refused) return [];
  const isForm = item.status && !item.after && (item.isForm || item.entry || item.url?.endsWith("/entries"));
  if (isForm) return [mendingForm(item)];
  if (!typed || !document.getElementById("box")) return [];
  const putBack = () => {
    document.querySelector("dialog[open]").close();
    discard(item);
    retype(typed, item);
  };
  return [button("Put it back in the box", putBack, { className: "primary" })];
}

/** Sent as a plain form, it comes back as a page with the cause and all that was entered. */
function mendingForm(item) {
  const { url, fields } = addressed(item);
  const inputs = fields.map(([name, value]) => element("input", { type: "hidden", name, value }));
  const open = element("button", { className: "primary" }, item.entry && item.status === 409 ? "See both versions" : "Mend it");
  const form = element("form", { method: "post", action: url }, ...inputs, open);
  form.addEventListener("submit", () => {
    const { session, entry, revision, typed } = item;
    if (entry) keep("draft", `entry-${entry}`, { session, entry, revision, fields: { text: typed } });
    forget(item);
  });
  return form;
}

/** A link would lead to the browser's error page, and from there not back. */
async function followIfThere(event) {
  const link = event.target.closest("a[href]:not([role], .add-words)");
  if (!link || !server.isAway || event.defaultPrevented) return;
  event.preventDefault();
  await ask(`${page.here}/pulse`, { seconds: 2 }).catch(() => {});
  if (!server.isAway) return location.assign(link.href);
  document.querySelector("dialog[open]")?.close();
  notify("The journal is not answering, so that page cannot open. You can go on here.");
}

/** Version 1.0 kept what was typed in a dialog as a draft, even after Cancel. */
function listReleasedDrafts() {
  const cause = "It was typed earlier, and never saved.";
  for (const draft of items("draft")) {
    if (draft.session !== thisSession || !RELEASED_DIALOGS.includes(draft.name)) continue;
    const typed = Object.values(draft.fields).join("\n");
    keep("outbox", draft.name, { session: thisSession, order: 0, fields: [], label: "A draft", typed, cause, refused: true });
    forget(draft);
  }
}

if (place) {
  listReleasedDrafts();
  document.addEventListener("outbox", showUnsaved);
  document.addEventListener("click", followIfThere, true);
}
