// Send uses the phone's own way of sharing. Over plain HTTP there is none, and no clipboard API:
// it then copies the message and saves the story.

import { on } from "../dom.js";
import { handle } from "../sync/submit.js";

const form = document.getElementById("recap");
const choices = document.getElementById("choices");
const message = document.getElementById("message");
const say = (text) => (document.getElementById("sent").textContent = text);

/** The story, fetched ahead, since a browser shares only straight after a tap. */
let file;

async function fetchStory() {
  const response = await fetch(form.getAttribute("action"), { method: "POST", body: new URLSearchParams({ format: "send" }) });
  const [, name] = response.headers.get("Content-Disposition")?.match(/filename="?([^";]+)/) ?? [];
  const content = await response.blob();
  if (name) file = new File([content], name, { type: content.type.split(";")[0] });
}

function copy() {
  message.select();
  message.setSelectionRange(0, message.value.length);
  return document.execCommand("copy") ? "The message is copied." : "The message is selected, for you to copy.";
}

function send() {
  const shared = { text: message.value, files: [file] };
  const copied = copy(); // Some chats take the file and drop the text.
  if (file && navigator.canShare(shared)) return navigator.share(shared).catch(() => {});
  say(`${copied} The story is saved as a file. Put both into your chat.`);
  return false;
}

/** Nothing goes out while the form shows a choice that the message and the file do not obey. */
function waitForChoices({ target }) {
  if (target.name === "quote") {
    location.search = new URLSearchParams(new FormData(form).getAll("quote").map((entry) => ["quote", entry]));
  } else if (target.form === choices) {
    choices.dataset.choices = "changed";
    document.getElementById("more").open = true;
  }
}

choices.dataset.choices = "kept";
on("input", waitForChoices);
on("redrawn", () => choices.dataset.choices === "kept" && location.reload()); // the story has changed
if (message) {
  handle("#send-story", send);
  document.getElementById("copy").addEventListener("click", () => say(copy()));
  if (navigator.canShare) fetchStory().catch(() => {});
}
