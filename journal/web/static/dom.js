// Small helpers for elements and events.

/** Whatever is passed as a child stays text. */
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

export const isPaused = () => document.getElementById("pause")?.hidden === false;

export const delay = (ms) => new Promise((done) => setTimeout(done, ms));

/** Run something that can wait until what has just changed is on the screen. */
export const afterPaint = (run) => requestAnimationFrame(() => setTimeout(run));

export const announce = (name, detail) => document.dispatchEvent(new CustomEvent(name, { detail }));

export const on = (name, listener) => document.addEventListener(name, listener);

/** A new copy of what a template holds. */
export const copyOf = (template) => document.importNode(template.content.firstElementChild, true);

/** What a screen reader calls a control or a dialog. */
export const nameOf = (control) => control?.getAttribute("aria-label") ?? control?.textContent.replace(/\s+/g, " ").trim();
