// What every page has: its menu, notices and hints to dismiss, and choices that apply at once.

import { on } from "./dom.js";
import { find, keep } from "./sync/storage.js";

const menu = document.querySelector("details.menu");
const dismissedHints = () => find("switch", "hints")?.hints ?? [];

function hideDismissedHints() {
  const hints = document.querySelectorAll("[data-hint]");
  const dismissed = hints.length ? dismissedHints() : [];
  for (const hint of hints) hint.hidden = dismissed.includes(hint.dataset.hint);
}

on("click", ({ target }) => {
  if (menu?.open && !menu.contains(target)) menu.open = false;
  if (!target.matches("[data-dismiss]")) return;
  const { hint } = target.parentElement.dataset;
  if (!hint) return target.parentElement.remove();
  keep("switch", "hints", { hints: [...dismissedHints(), hint] });
  hideDismissedHints();
});
on("keydown", ({ key }) => key === "Escape" && menu && (menu.open = false));
on("redrawn", hideDismissedHints);
on("saved", ({ detail }) => {
  const [announcer, line] = ["announcer", `e${detail.entry}`].map((id) => document.getElementById(id));
  if (announcer && line) announcer.textContent = `Saved: ${line.dataset.about}`;
});
hideDismissedHints();

// A button marked `data-on-change` presses itself when a choice in its form is made by pointer or
// touch. With a keyboard every arrow key is a change, so there the button is left to the user.
let byKeyboard = false;
on("keydown", () => (byKeyboard = true));
on("pointerdown", () => (byKeyboard = false));
on("change", ({ target }) => byKeyboard || target.form?.querySelector("[data-on-change]")?.click());
