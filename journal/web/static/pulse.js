// Following the session: other devices' entries, a Cut, an erasure.

import { purge } from "./erasure.js";
import { send } from "./outbox.js";
import { showPause, tellServer } from "./pause.js";
import { isBehind, redraw, version } from "./regions.js";
import { ask, page, server, wide } from "./storage.js";

const EVERY_MS = 700;
const GONE = [403, 404];

const ownUrl = "drawnByPost" in page ? page.here : location.pathname + location.search;
let beats = 0;

async function beat() {
  const mine = ++beats;
  await tellServer();
  const response = await ask(`${page.here}/pulse?seen=${page.pulse}`, { seconds: 4 });
  if (mine !== beats || server.isShutOut) return; // a Cut or a resume may have come in between
  if (GONE.includes(response.status)) return leave();
  if (!response.ok) return;
  const { pulse } = response.status === 204 ? page : await response.json();
  showPause(pulse.endsWith("paused"));
  if (version(pulse) === version(page.pulse)) page.pulse = pulse;
  if (pulse !== page.pulse || isBehind || document.querySelector("[data-polls]")) await catchUp();
}

export async function catchUp() {
  if (isBehind && document.querySelector("[data-in-use]")) return;
  const response = await ask(page.redrawFrom ?? ownUrl, { session: page.session });
  if (response.ok) redraw(await response.text(), { own: false });
}

/** Nothing of what was erased may stay on the screen, or come back from a draft. */
async function leave() {
  await purge();
  location.replace(ownUrl);
}

async function follow() {
  await beat().catch(() => {}); // the server is away; the outbox shows what that means
  if (server.isShutOut) return;
  send();
  setTimeout(follow, EVERY_MS);
}

if (page.session) {
  document.addEventListener("redrawn", ({ detail }) => detail.erasures !== page.erasures && leave());
  document.addEventListener("wished", () => beat().catch(() => {}));
  wide.addEventListener("change", () => catchUp().catch(() => {}));
  follow();
}
