// Following the journal: other devices' entries, a Cut, and words that were erased or made private.

import { announce, isPaused, on } from "../dom.js";
import { dropErased } from "./erasure.js";
import { follow, tellServer, watched } from "./pause.js";
import { catchUp, isBehind } from "./regions.js";
import { ask, server, wide } from "./server.js";
import { page } from "./storage.js";

const EVERY_MS = 700;
const GONE = [403, 404];
/** How long a form that was sent may take to bring its own page. An erasure rewrites files. */
const FORM_MS = { usual: 5_000, erase: 120_000 };

let beats = 0;
let leavingUntil = 0;

const apartFromAPause = (pulse) => pulse.replace("-paused", "");

async function beat() {
  const mine = ++beats;
  await tellServer();
  const response = await ask(page.session ? `${page.here}/pulse?seen=${page.pulse}` : watched.watch, { seconds: 4 });
  if (mine !== beats || server.isShutOut) return; // a Cut or a resume may have come in between
  if (GONE.includes(response.status)) return reload();
  if (!response.ok) return;
  if (follow(response) || response.headers.get("X-Withdrawn") !== watched.stamp) return reload();
  if (!page.session) return;
  const { pulse } = response.status === 204 ? page : response.data;
  if (apartFromAPause(pulse) === apartFromAPause(page.pulse)) page.pulse = pulse;
  if (isPaused() || (isBehind && document.querySelector("[data-in-use]"))) return;
  if (pulse !== page.pulse || isBehind || document.querySelector("[data-polls]")) await catchUp();
}

/** Nothing that was taken back may stay on the screen, or come back from a draft. */
async function reload() {
  if (Date.now() < leavingUntil) return;
  await dropErased({ always: true });
  // A page for erasing is shown to whoever asks for it. Here a later Cut has hidden it.
  const isOvertaken = isPaused() && watched.mode === "open";
  leavingUntil = Date.now() + FORM_MS.usual;
  location.replace(isOvertaken ? (page.here ?? watched.home) : watched.address);
}

const beatIfThere = () => beat().catch(() => {});

async function keepBeating() {
  await beatIfThere();
  if (server.isShutOut) return;
  announce("unsaved");
  setTimeout(keepBeating, EVERY_MS);
}

if (watched.mode) {
  on("leaving", ({ detail }) => {
    leavingUntil = Date.now() + (detail?.erases ? FORM_MS.erase : FORM_MS.usual);
    // Or Back would lead to the browser's offer to send the form before this one again.
    if ("drawnByPost" in page) history.replaceState(null, "", watched.address);
  });
  // Back can bring a page out of memory as it was left, words and all.
  addEventListener("pageshow", ({ persisted }) => {
    if (!persisted) return;
    document.body.hidden = true;
    location.replace(watched.address);
  });
  on("pause-changed", beatIfThere);
  if (page.session) wide.addEventListener("change", () => catchUp().catch(() => {}));
  keepBeating();
}
