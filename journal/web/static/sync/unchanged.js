// A save names the parts that this screen shows, and its answer has an empty stand-in for each that
// is the same. Parsing them again would hold up a slow phone's board. See web/unchanged.py.

export const shownDigests = () => [...document.querySelectorAll("[data-digest]")].map((part) => part.getAttribute("data-digest")).join();

/** Each stand-in with the part that it stands for. Nothing if a redraw has changed one meanwhile. */
export function standInsOf(drawn) {
  const pairs = [...drawn.querySelectorAll("[data-unchanged]")].map((standIn) => [standIn, document.getElementById(standIn.id)]);
  return pairs.every(([standIn, part]) => isSame(part, standIn)) ? pairs : undefined;
}

export const isSame = (old, fresh) => Boolean(fresh.dataset?.digest) && old?.dataset?.digest === fresh.dataset.digest;
