// The list of what has not reached the server, and what can be done about each.

import { find, forget, items, keep, thisSession } from "./storage.js";

const list = document.getElementById("unsaved");

function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function showUnsaved() {
  if (!list) return;
  const unsaved = items("outbox").filter((item) => item.session === thisSession);
  const mark = (item) => `${item.name} ${item.cause}`;
  for (const row of [...list.children]) {
    if (!unsaved.some((item) => mark(item) === row.dataset.mark)) row.remove();
  }
  for (const item of unsaved.sort((a, b) => a.order - b.order)) {
    if ([...list.children].some((row) => row.dataset.mark === mark(item))) continue;
    const row = element("li", { className: item.refused ? "refused" : "waiting" }, ...describe(item));
    row.dataset.mark = mark(item);
    list.append(row);
  }
}

function describe(item) {
  const cause = item.cause ?? "It will be sent as soon as the journal answers.";
  const heading = element("b", {}, "Not saved");
  const parts = [element("p", { role: "alert" }, heading, ` · ${item.label}. ${cause}`)];
  const typed = [item.typed, item.refused && item.words].filter(Boolean).join("\n");
  if (typed) {
    parts.push(element("textarea", { readOnly: true, rows: 1, ariaLabel: "What you typed" }, typed));
  }
  if (item.refused) parts.push(remedies(item));
  else if (!item.typed && item.url.endsWith("/entries")) parts.push(wordsBox(item));
  return parts;
}

function wordsBox({ name, words = "" }) {
  const box = element("input", { value: words, placeholder: "Its words", ariaLabel: "Its words" });
  box.addEventListener("input", () => {
    const item = find("outbox", name);
    if (item) keep("outbox", name, { ...item, words: box.value });
  });
  return box;
}

function remedies(item) {
  const discard = element("button", { type: "button" }, "Discard");
  discard.addEventListener("click", () => {
    forget(item);
    showUnsaved();
  });
  if (!item.entry) return element("div", { className: "row" }, discard);

  // Sent as a plain form, an edit comes back as a page with the cause and both versions.
  const fields = item.fields.map(([name, value]) => element("input", { type: "hidden", name, value }));
  const open = element("button", { className: "primary" }, item.status === 409 ? "See both versions" : "Mend it");
  const form = element("form", { method: "post", action: item.url, className: "row" }, ...fields, open, discard);
  form.addEventListener("submit", () => {
    const { session, entry, revision, typed } = item;
    keep("draft", `entry-${entry}`, { session, entry, revision, fields: { text: typed } });
    forget(item);
  });
  return form;
}
