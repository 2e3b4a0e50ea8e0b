// Asking whether unsaved words, typed before an erasure, hold what was erased. Until that is
// answered they are neither sent nor put back into their box.

import { show } from "../dialogs.js";
import { button, element } from "../dom.js";
import { amend, eraseFrom, typedIn } from "./erasure.js";
import { isPaused } from "./pause.js";
import { items, thisSession } from "./storage.js";

const QUESTION = "Some words were erased for good. This was typed on this device before that, and is not saved.";

const doubtful = () => items().find((item) => item.doubtful && item.session === thisSession);

/** Settles once there is nothing more to ask. */
export async function settleDoubts() {
  for (let item; document.getElementById("unsaved-dialog") && (item = doubtful()); ) {
    if (isPaused()) await new Promise((go) => document.addEventListener("resumed", go, { once: true }));
    await askAbout(item);
  }
}

/** Closing the dialog keeps the words. A Cut that closes it leaves the question open. */
function askAbout(item) {
  const dialog = document.getElementById("unsaved-dialog").content.firstElementChild.cloneNode(true);
  const words = element("textarea", { readOnly: true, rows: 3, "aria-label": "What you typed" }, typedIn(item));
  const erase = button("Erase this too", () => dialog.close("erase"), { className: "danger" });
  const answers = element("div", { className: "row wrap" }, erase, button("Keep it", () => dialog.close()));
  dialog.querySelector("ul").append(element("li", { className: "stack" }, element("p", {}, QUESTION), words, answers));
  return new Promise((answered) => {
    dialog.addEventListener("close", () => {
      if (dialog.returnValue === "erase") eraseFrom(item);
      else if (!isPaused()) amend(item, { doubtful: false });
      answered();
    });
    show(dialog);
  });
}
