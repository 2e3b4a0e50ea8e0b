// Single-key shortcuts. A control names its own with `data-key`; `?` lists them.

import { show } from "../dialogs.js";
import { copyOf, element } from "../dom.js";
import { TYPED } from "../sync/fields.js";
import { forget, items, keep } from "../sync/storage.js";

const help = document.getElementById("keys-dialog");
const switchedOff = () => items("switch").find((item) => item.name === "no-shortcuts");

const usable = () =>
  [...document.querySelectorAll("[data-key]")].filter((control) => control.offsetParent);
const does = (control) =>
  control.dataset.does ?? control.getAttribute("aria-label") ?? (control.labels?.[0] ?? control).innerText;

function listKeys() {
  const keys = [["/", "Type an entry"], ...usable().map((control) => [control.dataset.key, does(control)])];
  const dialog = copyOf(help);
  dialog.querySelector("dl").append(...keys.flatMap(([key, text]) => [element("dt", {}, key), element("dd", {}, text)]));
  const use = dialog.querySelector("input");
  use.checked = !switchedOff();
  use.addEventListener("change", () => {
    if (use.checked) forget(switchedOff());
    else keep("switch", "no-shortcuts", { session: "" });
  });
  show(dialog);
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
  if (document.querySelector("dialog[open], #pause:not([hidden])")) return;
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

if (help) document.addEventListener("keydown", onKey);
