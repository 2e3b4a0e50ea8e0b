// Sending photos. The journal prepares each file in a request of its own, which gives progress and
// names each failure; then all are saved in one write. Until that is answered nothing says "saved".
// A photo is never put in the browser's storage, where an erasure could not be sure to reach it.

import { button, element } from "../dom.js";
import { randomKey, thisSession } from "./storage.js";

const PATIENCE_MS = 120_000;
const PAUSED = 423;
const NO_ANSWER = "The journal is not answering.";

let underWay = 0;
addEventListener("beforeunload", (event) => underWay && event.preventDefault());

const counted = (count, noun) => `${count} ${noun}${count === 1 ? "" : "s"}`;

/** Rejects with an error whose message is for the user. `isFinal` if trying again cannot help. */
async function post(url, fields) {
  const body = new FormData();
  for (const field of fields) body.append(...field);
  const headers = { "X-In-Place": "1", "X-Session": thisSession };
  underWay++;
  try {
    const signal = AbortSignal.timeout(PATIENCE_MS);
    const response = await fetch(url, { method: "POST", body, headers, signal });
    const content = await response.blob();
    if (response.ok) return { content, headers: response.headers };
    throw await refusal(response.status, content);
  } catch (error) {
    throw "isFinal" in error ? error : new Error(NO_ANSWER);
  } finally {
    underWay--;
  }
}

async function refusal(status, content) {
  const { message } = content.type.includes("json") ? JSON.parse(await content.text()) : {};
  const cause = status === PAUSED ? "The session is paused." : (message ?? "The journal refused it.");
  return Object.assign(new Error(cause), { isFinal: status < 500 && status !== PAUSED });
}

/** Shows one sending in a form's `.uploading`. Failures stay until the next one begins. */
export class Upload {
  constructor(form) {
    this.form = form;
    this.progress = element("div");
    this.failures = element("ul");
    form.querySelector(".uploading").replaceChildren(this.progress, this.failures);
  }

  get hasFailed() {
    return this.failures.childElementCount > 0;
  }

  say(text, ...more) {
    this.progress.replaceChildren(text, ...more);
  }

  /** The pictures that the files give, in the order in which they were taken if all of them say. */
  async prepare(files) {
    const pictures = [];
    for (const [done, file] of files.entries()) {
      const bar = element("progress", { max: files.length + 1, value: done + 0.5, "aria-label": "Progress" });
      this.say(`Reading photo ${done + 1} of ${files.length}…`, bar);
      try {
        const { content, headers } = await this.insist(this.form.dataset.prepare, [["photo", file]]);
        pictures.push({ content, name: file.name, taken: headers.get("X-Taken") });
      } catch ({ message }) {
        this.fail(message.startsWith(file.name.slice(0, 20)) ? message : `${file.name}: ${message}`);
      }
    }
    this.say("");
    const byTime = (a, b) => a.taken.localeCompare(b.taken);
    const byName = (a, b) => a.name.localeCompare(b.name, undefined, { numeric: true });
    const order = pictures.every(({ taken }) => taken) ? (a, b) => byTime(a, b) || byName(a, b) : byName;
    return pictures.sort(order);
  }

  /** The answer's text, or nothing if they were not saved. */
  async save(url, fields, pictures) {
    const photos = counted(pictures.length, "photo");
    const files = pictures.map(({ content }) => ["photo", content, "photo.jpg"]);
    this.say(`Saving ${photos}…`);
    try {
      const { content } = await this.insist(url, [["key", randomKey()], ...fields, ...files]);
      this.say(`Saved ${photos}.`);
      return content.text();
    } catch ({ message }) {
      this.say("");
      this.fail(`${photos}. ${message}`);
      return undefined;
    }
  }

  /** While the journal cannot be reached, waits for the user to try again. The key stays the same. */
  async insist(url, fields) {
    for (;;) {
      const shown = [...this.progress.childNodes];
      try {
        return await post(url, fields);
      } catch (error) {
        if (error.isFinal) throw error;
        underWay++;
        const problem = element("p", { className: "problem" }, `Not saved. ${error.message}`);
        await new Promise((again) => this.say(problem, button("Try again", again)));
        underWay--;
        this.say(...shown);
      }
    }
  }

  fail(cause) {
    this.failures.append(element("li", { className: "problem", dir: "auto" }, `Not saved: ${cause}`));
  }
}

/** Takes the files out of an input, so that the same one can be chosen again. */
export function chosen(input) {
  const files = [...input.files];
  input.value = "";
  return files;
}

export function onDrop(take) {
  const hasFiles = (event) => event.dataTransfer?.types.includes("Files");
  document.addEventListener("dragover", (event) => hasFiles(event) && event.preventDefault());
  document.addEventListener("drop", (event) => {
    if (!hasFiles(event)) return;
    event.preventDefault();
    take([...event.dataTransfer.files]);
  });
}
