// Following the journal: other devices' entries, a Cut, and words that were erased or made private.

import { purge } from "./erasure.js";
import { send } from "./outbox.js";
import { heed, isPaused, tellServer, watched } from "./pause.js";
import { isBehind, redraw } from "./regions.js";
import { ask, server, wide } from "./server.js";
import { page } from "./storage.js";

const EVERY_MS = 700;
const GONE = [403, 404];
/** How long a form that was sent may take to bring its own page. An erasure rewrites files. */
const FORM_MS = { usual: 5_000, erase: 120_000 };

let beats = 0;
let busyUntil = 0;
let isOutdated = false;

const apartFromAPause = (pulse) => pulse.replace("-paused", "");

async function beat() {
  const mine = ++beats;
  await tellServer();
  const url = page.session ? `${page.here}/pulse?seen=${page.pulse}` : watched.watch;
  const response = await ask(url, { seconds: 4 });
  if (mine !== beats || server.isShutOut) return; // a Cut or a resume may have come in between
  if (GONE.includes(response.status)) return leave();
  if (!response.ok) return;
  if (heed(response) || response.header("X-Withdrawn") !== watched.stamp) return leave();
  if (!page.session) return;
  const { pulse } = response.status === 204 ? page : response.data;
  if (apartFromAPause(pulse) === apartFromAPause(page.pulse)) page.pulse = pulse;
  if (isPaused()) return;
  if (pulse !== page.pulse || isBehind || document.querySelector("[data-polls]")) await catchUp();
}

export async function catchUp() {
  if (isBehind && document.querySelector("[data-in-use]")) return;
  const response = await ask(page.redrawFrom ?? watched.address, { session: page.session });
  if (response.ok) redraw(response.text, { own: false });
}

/** Nothing that was taken back may stay on the screen, or come back from a draft. */
async function leave() {
  if (Date.now() < busyUntil || isOutdated) return;
  await purge();
  // A page for erasing is shown to whoever asks for it. Here a later Cut has hidden it.
  const isOvertaken = isPaused() && watched.mode === "open";
  isOutdated = true;
  setTimeout(() => (isOutdated = false), FORM_MS.usual); // in case the page does not come
  location.replace(isOvertaken ? (page.here ?? "/") : watched.address);
}

async function follow() {
  await beat().catch(() => {}); // the server is away; the outbox shows what that means
  if (server.isShutOut) return;
  send();
  setTimeout(follow, EVERY_MS);
}

if (watched.mode) {
  window.addEventListener("submit", ({ target, defaultPrevented, submitter }) => {
    if (defaultPrevented) return;
    const erases = target.matches(".erase") || submitter?.matches(".danger");
    busyUntil = Date.now() + (erases ? FORM_MS.erase : FORM_MS.usual);
    // Or Back would lead to the browser's offer to send the form before this one again.
    if ("drawnByPost" in page) history.replaceState(null, "", watched.address);
  });
  // Back can bring a page out of memory as it was left, words and all.
  window.addEventListener("pageshow", ({ persisted }) => {
    if (!persisted) return;
    document.body.hidden = true;
    location.replace(watched.address);
  });
  document.addEventListener("wished", () => beat().catch(() => {}));
  if (page.session) wide.addEventListener("change", () => catchUp().catch(() => {}));
  follow();
}
