// Serves the downloaded files, and hands the app's requests to the shell.
//
// The browser stops this worker when it is idle, so it keeps no state. The browser also replaces it
// at a time of its own, so its messages and its caches must suit every released shell.

const ROOT = self.registration.scope;
const APP = `${ROOT}app/`;

/** The oldest version that is whole: see versions.js. */
async function versionInUse() {
  for (const cacheName of await caches.keys()) {
    if (cacheName.startsWith(`${ROOT} `) && (await caches.match("files.json", { cacheName }))) return cacheName;
  }
  return undefined;
}

async function downloaded(request) {
  const cacheName = await versionInUse();
  const url = request.mode === "navigate" && new URL(request.url).pathname.endsWith("/") ? "index.html" : request.url;
  return (cacheName && (await caches.match(url, { cacheName }))) || fetch(request);
}

/** Rejects unless this is the tab that runs the journal. */
function ask(shell, message) {
  return new Promise((resolve, reject) => {
    const { port1, port2 } = new MessageChannel();
    port1.onmessage = ({ data }) => (data ? resolve(data) : reject());
    shell.postMessage(message, [port2]);
  });
}

async function answered(request) {
  const { url, method, mode, referrer, destination } = request;
  if (destination === "document") return Response.redirect(`${ROOT}#${url.slice(APP.length)}`, 303);
  const headers = { ...Object.fromEntries(request.headers), referer: referrer };
  const message = { url, method, mode, headers, body: new Uint8Array(await request.arrayBuffer()) };
  const windows = await self.clients.matchAll({ type: "window" });
  const shells = windows.filter((client) => client.url.startsWith(ROOT) && client.frameType !== "nested");
  const answer = await Promise.any(shells.map((shell) => ask(shell, message))).catch(() => undefined);
  if (!answer) return mode === "navigate" ? new Response(null, { status: 204 }) : Response.error();
  if (answer.headers.location) return Response.redirect(new URL(answer.headers.location, url), answer.status);
  return new Response(answer.body?.length ? answer.body : null, answer);
}

self.addEventListener("fetch", (event) => {
  const { request } = event;
  const isForApp = request.url.startsWith(APP) && !request.url.startsWith(`${APP}static/`);
  event.respondWith(isForApp ? answered(request) : downloaded(request));
});
