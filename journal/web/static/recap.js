// Keeps the preview, the list of what is left out and the page count in step with the switches.

const TYPING_PAUSE = 500;

const form = document.getElementById("recap");
const progress = document.getElementById("recap-progress");
const status = document.getElementById("recap-status");
let asking = new AbortController();
let timer;

async function ask(path, signal) {
  const response = await fetch(`${form.action}/${path}`, {
    method: "POST",
    body: new URLSearchParams(new FormData(form)),
    headers: { "X-In-Place": "1" },
    signal,
  }).catch(() => {
    throw new Error("The journal is not answering.");
  });
  const answer = await response.json();
  if (!response.ok) throw new Error(answer.message);
  return answer;
}

function list(sentences) {
  const items = (sentences.length ? sentences : ["Nothing."]).map((textContent) =>
    Object.assign(document.createElement("li"), { textContent }),
  );
  document.getElementById("recap-left-out").replaceChildren(...items);
}

function say(text, { busy = false } = {}) {
  status.textContent = text;
  progress.hidden = !busy;
}

async function check() {
  asking.abort();
  const { signal } = (asking = new AbortController());
  say("Making the PDF…", { busy: true });
  try {
    list((await ask("omissions", signal)).left_out);
    const { pages, warnings } = await ask("proof", signal);
    const count = pages ? `The PDF is ready: ${pages} ${pages === 1 ? "page" : "pages"}.` : "";
    say([count, ...warnings].join("\n"));
  } catch (error) {
    if (!signal.aborted) say(error.message);
  }
}

/** In a new frame, whose first page adds no step, and so no posted name, to the history. */
function show() {
  const old = document.querySelector(".recap iframe");
  const { name, title } = old;
  old.replaceWith(Object.assign(document.createElement("iframe"), { name, title }));
  form.requestSubmit(document.getElementById("recap-show"));
}

document.addEventListener("redrawn", show);
form.addEventListener("input", (event) => {
  clearTimeout(timer);
  timer = setTimeout(show, event.target.type === "text" ? TYPING_PAUSE : 0);
});
form.addEventListener("submit", (event) => {
  if (!["html", "markdown"].includes(event.submitter?.value)) check();
});
check();
