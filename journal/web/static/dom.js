// Making elements. Whatever is passed as a child stays text.

export function element(tag, properties = {}, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(properties)) {
    if (name === "role" || name.includes("-")) made.setAttribute(name, value);
    else made[name] = value;
  }
  made.append(...children);
  return made;
}

export const button = (label, onclick, properties) =>
  element("button", { type: "button", onclick, ...properties }, label);

/** A notice like the server's, in place of any others. */
export function notify(text) {
  const dismiss = button("×", null, { className: "dismiss", "data-dismiss": "", "aria-label": "Dismiss" });
  const notice = element("div", { className: "notice", role: "status" }, element("p", {}, text), dismiss);
  document.getElementById("notices").replaceChildren(notice);
}

const finePointer = matchMedia("(pointer: fine)");

/** With a keyboard at hand, words can follow a tap at once. On a phone it would cover the board. */
export const hasKeyboard = () => finePointer.matches;

/** Most answers to a tap come within this time. What they would redraw waits that long for them. */
export const ANSWER_MS = 150;

export const delay = (ms) => new Promise((done) => setTimeout(done, ms));

export const next = (event) => new Promise((done) => addEventListener(event, done, { once: true }));

let painting;

/** Settles a moment after the next frame is painted: time for what nobody is waiting to see. */
export function afterPaint() {
  painting ??= new Promise((done) =>
    requestAnimationFrame(() => {
      painting = undefined;
      setTimeout(done, 20);
    }),
  );
  return painting;
}
