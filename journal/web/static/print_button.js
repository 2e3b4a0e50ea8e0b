// Shows a page's Print button, which is of no use without scripts.

const button = document.getElementById("print");
if (button) {
  button.hidden = false;
  button.addEventListener("click", () => print());
}
