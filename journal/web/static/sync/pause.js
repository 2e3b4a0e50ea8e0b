// Cut. The story is hidden at once, whether or not the server can be reached.
// The page says what a pause means for it: see `InAPause` in web/pausing.py.

import { announce, isPaused } from "../dom.js";
import { ask } from "./server.js";
import { find, forget, keep, randomKey } from "./storage.js";
import { handle } from "./submit.js";

const PATIENCE_MS = 1500;

const screen = document.getElementById("pause");
export const watched = screen?.dataset ?? {};

const read = (written = "") =>
  written
    .split(" ")
    .filter(Boolean)
    .map((pause) => ({ number: pause.split(":")[0], token: pause.split(":")[1] }));

const drawnWith = read(watched.pauses);
const isOwn = ({ number }) => watched.mode !== "untitled" && ["0", number].includes(watched.number);
const isNew = ({ token }) => !drawnWith.some((pause) => pause.token === token);

let pauses = drawnWith;
/** The pauses that were ended here, until the server has heard it. */
let ended = [];
let telling = Promise.resolve();

/** A Cut that the server has not heard yet. It is stored, so that a reload does not lose it. */
const unheard = () => find("cut", "cut");


function hiding() {
  const counts = (pause) => isOwn(pause) && (watched.mode !== "open" || isNew(pause));
  return pauses.find((pause) => counts(pause) && !ended.some(({ token }) => token === pause.token));
}

function show() {
  const pause = hiding();
  const hides = Boolean(pause || unheard() || "alone" in watched);
  screen.toggleAttribute("data-unheard", Boolean(unheard()));
  if (!unheard()) document.getElementById("unheard").hidden = true;
  for (const link of pause ? screen.querySelectorAll("form, a.button") : []) {
    const name = link.matches("a") ? "href" : "action";
    link.setAttribute(name, link.getAttribute(name).replace(/\/s\/\d+/, `/s/${pause.number}`));
  }
  if (hides === isPaused()) return;
  screen.hidden = !hides;
  announce(hides ? "paused" : "resumed");
  for (const dialog of hides ? document.querySelectorAll("dialog[open]") : []) dialog.close();
  document.querySelector(hides ? "#pause-title" : "#cut button")?.focus({ preventScroll: true });
}

/** Take in the server's answer. True if the page has to be drawn afresh. */
export function follow(response) {
  pauses = read(response.headers.get("X-Pauses") ?? undefined);
  show();
  if ("alone" in watched) return !hiding();
  // It could be offering a card of that other session, or listing its title.
  const others = (all) => all.filter((pause) => !isOwn(pause)).map(({ number }) => number).join();
  return others(pauses) !== others(drawnWith);
}

/** Tell the server of a Cut or a Resume. One at a time, so that they arrive in order. */
export function tellServer() {
  telling = telling.catch(() => {}).then(tell);
  return telling;
}

async function tell() {
  const cut = unheard();
  if (cut) {
    const slow = setTimeout(warn, PATIENCE_MS);
    const response = await ask(cut.url, { body: { key: cut.token }, seconds: 4 }).catch(() => {});
    clearTimeout(slow);
    if (!response?.ok) return warn();
    if (unheard()?.token === cut.token) forget(cut);
    follow(response);
  }
  for (const pause of ended) {
    const response = await ask(pause.url, { body: { pause: pause.token }, seconds: 4 });
    if (!response.ok) return undefined;
    ended = ended.filter((other) => other !== pause);
    follow(response);
  }
  return undefined;
}

function warn() {
  document.getElementById("unheard").hidden = !unheard();
}

function cut(url) {
  keep("cut", "cut", { url, token: randomKey() });
}

/** It names what is on this screen, and so cannot end a pause that begins later. */
function resume(url) {
  for (const { token } of [hiding(), unheard()].filter(Boolean)) ended.push({ url, token });
  if (unheard()) forget(unheard());
}

function onSubmit(form) {
  (form.matches("#cut") ? cut : resume)(form.getAttribute("action"));
  show();
  announce("pause-changed");
}

if (screen) {
  handle("#cut, #resume", onSubmit);
  show();
}
