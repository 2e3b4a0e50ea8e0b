// Choosing photos, and having the journal prepare them. Each file takes a request of its own, which
// gives progress and names each failure. Then all are saved in one write.

import { on } from "../dom.js";
import { ask } from "./server.js";

export const PHOTO_SECONDS = 120;
/** The journal cannot take it now, but will: it is paused, starting or out of room. */
export const NOT_NOW = [423, 502, 503, 504];

/** Gives the `pictures` in the order in which they were taken, and the `failures`. Throws if it must wait. */
export async function prepare(url, files, say) {
  const [pictures, failures] = [[], []];
  for (const [done, file] of files.entries()) {
    if (typeof file === "string") {
      failures.push({ label: file, cause: `${file}: This browser could not keep it. Choose it again.` });
      continue;
    }
    say(`Reading photo ${done + 1} of ${files.length}…`);
    const body = new FormData();
    body.append("photo", file);
    const { ok, status, data, image, headers } = await ask(url, { body, seconds: PHOTO_SECONDS });
    if (NOT_NOW.includes(status)) throw new Error(data.message);
    if (ok) pictures.push({ image, name: file.name, taken: headers.get("X-Taken") });
    else failures.push({ label: file.name, cause: data.message });
  }
  const areTimed = pictures.every(({ taken }) => taken);
  pictures.sort((a, b) => (areTimed && a.taken.localeCompare(b.taken)) || a.name.localeCompare(b.name, undefined, { numeric: true }));
  return { pictures, failures };
}

/** Call `take(files, input)` for photos that are chosen in such an input, or dropped on the page. */
export function onPhotos(selector, take) {
  on("change", ({ target }) => {
    if (!target.matches(selector)) return;
    const files = [...target.files];
    target.value = ""; // so that the same one can be chosen again
    if (files.length) take(files, target);
  });
  const hasFiles = (event) => event.dataTransfer?.types.includes("Files");
  on("dragover", (event) => hasFiles(event) && event.preventDefault());
  on("drop", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    take([...event.dataTransfer.files]);
  });
}
