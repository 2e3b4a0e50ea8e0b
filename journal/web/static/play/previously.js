// "Previously" opens by itself on a device that last saw the game on another evening. A device that
// never saw it is offered a button, if the session is from an earlier day, and is shown a next evening's.

import { show } from "../dialogs.js";
import { isPaused } from "../dom.js";
import { find, keep } from "../sync/storage.js";

const DAY_MS = 24 * 60 * 60 * 1000;
const AWAY_DAYS = 2;

const dialog = document.querySelector("dialog[data-id=previously]");
const offer = document.getElementById("previously");
const day = (time) => Math.floor(time / DAY_MS);
const today = day(Date.now());

if (offer) {
  const seen = find("visit", "table")?.day;
  const isNew = "new" in offer.dataset && seen === undefined;
  if ((isNew || today - seen >= AWAY_DAYS) && !isPaused() && !("opens" in dialog.dataset)) show(dialog);
  else offer.hidden = seen !== undefined || !(today - day(Date.parse(offer.dataset.date)) >= AWAY_DAYS);
  if (!offer.hidden) document.getElementById("latest").after(offer);
  offer.addEventListener("click", () => {
    offer.remove();
    show(dialog);
  });
  document.addEventListener("redrawn", () => offer.remove());
}
keep("visit", "table", { day: today });
if (dialog && new URLSearchParams(location.search).has("previously")) history.replaceState(null, "", location.pathname);
