// Single-key shortcuts. A control names its own with `data-key` and `data-does`; `?` lists them.

import { TYPED } from "./drafts.js";
import { forget, items, keep } from "./storage.js";

const help = document.getElementById("keys");
const switchedOff = () => items("switch").find((item) => item.name === "no-shortcuts");

const usable = () =>
  [...document.querySelectorAll("[data-key]")].filter((control) => control.offsetParent);

function listKeys() {
  const keys = usable().map(({ dataset }) => [dataset.key, dataset.does]);
  const cell = (tag, textContent) => Object.assign(document.createElement(tag), { textContent });
  const rows = [["/", "Type an entry in the quick line"], ...keys].flatMap(([key, does]) => [
    cell("dt", key),
    cell("dd", does),
  ]);
  help.querySelector("dl").replaceChildren(...rows);
  help.querySelector("input").checked = !switchedOff();
  help.showModal();
}

function startLine() {
  const line = document.getElementById("line");
  line.focus();
  line.value ||= "/";
  line.dispatchEvent(new Event("input", { bubbles: true }));
}

function onKey(event) {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
  if (document.querySelector("dialog[open], #story[hidden]")) return;
  if (target.matches(TYPED)) return key === "Escape" && target.blur();
  if (switchedOff() && key !== "?") return;
  const control = usable().find((each) => each.dataset.key === key);
  if (key === "?") listKeys();
  else if (key === "/") startLine();
  else if (!control) return;
  else if (control.matches(TYPED)) control.focus();
  else control.click();
  event.preventDefault();
}

if (help) {
  document.addEventListener("keydown", onKey);
  help.querySelector("input").addEventListener("change", ({ target }) => {
    if (target.checked) forget(switchedOff());
    else keep("switch", "no-shortcuts", { session: "" });
  });
}
