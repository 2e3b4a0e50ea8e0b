// A search box with `data-narrows` hides the buttons after it that lack any of its words.

const plain = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").replaceAll("−", "-").toLowerCase();

document.addEventListener("input", ({ target }) => {
  if (!target.matches("[data-narrows]")) return;
  const words = plain(target.value).split(/\s+/);
  for (const button of target.nextElementSibling.querySelectorAll(".tap")) {
    button.hidden = !words.every((word) => plain(button.textContent).includes(word));
  }
});
