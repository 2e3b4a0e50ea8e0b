// On the play screen, Back closes an open dialog, as Android has it do anyway.
//
// The first dialog adds a step to the history. No script takes that step out again, which would
// race with a tap on a link. So where there is nothing to close, Back is passed on.

const STEP = "dialog";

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
  else history.back();
}

if (document.getElementById("box")) {
  document.addEventListener("dialog-shown", addStep);
  addEventListener("popstate", onMove);
}
