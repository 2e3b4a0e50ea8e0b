// Shows a page's Print button, which is of no use without scripts. With `data-at-once` the browser's
// dialog also opens by itself, once the fonts and photos are there.

const button = document.getElementById("print");

if (button) {
  button.hidden = false;
  button.addEventListener("click", () => print());
  if ("atOnce" in button.dataset) addEventListener("load", () => document.fonts.ready.then(() => print()));
}
