// Entries keep no time of day. So when two devices have both waited for the server, theirs arrive in
// any order, and all that can be done is to say so.

import { notify, on } from "../dom.js";
import { waiting } from "./records.js";
import { version } from "./regions.js";
import { server } from "./server.js";
import { page } from "./storage.js";

/** The other devices find the server again within this time. */
const OTHERS_MS = 5000;

/** The session's version when it began, the names of this device's writes since, and its end. */
let silence;

function watch() {
  if (!silence && !server.isAway) return;
  const unsent = waiting();
  if (unsent.length) silence ??= { from: version(page.pulse), own: new Set() };
  if (!silence) return;
  for (const { name } of unsent) silence.own.add(name);
  if (unsent.length || server.isAway) return;
  silence.endedAt ??= Date.now();
  const isMixed = version(page.pulse) - silence.from > silence.own.size;
  if (isMixed) notify("Another phone added entries too while this one waited, so their order may be mixed. The secretary can move one in the story.");
  if (isMixed || !silence.own.size || Date.now() - silence.endedAt > OTHERS_MS) silence = undefined;
}

if (document.getElementById("box")) {
  on("unsaved", watch);
  on("given-up", ({ detail }) => silence?.own.delete(detail.name));
}
