// Redrawing the parts of a page that the server marks with `data-region`.

import { isChanged, restore, TYPED } from "./drafts.js";
import { patch } from "./patch.js";
import { announce, page } from "./storage.js";
import { standInsOf } from "./unchanged.js";

/** Whether a part was left as it was because someone was using it. */
export let isBehind = false;

const FIELDS = "input, textarea, select, details";
const parser = document.createElement("template");
/** A lifted finger's click comes within this time, or not at all: a slip has none, for one. */
const CLICK_MS = 400;
let pressed = null;
let awaitedClick;
const release = () => (pressed = null);
document.addEventListener("pointerdown", ({ target }) => {
  clearTimeout(awaitedClick);
  pressed = target;
});
document.addEventListener("pointerup", () => (awaitedClick = setTimeout(release, CLICK_MS)));
for (const end of ["click", "pointercancel", "contextmenu", "keydown"]) document.addEventListener(end, release, true);

export const version = (pulse) => Number.parseInt(pulse, 10);

/**
 * After this device's own save, the choices go back to what the server suggests.
 * After anyone else's, or one of `onlyWords`, they stay as the user left them.
 */
export function redraw(html, { own, onlyWords }) {
  // A template is quicker to fill than a document is to make, but would drop a body's attributes.
  parser.innerHTML = html.replace("<body", "<div data-body");
  const drawn = parser.content;
  const now = drawn.querySelector("[data-body]")?.dataset ?? {};
  if (now.session !== page.session || version(now.pulse) < version(page.pulse)) return;
  const standIns = standInsOf(drawn);
  if (!standIns) return; // the next pulse brings the whole page
  page.pulse = now.pulse;
  if (page.off !== now.off) page.off = now.off;
  isBehind = false;
  const resets = own && !onlyWords;
  const focused = document.activeElement;
  for (const region of document.querySelectorAll("[data-region]")) {
    const fresh = drawn.getElementById(region.id);
    const resetsChoices = resets && region.querySelector(FIELDS);
    if (!fresh || (!resetsChoices && region.isEqualNode(fresh))) continue;
    if (!own && region.id === "notices") followNotices(region, fresh);
    else if (isInUse(region, own)) isBehind = true;
    else replace(region, fresh, resets);
  }
  for (const [standIn, part] of standIns) if (standIn.isConnected) standIn.replaceWith(part);
  announce("redrawing", { drawn });
  drawn.replaceChildren();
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
  const typing = [...region.querySelectorAll(`${TYPED}, [type=number]`)].some(
    (field) =>
      (isChanged(field) && field.offsetParent) || (!own && field === document.activeElement),
  );
  // What is replaced under a finger does not get its tap.
  return typing || region.querySelector("dialog[open], [data-in-use]") || region.contains(pressed);
}

function replace(region, fresh, resets) {
  if (!region.querySelector(FIELDS)) return patch(region, fresh);
  const choices = [...region.querySelectorAll("[type=radio], [type=checkbox]")];
  const chosen = choices.filter((choice) => !resets && choice.checked && stands(choice, fresh));
  const unfolded = [...region.querySelectorAll("details[id][open]")];
  const changed = [...region.querySelectorAll("input, textarea, select")].filter(
    (field) => field.checked !== field.defaultChecked || (!choices.includes(field) && isChanged(field)),
  );
  for (const form of new Set(changed.map((field) => field.form))) form?.reset();
  for (const choice of changed.filter((field) => !field.form)) choice.checked = choice.defaultChecked;
  const drawn = patch(region, fresh);
  for (const choice of chosen) twin(choice, drawn)?.click();
  for (const details of unfolded) twin(details, drawn)?.toggleAttribute("open", true);
  restore(drawn);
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
  const marks = old.id ? ["id"] : ["name", "value", "href"];
  const selector = marks
    .filter((mark) => old.hasAttribute(mark))
    .map((mark) => `[${mark}="${CSS.escape(old.getAttribute(mark))}"]`);
  if (!selector.length) return undefined;
  return [...root.querySelectorAll(old.localName + selector.join(""))].find((el) => el.offsetParent);
}
