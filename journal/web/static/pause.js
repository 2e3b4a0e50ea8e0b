// Cut. The story is hidden at once, whether or not the server can be reached.

import { ask, page } from "./storage.js";

const pause = document.getElementById("pause");
/** What this device has asked for, until the server has heard it. */
let wish;

export function showPause(paused) {
  const hides = (wish ? wish === "pause" : paused) && !("never" in pause.dataset);
  if (hides === !pause.hidden) return;
  for (const sheet of document.querySelectorAll("dialog[open]")) sheet.close();
  pause.hidden = !hides;
  document.getElementById("story").hidden = hides;
  document.querySelector(hides ? "#pause-title" : "#cut button").focus({ preventScroll: true });
}

/** True if there was a wish, so that a pulse from before it is not believed. */
export async function tellServer() {
  const told = wish;
  if (!told) return false;
  await ask(`${page.here}/${told}`, { body: "" });
  if (wish === told) wish = undefined;
  return true;
}

document.addEventListener("submit", (event) => {
  const { id } = event.target;
  if (id !== "cut" && id !== "resume") return;
  if ("never" in pause.dataset) return;
  event.preventDefault();
  wish = id === "cut" ? "pause" : "resume";
  showPause();
  document.dispatchEvent(new Event("wished"));
});
