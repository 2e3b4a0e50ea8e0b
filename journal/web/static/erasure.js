// An erasure reaches the browser's drafts and outbox at its next contact with the server.

import { ask, forget, items } from "./storage.js";

export async function purge() {
  const sessions = new Set(items().map((item) => item.session).filter(Boolean));
  if (!sessions.size) return;
  const response = await ask("/erased", { body: [...sessions].map((uid) => ["session", uid]) });
  // A phone that was removed is told nothing, so it keeps nothing of the session's entries.
  if (response.status === 403) return items().filter((item) => item.entry).forEach(forget);
  if (!response.ok) return;
  const erased = await response.json();
  for (const item of items()) {
    const entries = erased[item.session];
    if (entries === null || Number(item.revision) < entries?.[item.entry]) forget(item);
  }
}

// The words may also stand in a draft of something else, such as the quick line.
document.addEventListener("submit", ({ target }) => {
  if (!target.matches(".erase")) return;
  for (const { textContent } of target.querySelectorAll(".words")) {
    const words = JSON.stringify(textContent.toLowerCase()).slice(1, -1);
    const holdsThem = (item) => JSON.stringify([item.fields, item.words]).toLowerCase().includes(words);
    items("draft").filter(holdsThem).forEach(forget);
  }
});
