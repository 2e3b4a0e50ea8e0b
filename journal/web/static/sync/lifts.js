// A button that saves acts as the finger lifts. The browser's own click comes later, after mouse
// events and a layout that nobody sees. Any touch that may be more than a tap is left to the browser.

const SAVES = "[data-in-place] .tap";
/** Shorter than any phone's long press. */
const HELD_MS = 300;
/** A touch this soon after a scroll may only be meant to stop it. */
const STILL_MS = 150;

/** When the one finger came down, for as long as it can only be a tap. */
let downAt = -Infinity;
let scrolledAt = -Infinity;

function onTouch({ touches, timeStamp }) {
  downAt = touches.length === 1 && timeStamp - scrolledAt > STILL_MS ? timeStamp : -Infinity;
}

function onLift(event) {
  const { target, timeStamp, cancelable, changedTouches } = event;
  const button = target.closest?.(SAVES);
  if (!button || !cancelable || timeStamp - downAt > HELD_MS) return;
  // Only the browser's own tap ends a word that the keyboard is composing, and puts it away.
  if (document.activeElement.matches(":read-write")) return;
  // A Cut or a dialog may have come under the finger.
  const { clientX, clientY } = changedTouches[0];
  if (button.disabled || !button.contains(document.elementFromPoint(clientX, clientY))) return;

  event.preventDefault();
  requestAnimationFrame(() => {}); // asked for now, the frame is due by the time that the tap is stored
  const click = new MouseEvent("click", { bubbles: true, cancelable: true, detail: 1, clientX, clientY });
  // slips.js goes by when the finger lifted, not by when a busy phone got round to it.
  Object.defineProperty(click, "timeStamp", { value: timeStamp, configurable: true });
  button.dispatchEvent(click);
}

document.addEventListener("touchstart", onTouch, { passive: true });
document.addEventListener("touchmove", () => (downAt = -Infinity), { passive: true });
document.addEventListener("scroll", ({ timeStamp }) => ([downAt, scrolledAt] = [-Infinity, timeStamp]), true);
document.addEventListener("touchend", onLift);
