// Asking the server, and knowing whether it is there.

import { announce } from "../dom.js";
import { page, thisSession } from "./storage.js";

export const wide = matchMedia("(min-width: 62rem)");

/** `isAway`: the last request got no answer. `isShutOut`: this device is no longer let in. */
export const server = { isAway: false, isShutOut: false };

/** Post a `body`, or else get. Gives the answer with its `text`, `data` or `image`, and throws if none comes. */
export async function ask(url, { body, seconds = 10 } = {}) {
  const said = [page.screen || "page", !wide.matches && "narrow"];
  const request = {
    method: body ? "POST" : "GET",
    body: body && (body instanceof FormData ? body : new URLSearchParams(body)),
    headers: { "X-In-Place": said.filter(Boolean).join(" "), "X-Session": thisSession },
    signal: AbortSignal.timeout(seconds * 1000),
  };
  const answer = await fetch(url, request).then(read).catch(() => {});
  server.isAway = !answer;
  if (!answer) {
    announce("away");
    throw new Error("The journal is not answering.");
  }
  if (answer.data.standing && !server.isShutOut) {
    server.isShutOut = true;
    announce("shut-out", answer.data);
  }
  return answer;
}

async function read(response) {
  const { ok, status, headers } = response;
  const type = headers.get("Content-Type") ?? "";
  if (type.startsWith("image/")) return { ok, status, headers, data: {}, image: await response.blob() };
  const text = await response.text();
  return { ok, status, headers, text, data: text && type.includes("json") ? JSON.parse(text) : {} };
}
