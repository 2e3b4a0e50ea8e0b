// Showing a dialog, and closing it.

import { announce, on } from "./dom.js";
import { isChanged, TYPED } from "./sync/fields.js";
import { refocus } from "./sync/regions.js";

/** Show a dialog in place of any other, and remove it when it closes. */
export function show(dialog) {
  for (const other of document.querySelectorAll("dialog[open]")) other.close();
  const opener = document.activeElement;
  document.getElementById("story").append(dialog);
  dialog.addEventListener("close", () => {
    dialog.remove();
    if (document.activeElement === document.body) refocus(opener);
  });
  announce("dialog-shown", dialog);
  dialog.showModal();
  // Not on a choice, which the key that opened the dialog might press.
  (dialog.querySelector("[autofocus]") ?? dialog.querySelector("h2")).focus();
}

on("click", (event) => {
  const { target } = event;
  const dialog = target.closest("dialog");
  if (target.closest("[data-close]")) {
    event.preventDefault();
    dialog.close();
  } else if (target === dialog && event.clientY < dialog.getBoundingClientRect().top) {
    // With words in it, such a touch is more likely meant to put the keyboard away.
    if (![...dialog.querySelectorAll(TYPED)].some(isChanged)) dialog.close();
  }
});

on("keydown", (event) => {
  if (event.key !== " " || !event.target.matches("a[role=button]")) return;
  event.preventDefault();
  event.target.click();
});
