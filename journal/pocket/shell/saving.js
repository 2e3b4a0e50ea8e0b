// Handing a file over: to the phone's share sheet where there is one, or as a download.

const KEPT_MS = 60_000;

const [dialog, name, notSent, send, save] = ["file", "file-name", "not-sent", "send", "save"].map((id) => document.getElementById(id));

function download(file) {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement("a"), { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), KEPT_MS);
}

/** The share sheet opens only on a fresh tap, and making the file may have taken long. So this asks. */
export async function offerFile(response) {
  const { headers } = response;
  const [, fileName = "shadow-journal"] = headers.get("Content-Disposition")?.match(/filename="?([^";]+)/) ?? [];
  const file = new File([await response.arrayBuffer()], fileName, { type: headers.get("Content-Type").split(";")[0] });

  async function done() {
    dialog.close();
    if (!headers.has("X-When-Saved")) return;
    await fetch(headers.get("X-When-Saved"), { method: "POST" });
    frames.app.document.getElementById("backup-due")?.remove();
  }

  save.onclick = () => done(download(file));
  send.onclick = () => navigator.share({ files: [file] }).then(done, (error) => (notSent.hidden = error.name === "AbortError"));
  if (!navigator.canShare?.({ files: [file] })) return save.onclick();
  name.textContent = fileName;
  notSent.hidden = true;
  return dialog.showModal();
}
