// Asking the server, and knowing whether it is there.

import { announce } from "./storage.js";

/** A narrow screen is not sent what only a wide one shows. */
export const wide = matchMedia("(min-width: 62rem)");

/** `isAway`: the last request got no answer. `isShutOut`: this device is no longer let in. */
export const server = { isAway: false, isShutOut: false };

/** Gives the whole response, with its `text` and any JSON as `data`. Throws if none comes. */
export async function ask(url, { body, session, shown, seconds = 10 } = {}) {
  const headers = { "X-In-Place": "1", ...(session && { "X-Session": session }), ...(shown && { "X-Shown": shown }), ...(!wide.matches && { "X-Narrow": "1" }) };
  const { status, text, header } = await exchange(url, body, headers, seconds);
  server.isAway = !status;
  if (server.isAway) throw new Error("The journal is not answering.");
  const data = text && header("Content-Type")?.includes("json") ? JSON.parse(text) : {};
  if (status === 403 && data.standing && !server.isShutOut) {
    server.isShutOut = true;
    announce("shut-out", data);
  }
  return { ok: status < 300, status, text, data, header };
}

/** Not with `fetch`, whose body comes in a later task: on a slow phone, a tenth of a tap's time. */
function exchange(url, body, headers, seconds) {
  const request = new XMLHttpRequest();
  request.open(body === undefined ? "GET" : "POST", url);
  request.timeout = seconds * 1000;
  for (const [name, value] of Object.entries(headers)) request.setRequestHeader(name, value);
  request.send(body === undefined ? null : new URLSearchParams(body));
  const header = (name) => request.getResponseHeader(name);
  return new Promise((done) => {
    request.onloadend = () => done({ status: request.status, text: request.responseText, header });
  });
}
