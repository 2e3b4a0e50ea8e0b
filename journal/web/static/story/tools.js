// The tools for the line that was touched last, the dialogs, and the links into the story.

import { show } from "../dialogs.js";
import { notify } from "../dom.js";
import { restoreDrafts } from "../sync/drafts.js";
import { flush } from "../sync/queue.js";
import { isPaused } from "../sync/pause.js";
import { ask } from "../sync/server.js";
import { addLine, address, finish, type } from "./typing.js";

const bar = document.getElementById("tools-bar");
const form = document.getElementById("tools");
const title = document.getElementById("tools-title");

/** Whether a tool acted last, so the page goes where its line went. Focus cannot tell: Safari gives buttons none. */
let follows = false;

const selected = () => form.dataset.entry;

/** Where an entry stands in the story: its faint place, its passage, or its words. */
function placeOf(entry) {
  const ways = [
    `:is(.blank, .omitted, .held)[data-entry="${entry}"]`,
    `.body [data-entries~="${entry}"]`,
    `[data-entries~="${entry}"]`,
    `[data-words^="${entry} "]`,
    `[data-entry="${entry}"]`,
  ];
  return ways.map((way) => document.querySelector(`#book ${way}`)).find(Boolean);
}

function select(entry, place = entry && placeOf(entry)) {
  const line = place && document.getElementById(`line-${entry}`)?.dataset;
  for (const marked of document.querySelectorAll("#book .selected")) marked.classList.remove("selected");
  bar.hidden = !line;
  form.dataset.entry = form.elements.entry.value = line ? entry : "";
  if (!line) return;
  place.classList.add("selected");
  title.textContent = line.headline;
  for (const tool of bar.querySelectorAll("[data-for]")) tool.hidden = !line.can.split(" ").includes(tool.dataset.for);
}

async function openDialog(url) {
  await flush();
  const response = await ask(url).catch(() => {});
  if (!response?.ok) return notify(response ? response.data.message : "The journal is not answering.");
  const dialog = new DOMParser().parseFromString(response.text, "text/html").querySelector("main dialog");
  if (!dialog || isPaused()) return;
  show(dialog);
  restoreDrafts(dialog);
}

const TOOLS = {
  close: () => select(),
  add: () => addLine(selected(), placeOf(selected())),
  move: () => show(document.querySelector("#lines dialog").cloneNode(true)),
  kind: () => openDialog(`${address("kind")}?entry=${selected()}`),
  open: () => location.assign(document.getElementById(`line-${selected()}`).dataset.address),
};

/** To a place that is thin: into its box if it has one. */
function goTo(name) {
  const found = placeOf(name) ?? document.querySelector(`#book button[data-words="${name}"]`);
  if (!found) return;
  found.scrollIntoView({ block: "center" });
  const words = found.matches("button") ? found : found.matches(".blank") && found.querySelector("button");
  if (words) type(words);
  else (found.closest("section")?.querySelector("[data-opens-dialog]") ?? found).focus({ preventScroll: true });
}

document.addEventListener("click", (event) => {
  const { target } = event;
  const link = target.closest("a[data-opens-dialog]");
  const tool = target.closest("#tools-bar [data-does]");
  const passage = target.closest("#book [data-entries]");
  follows = target.closest("button")?.form === form;
  if (link) {
    event.preventDefault();
    openDialog(link.href);
  } else if (tool) {
    if (tool.dataset.does !== "add") finish();
    TOOLS[tool.dataset.does]();
  } else if (target.closest("[data-goes]")) {
    goTo(target.closest("[data-goes]").dataset.goes);
  } else if (target.closest("#book") && !target.closest("[data-words], .tool, .in-place, a")) {
    select(passage?.dataset.entries.split(" ")[0], passage);
  }
});
document.addEventListener("touched", ({ detail: { entry, within } }) =>
  select(entry, within.closest("[data-entries], .blank, .held") ?? within.parentElement),
);
document.addEventListener("left", () => (bar.hidden ? document.querySelector(".writing h1") : title).focus({ preventScroll: true }));
document.addEventListener("redrawn", ({ detail }) => {
  if (!selected() || document.querySelector("[data-in-use]")) return;
  select(selected());
  if (detail.own && follows) placeOf(selected())?.scrollIntoView({ block: "nearest" });
});

const [, wanted] = location.hash.match(/^#line-([0-9]+)$/) ?? [];
if (wanted) {
  select(wanted);
  placeOf(wanted)?.scrollIntoView({ block: "center" });
}
