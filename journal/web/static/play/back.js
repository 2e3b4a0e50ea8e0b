// On the play screen, Back closes an open dialog, as Android has it do anyway. While the server is
// away it stays put, because it would lead to the browser's error page.
//
// Either adds a step to the history. No script takes that step out again, which would race with a
// tap on a link. So where there is no reason to stay, Back is passed on.

import { notify } from "../dom.js";
import { server } from "../sync/server.js";

const STEP = "staying";

let isOnTheStep = history.state === STEP;

function addStep() {
  if (!isOnTheStep) history.pushState(STEP, "");
  isOnTheStep = true;
}

function onMove({ state }) {
  const wentBack = isOnTheStep && state !== STEP;
  isOnTheStep = state === STEP;
  if (!wentBack) return;
  const dialog = document.querySelector("dialog[open]");
  if (dialog) dialog.close();
  else if (server.isAway) notify("The journal is not answering, so no other page can open. You can go on here.");
  else history.back();
  if (server.isAway) addStep();
}

if (document.getElementById("box")) {
  document.addEventListener("dialog-shown", addStep);
  document.addEventListener("unsaved", () => server.isAway && addStep());
  addEventListener("popstate", onMove);
}
