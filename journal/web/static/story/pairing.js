// A look at which photo goes to which card, before any is saved.

import { show } from "../dialogs.js";
import { button, element } from "../dom.js";

const THUMBNAIL = 240;

/** Drawn on a canvas, since the page's policy lets in no image that is not from the journal. */
function thumbnail({ content, name }) {
  const canvas = element("canvas", { width: THUMBNAIL, height: THUMBNAIL * 0.75, role: "img", "aria-label": name });
  createImageBitmap(content).then((image) => {
    canvas.height = (THUMBNAIL * image.height) / image.width;
    canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
    image.close();
  });
  return canvas;
}

/**
 * `cards` are the elements of those that have no photo. Gives the `pictures` to save, and the cards
 * that the first of them go `onto`; or nothing, if the user cancels.
 */
export function askAboutPairing(cards, pictures, { takesCards }) {
  const dialog = document.importNode(document.getElementById("pairing-dialog").content.firstElementChild, true);
  const said = (card, part) => card.querySelector(`:scope > ${part}`)?.textContent ?? "";
  const left = cards.map((card) => ({ id: card.dataset.onto, about: said(card, ".headline"), words: said(card, ".words") }));
  const photos = pictures.map((picture) => ({ ...picture, canvas: thumbnail(picture) }));

  function row(photo, index) {
    const card = left[index];
    const without = (list) => () => {
      list.splice(index, 1);
      draw();
      dialog.querySelectorAll("li")[Math.min(index, photos.length - 1)]?.querySelector("button").focus();
    };
    const spare = takesCards ? "A new card" : "No card is left for it";
    const about = element("p", { dir: "auto" }, card?.about ?? spare, element("span", { className: "words" }, card?.words ?? ""));
    const skip = card ? [button("Skip card", without(left))] : [];
    const tools = element("div", { className: "row wrap" }, ...skip, button("Drop photo", without(photos)));
    return element("li", {}, photo.canvas, about, tools);
  }

  function draw() {
    const bare = left.length - photos.length;
    const rest = bare > 0 ? [element("li", { className: "aside" }, `Cards that get no photo: ${bare}`)] : [];
    dialog.querySelector("ol").replaceChildren(...photos.map(row), ...rest);
  }

  draw();
  show(dialog);
  return new Promise((settle) => {
    dialog.addEventListener("close", () => settle(undefined));
    dialog.addEventListener("click", ({ target }) => {
      const { pairs } = target.dataset;
      if (pairs === "reversed") {
        photos.reverse();
        draw();
      } else if (pairs) {
        const onto = pairs === "yes" ? left.slice(0, photos.length).map(({ id }) => id) : [];
        settle({ onto, pictures: takesCards ? photos : photos.slice(0, onto.length) });
        dialog.close();
      }
    });
  });
}
