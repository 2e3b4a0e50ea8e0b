// Small helps that each drawing of a page gets.

import { TYPED } from "./drafts.js";
import { ask, find, keep, thisSession } from "./storage.js";

const dismissedHints = () => find("switch", "hints")?.hints ?? [];

function hideDismissedHints() {
  const dismissed = dismissedHints();
  for (const hint of document.querySelectorAll("[data-hint]")) {
    hint.hidden = dismissed.includes(hint.dataset.hint);
  }
}

/** `data-when="giver=2"` shows a choice only while its form says so. */
function showWhatApplies() {
  for (const label of document.querySelectorAll("[data-when]")) {
    const [name, value] = label.dataset.when.split("=");
    const choice = label.querySelector("input");
    label.hidden = choice.form.elements[name].value !== value;
    if (label.hidden && choice.checked) choice.form.elements[choice.name][0].checked = true;
  }
}

function fetchParts() {
  for (const part of document.querySelectorAll("[data-fetch]")) {
    const url = part.dataset.fetch;
    delete part.dataset.fetch;
    ask(url)
      .then(async (response) => (part.innerHTML = response.ok ? await response.text() : ""))
      .catch(() => {}); // they are only suggestions
  }
}

/** With a keyboard at hand the words can follow at once. On a phone it would cover the board. */
function afterOwnSave() {
  const summary = document.querySelector("#last .summary");
  document.getElementById("announcer").textContent = summary?.textContent ?? "";
  const isFree = !document.activeElement.matches(TYPED) && !document.querySelector("dialog[open]");
  if (isFree && matchMedia("(pointer: fine)").matches) {
    document.getElementById("words-text")?.focus({ preventScroll: true });
  }
}

function touchUp() {
  hideDismissedHints();
  showWhatApplies();
  fetchParts();
}

document.addEventListener("click", ({ target }) => {
  if (!target.matches("[data-dismiss]")) return;
  const { hint } = target.parentElement.dataset;
  if (!hint) return target.parentElement.remove();
  keep("switch", "hints", { session: thisSession, hints: [...dismissedHints(), hint] });
  hideDismissedHints();
});
document.addEventListener("change", showWhatApplies);
document.addEventListener("redrawn", ({ detail }) => {
  touchUp();
  if (detail.own) afterOwnSave();
});
touchUp();
