// The frame that the app lies in: making it act as the whole page would, and keeping the screen awake.

import { offerFile } from "./saving.js";
import { recall, remember } from "./settings.js";
import { ROOT } from "./versions.js";

const APP = `${ROOT}app/`;
const frame = document.querySelector("iframe");

let wakeLock;

/** Open the page that the address names, or else the one that was open last. */
export function openFrame(whenShown) {
  const place = location.hash.slice(1) || (recall("place") ?? "");
  history.replaceState(null, "", location.pathname);
  frame.onload = () => {
    follow(frame.contentDocument);
    whenShown();
    frame.contentWindow.focus();
  };
  frame.contentWindow.location.replace(APP + place);
}

/** Leave no words on the screen: another tab may erase them. */
export function closeFrame() {
  frame.onload = null;
  frame.contentWindow.location.replace("about:blank");
  wakeLock?.release();
}

function follow(page) {
  document.title = page.title || document.title;
  if (page.URL.startsWith(APP) && !("drawnByPost" in page.body.dataset)) remember("place", page.URL.slice(APP.length));
  page.addEventListener("click", onClick, true);
  keepAwake();
}

/** A new tab would not reach the journal, and a link's `download` goes past the service worker. */
function onClick(event) {
  keepAwake(); // Safari wants a tap first
  const control = event.target.closest("a[href], button");
  if (control?.href?.startsWith("http") && !control.href.startsWith(APP)) {
    control.target = "_blank";
  } else if (control?.href?.startsWith(APP) && control.hasAttribute("download")) {
    event.preventDefault();
    fetch(control.href).then((response) => (response.ok ? offerFile(response) : frame.contentWindow.location.assign(control.href)));
  } else {
    for (const name of ["target", "formtarget"]) control?.removeAttribute(name);
  }
}

async function keepAwake() {
  const isPlaying = frame.contentDocument?.body?.dataset.screen === "table";
  if (!isPlaying) await wakeLock?.release();
  else if (!wakeLock || wakeLock.released) wakeLock = await navigator.wakeLock?.request().catch(() => undefined);
}

/** Safari tells only the outermost page what its keyboard leaves of the screen. */
function fit() {
  const { height, offsetTop, scale } = visualViewport;
  Object.assign(frame.style, scale < 1.01 ? { height: `${height}px`, top: `${offsetTop}px` } : { height: "", top: "" });
}

document.addEventListener("visibilitychange", keepAwake);
visualViewport.addEventListener("resize", fit);
visualViewport.addEventListener("scroll", fit);
