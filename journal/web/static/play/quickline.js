// The notation in the text box: completions, and a preview of what Enter will do. The server works out both.

import { element, on } from "../dom.js";
import { isNotation } from "./box.js";
import { ask } from "../sync/server.js";
import { page } from "../sync/storage.js";

const line = document.getElementById("line");
const list = document.getElementById("completions");
const preview = document.getElementById("preview");

let completions = [];
let chosen = 0;
let hasChosen = false;
let timer;

function show(found = { completions: [], preview: "" }) {
  completions = found.completions;
  // A line that is still being chosen is not yet wrong.
  preview.innerHTML = completions.length && found.is_misread ? "" : found.preview;
  list.replaceChildren(...completions.map(option));
  list.hidden = !completions.length;
  line.ariaExpanded = String(!list.hidden);
  hasChosen = false;
  choose(0);
}

function option({ label, note }, index) {
  const item = element("li", { id: `completion-${index}`, role: "option" }, label, element("small", {}, note));
  item.addEventListener("pointerdown", (event) => event.preventDefault()); // keep the keyboard up
  item.addEventListener("click", () => accept(index));
  return item;
}

function choose(index) {
  chosen = (index + completions.length) % completions.length;
  for (const [n, item] of [...list.children].entries()) item.ariaSelected = String(n === chosen);
  if (completions.length) line.setAttribute("aria-activedescendant", `completion-${chosen}`);
  else line.removeAttribute("aria-activedescendant");
}

function accept(index) {
  line.value = completions[index].line;
  show();
  line.dispatchEvent(new Event("input", { bubbles: true }));
}

async function refresh() {
  const typed = line.value;
  if (!isNotation(typed)) return show();
  try {
    const response = await ask(`${page.here}/line/preview`, { body: { line: typed } });
    const found = response.ok ? response.data : undefined;
    if (line.value === typed) show(found);
  } catch {
    show(); // the line can still be sent, and will wait in the queue
  }
}

function onKey(event) {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!completions.length) return;
  if (step) {
    choose(chosen + step);
    hasChosen = true;
  } else if ((event.key === "Tab" && !event.shiftKey) || (event.key === "Enter" && hasChosen)) {
    accept(chosen);
  } else {
    return;
  }
  event.preventDefault();
}

if (line) {
  line.addEventListener("input", () => {
    clearTimeout(timer);
    completions = []; // they were for the line as it was
    timer = setTimeout(refresh, 60);
  });
  line.addEventListener("keydown", onKey);
  line.addEventListener("blur", () => line.value || show());
  on("box-sent", () => show());
}
