// The Story's editor. Whatever has `data-edit` opens it below its paragraph, with the words as they
// were typed, so that neither tidying nor pasted markup is stored. See `edits` in web/story_page.py.

import { copyOf, nameOf, on } from "../dom.js";
import { hasLooseWords } from "../play/box.js";
import { ready } from "../sync/erasure.js";
import { flush, queue } from "../sync/queue.js";
import { draft, dropDraft, put, waiting } from "../sync/records.js";
import { ask } from "../sync/server.js";

const DRAFT = "editor";

const book = () => document.getElementById("book");
const given = (name) => JSON.parse(document.getElementById("edits").dataset[name]);

/** The editor that is open: its `element` and `box`, the `place` that opened it, and its `target`. */
let open;
/** The name of what a tool has just moved. The editor follows it to where it is redrawn. */
let following;

function targetOf(name, fields = []) {
  const target = given("edits")[name];
  const unsent = waiting().findLast(({ place }) => place === name && name !== "line")?.fields.at(-1)[1];
  return target && { field: "text", tools: [], ...target, name, fields, was: unsent ?? target.was ?? "" };
}

function asRecord({ url, fields, field, name, was, entry, revision }, text) {
  const all = [...fields, [`was:${field}`, was], [field, text]];
  return { url, fields: all, words: [field], isShared: true, place: name, entry, revision, label: "Words" };
}

function edit(place, target = targetOf(place.dataset.edit), { focus = true } = {}) {
  close();
  const element = copyOf(document.getElementById("editor"));
  const box = Object.assign(element.querySelector("textarea"), { placeholder: target.asks, ariaLabel: target.asks });
  box.value = target.was || (target.start ?? "");
  box.enterKeyHint = target.isLong ? "enter" : place.dataset.gap ? "next" : "done";
  element.firstElementChild.textContent = target.about;
  offerTools(element, target);
  (place.closest(".head, .passage, article, header, p, nav") ?? place).after(element);
  place.classList.add("selected");
  element.parentElement.classList.toggle("rewriting", "start" in target);
  open = { element, box, place, target, untouched: box.value.trim() };
  grow();
  if (focus) box.focus({ preventScroll: true });
  reveal();
  if (target.offers) showOffers(open);
}

/** Scroll the editor clear of the notices, whose height varies. */
function reveal() {
  document.documentElement.style.setProperty("--dock", `${document.getElementById("dock").offsetHeight}px`);
  open.element.scrollIntoView({ block: "nearest" });
}

function offerTools(element, { tools, entry, url }) {
  for (const tool of element.querySelectorAll("[data-for]")) tool.hidden = ![...tools, entry && "entry"].includes(tool.dataset.for);
  for (const link of element.querySelectorAll("[data-opens]")) link.href = link.dataset.opens ? `${link.dataset.opens}?entry=${entry}` : url;
  element.querySelector("select").append(...given("places").map(([last, title]) => new Option(title, last)));
}

/** Save what was typed, and show it at once. The story is drawn anew when no editor is open. */
function close() {
  if (!open) return;
  const { element, box, place, target, untouched } = open;
  const text = box.value.trim();
  open = undefined;
  place.classList.remove("selected");
  element.parentElement.classList.remove("rewriting");
  if (text === untouched) element.remove();
  else {
    queue(asRecord(target, text));
    showAsTyped(element, target.entry && place.matches("a") ? place : undefined, text);
  }
  dropDraft(DRAFT);
}

function showAsTyped(editor, place, text) {
  const shown = place ?? document.createElement("p");
  Object.assign(shown, { className: "as-typed", textContent: text || "…" });
  editor.replaceWith(...(place ? [] : [shown]));
}

function grow() {
  const { box } = open;
  box.style.height = "0";
  box.style.height = `${box.scrollHeight + box.offsetHeight - box.clientHeight}px`;
}

/** The cards of earlier evenings that these words could be. */
async function showOffers({ element, target }) {
  const response = await ask(target.offers).catch(() => {});
  if (response?.ok) element.querySelector(".offered").innerHTML = response.text.trim();
}

function takeOffer({ name, value, textContent }) {
  const { element, box, place, target, untouched } = open;
  box.value = untouched;
  close();
  showAsTyped(element, place, textContent);
  queue({ url: target.url, entry: target.entry, revision: target.revision, fields: [[name, value]], label: "A card" });
  goOn(place);
}

/** From an empty line to the next of its sort, so that a paper pile is typed from card to card. */
function goOn(place) {
  const gaps = [...book().querySelectorAll(`[data-gap="${place.dataset.gap}"]`)];
  const next = gaps.slice(gaps.indexOf(place) + 1).find((gap) => gap.matches(".gap"));
  if (next) return edit(next);
  close();
  place.focus({ preventScroll: true });
}

function useTool(tool) {
  const { entry, name } = open.target;
  const fields = tool.name ? [[tool.name, tool.value]] : [];
  close();
  following = tool.name ? name : undefined;
  queue({ url: tool.dataset.post, fields: [["entry", entry], ...fields], label: nameOf(tool) });
}

const DOES = {
  done: () => (open.place.focus({ preventScroll: true }), close()),
  add: () => edit(open.place, targetOf("line", [["after", open.target.entry]])),
  more(button) {
    button.ariaExpanded = String(!open.element.querySelector(".rest").toggleAttribute("hidden"));
    reveal();
  },
};

/** A link out of the story waits for what was typed, so that the next page has it. */
async function leave(event, link) {
  close();
  if (!waiting().length) return;
  event.preventDefault();
  await flush();
  location.assign(link.href);
}

on("click", (event) => {
  const { target } = event;
  const [button, place, link] = ["button", "[data-edit]", "a[href]"].map((selector) => target.closest(selector));
  following = undefined;
  if (target.closest(".offered") && button) takeOffer(button);
  else if (button?.dataset.post) useTool(button);
  else if (button?.dataset.does) DOES[button.dataset.does](button);
  else if (button?.id === "fill") edit(book().querySelector(".gap[data-gap=card]") ?? book().querySelector(".gap"));
  else if (place && !target.closest("details")) {
    event.preventDefault();
    edit(place.matches(".summary") ? book().querySelector("a[data-edit=summary]") : place);
  } else if (link) leave(event, link);
  else if (!target.closest(".editor")) close();
});

on("change", ({ target }) => target.dataset.post && target.value && useTool(target));

on("input", ({ target }) => {
  if (target !== open?.box) return;
  put({ ...asRecord(open.target, target.value), name: DRAFT, state: "draft" });
  grow();
});

on("keydown", (event) => {
  if (!open?.element.contains(event.target)) return;
  const isEnter = event.key === "Enter" && event.target === open.box;
  const saves = isEnter && (open.target.isLong ? event.ctrlKey || event.metaKey : !event.shiftKey);
  if (!saves && event.key !== "Escape") return;
  event.preventDefault();
  if (saves && open.place.dataset.gap) goOn(open.place);
  else DOES.done();
});

on("redrawn", ({ detail }) => {
  const place = detail.own && following && !open && !waiting().length && book().querySelector(`[data-edit="${following}"]`);
  if (place) edit(place, undefined, { focus: false });
});

await ready;
// A page that was closed in mid-sentence left a draft.
if (draft(DRAFT) && !draft(DRAFT).doubtful && !open) {
  queue(draft(DRAFT));
  dropDraft(DRAFT);
}
document.getElementById("loose-words").hidden = !hasLooseWords();
