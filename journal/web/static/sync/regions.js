// Redrawing the parts of a page that the server marks with `data-region`.

import { announce, on } from "../dom.js";
import { CHOICES, isChanged, TYPED } from "./fields.js";
import { patch } from "./patch.js";
import { ask } from "./server.js";
import { page } from "./storage.js";

/** Whether a part was left as it was because someone was using it. */
export let isBehind = false;

/** A lifted finger's click comes within this time, or not at all. */
const CLICK_MS = 400;
let pressed = null;
let awaitedClick;
const release = () => (pressed = null);
on("pointerdown", ({ target }) => {
  clearTimeout(awaitedClick);
  pressed = target;
});
on("pointerup", () => (awaitedClick = setTimeout(release, CLICK_MS)));
for (const end of ["click", "pointercancel", "contextmenu", "keydown"]) document.addEventListener(end, release, true);

export const version = (pulse) => Number.parseInt(pulse, 10);

/** Fetch this page again, and redraw it. */
export async function catchUp(options) {
  const address = page.session && document.getElementById("pause")?.dataset.address;
  const response = address && (await ask(address));
  if (response?.ok) redraw(response.text, options);
}

/** `own`: it follows this device's save. `resets`: the choices go back to what the server suggests. */
export function redraw(html, { own = false, resets = own } = {}) {
  const drawn = new DOMParser().parseFromString(html, "text/html");
  const now = drawn.body.dataset;
  if (now.session !== page.session || version(now.pulse) < version(page.pulse)) return;
  page.pulse = now.pulse;
  if (page.off !== now.off) page.off = now.off;
  isBehind = false;
  const focused = document.activeElement;
  announce("redrawing", { drawn, own });
  for (const region of document.querySelectorAll("[data-region]")) {
    const fresh = drawn.getElementById(region.id);
    if (!fresh || (!resets && region.isEqualNode(fresh))) continue;
    if (!own && region.id === "notices") followNotices(region, fresh);
    else if (isInUse(region, own)) isBehind = true;
    else replace(region, fresh, resets);
  }
  refocus(focused);
  announce("redrawn", { own });
}

/** A device's own notices outlast what others do. One with `data-for-now` goes with its cause. */
function followNotices(notices, fresh) {
  const [shown, due] = [notices, fresh].map((each) => [...each.querySelectorAll("[data-for-now]")]);
  const notIn = (others) => ({ id }) => !others.some((other) => other.id === id);
  for (const notice of shown.filter(notIn(due))) notice.remove();
  notices.prepend(...due.filter(notIn(shown)));
}

function isInUse(region, own) {
  const isTypedIn = (field) => (isChanged(field) && field.offsetParent) || (!own && field === document.activeElement);
  const typing = [...region.querySelectorAll(`${TYPED}, [type=number]`)].some(isTypedIn);
  // What is replaced under a finger does not get its tap.
  return typing || region.querySelector("dialog[open], [data-in-use]") || region.contains(pressed);
}

function replace(region, fresh, resets) {
  const choices = [...region.querySelectorAll(CHOICES)];
  const chosen = choices.filter((choice) => !resets && choice.checked && stands(choice, fresh));
  const unfolded = [...region.querySelectorAll("details[id][open]")];
  for (const form of region.querySelectorAll("form")) form.reset();
  for (const choice of choices.filter(isChanged)) choice.checked = choice.defaultChecked;
  const drawn = patch(region, fresh);
  for (const choice of chosen.map((old) => twin(old, drawn))) if (!choice?.checked) choice?.click();
  for (const details of unfolded) twin(details, drawn)?.toggleAttribute("open", true);
}

/** What the user chose outlasts others' entries. So does who is about to play, while they have a turn left. */
function stands({ name, value, dataset, defaultChecked }, fresh) {
  if (!dataset.left) return !defaultChecked;
  return [...fresh.querySelectorAll("[data-left]")].some((each) => each.name === name && each.value === value);
}

/** If a redraw has replaced what had the focus, its twin takes it. */
export function refocus(old) {
  if (!old.isConnected) twin(old, document)?.focus({ preventScroll: true });
}

/** The redrawn element that stands where an old one did. */
function twin(old, root) {
  const marks = (old.id ? ["id"] : ["name", "value", "href"]).filter((mark) => old.hasAttribute(mark));
  const selector = marks.map((mark) => `[${mark}="${CSS.escape(old.getAttribute(mark))}"]`).join("");
  return selector ? [...root.querySelectorAll(old.localName + selector)].find((each) => each.offsetParent) : undefined;
}
