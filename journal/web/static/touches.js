// Small helps that each drawing of a page gets.

import { find, keep } from "./sync/storage.js";

const menu = document.querySelector("details.menu");
const dismissedHints = () => find("switch", "hints")?.hints ?? [];

function hideDismissedHints() {
  const hints = document.querySelectorAll("[data-hint]");
  const dismissed = hints.length ? dismissedHints() : [];
  for (const hint of hints) hint.hidden = dismissed.includes(hint.dataset.hint);
}

document.addEventListener("click", ({ target }) => {
  if (menu?.open && !menu.contains(target)) menu.open = false;
  if (!target.matches("[data-dismiss]")) return;
  const { hint } = target.parentElement.dataset;
  if (!hint) return target.parentElement.remove();
  keep("switch", "hints", { hints: [...dismissedHints(), hint] });
  hideDismissedHints();
});
document.addEventListener("keydown", ({ key }) => key === "Escape" && menu && (menu.open = false));
document.addEventListener("redrawn", hideDismissedHints);
document.addEventListener("saved", ({ detail }) => {
  const [announcer, line] = ["announcer", `e${detail.entry}`].map((id) => document.getElementById(id));
  if (announcer && line) announcer.textContent = `Saved: ${line.dataset.about}`;
});
hideDismissedHints();
