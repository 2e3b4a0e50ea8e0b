// Undo is mostly for a wrong tap. So whoever played the undone card is chosen again, and not whom
// the rules would suggest.

/** The fields of this page's saves, by the write that Undo names. */
const saves = new Map();

export function chooseAgain(write) {
  const fields = saves.get(write) ?? [];
  for (const player of document.querySelectorAll("[data-region] [data-spent-by] input")) {
    if (fields.some(([name, value]) => name === player.name && value === player.value)) player.click();
  }
}

document.addEventListener("saved", ({ detail }) => saves.set(document.getElementById("undo")?.value, detail.item.fields));
