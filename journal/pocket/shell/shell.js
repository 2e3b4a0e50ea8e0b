// The page that a phone opens. It downloads the journal, runs it in a worker, and shows it in a frame.

import { closeFrame, openFrame } from "./frame.js";
import { offerFile } from "./saving.js";
import { recall, remember } from "./settings.js";
import { download, keepOnly, ROOT, wholeVersions } from "./versions.js";

/** An evening is taken to be over when nothing has been written for so long. */
const QUIET_HOURS = 4;
/** After a reload, the page before may hold the lock a moment longer. */
const LOCK_MS = 1000;

const byId = (id) => document.getElementById(id);
const thisHour = () => Math.floor(Date.now() / 3_600_000);
const progress = (share) => (document.querySelector("progress").value = share);

/** Set while this tab runs the journal. */
let worker;

function show(state) {
  document.body.dataset.state = state;
  for (const part of document.querySelectorAll("[data-when]")) part.hidden = !part.dataset.when.includes(state);
}

function stop(state, cause = "") {
  worker?.terminate();
  worker = undefined;
  closeFrame();
  byId("cause").textContent = cause;
  show(state);
}

const fail = (error) => stop("failed", error.message);

/** Show a panel until one of its `data-goes-on` buttons is pressed, which is asked only once. */
async function ask(id, becomesNeedless = new Promise(() => {})) {
  if (recall(id)) return;
  byId(id).hidden = false;
  const answered = new Promise((resolve) => {
    byId(id).onclick = ({ target }) => "goesOn" in target.dataset && resolve(remember(id, "answered"));
  });
  await Promise.race([answered, becomesNeedless]);
  byId(id).hidden = true;
}

/** Firefox answers `persist` only once its user has, so that is not waited for. */
async function welcome() {
  const promised = new Promise((resolve) => navigator.storage?.persist?.().then((isPromised) => isPromised && resolve()));
  const isInstalled = matchMedia("(display-mode: standalone)").matches;
  if (!isInstalled && !(await navigator.storage?.persisted?.())) await ask("installing", promised);
  await ask("others");
}

/** Settles when this tab holds the lock, which it then keeps until another tab takes it. */
function onlyTab() {
  return new Promise((resolve) => {
    const slow = setTimeout(show, LOCK_MS, "elsewhere");
    const waiting = new AbortController();
    const hold = () => new Promise(() => resolve(clearTimeout(slow)));
    const request = (options) => navigator.locks.request(ROOT, options, hold).catch((cause) => cause === "taking over" || lose());
    byId("take-over").onclick = () => {
      waiting.abort("taking over");
      request({ steal: true });
    };
    request({ signal: waiting.signal });
  });
}

function lose() {
  stop("elsewhere");
  byId("take-over").onclick = () => navigator.locks.request(ROOT, { steal: true }, () => location.reload());
}

function startWorker() {
  worker = new Worker("worker.js", { type: "module" });
  worker.onerror = fail;
  return new Promise((resolve) => {
    worker.onmessage = ({ data }) => {
      if (data.isReplaced) lose();
      else if (data.message) fail(data);
      else if (progress(data.progress) === 1) resolve();
    };
  });
}

/** Pass a request from the service worker to the app, and its answer back. */
function relay({ data: request, ports: [reply] }) {
  if (!worker) return reply.postMessage(null);
  if (request.method === "POST") remember("written", thisHour());
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = ({ data: answer }) => {
    const isFile = request.mode === "navigate" && answer.headers["content-disposition"]?.startsWith("attachment");
    if (isFile) offerFile(new Response(answer.body, answer));
    reply.postMessage(isFile ? { status: 204, headers: {} } : answer);
  };
  return worker.postMessage(request, [port2]);
}

async function start() {
  navigator.serviceWorker.onmessage = relay;
  const mayBegin = welcome();
  await onlyTab();
  const versions = await wholeVersions();
  if (!versions.length || !navigator.serviceWorker.controller) {
    show("downloading");
    await navigator.serviceWorker.register("service_worker.js");
    if (!versions.length) await download(progress);
    await navigator.serviceWorker.ready;
    return location.reload();
  }
  if (versions.length > 1 && Math.abs(thisHour() - recall("written")) > QUIET_HOURS) {
    await keepOnly(versions.at(-1));
    return location.reload();
  }
  show("starting");
  download().catch(() => {}); // for a later start, if there is a network
  await startWorker();
  show("ready");
  await mayBegin;
  return worker && openFrame(() => show("running"));
}

addEventListener("beforeinstallprompt", (offer) => {
  Object.assign(byId("install"), { hidden: false, onclick: () => offer.prompt() });
});
byId("again").onclick = () => location.reload();
show("starting");
start().catch(fail);
