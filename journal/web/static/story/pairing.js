// A look at which photo goes to which card, before any is saved.

import { show } from "../dialogs.js";
import { button, copyOf, element } from "../dom.js";
import { prepare } from "../sync/photos.js";
import { flush, refuse } from "../sync/queue.js";

const THUMBNAIL = 240;

/** Drawn on a canvas, since the page's policy lets in no image that is not from the journal. */
function thumbnail({ image: file, name }) {
  const canvas = element("canvas", { width: THUMBNAIL, height: THUMBNAIL * 0.75, role: "img", "aria-label": name });
  createImageBitmap(file).then((image) => {
    canvas.height = (THUMBNAIL * image.height) / image.width;
    canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
    image.close();
  });
  return canvas;
}

/**
 * Gives the `images` to save, and the cards that the first of them go `onto`; or neither, if the
 * user cancels. The dialog is open from the start, so no card that is typed later can come first.
 */
export async function pair(url, files, options) {
  const dialog = copyOf(document.getElementById("pairing-dialog"));
  const say = (text) => (dialog.querySelector("[role=status]").textContent = text);
  show(dialog);
  try {
    await flush();
    const { pictures, failures } = await prepare(url, files, say);
    for (const { label, cause } of failures) refuse({ label }, cause);
    if (!pictures.length) dialog.close();
    if (!dialog.open) return {};
    say("");
    dialog.querySelector(".row[hidden]").hidden = false;
    return await ask(dialog, pictures, options);
  } catch ({ message }) {
    say(`${message} Nothing was saved: choose the photos again later.`);
    return {};
  }
}

function ask(dialog, pictures, { takesCards }) {
  const cards = [...document.querySelectorAll("[data-onto]")];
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
  return new Promise((settle) => {
    dialog.addEventListener("close", () => settle({}));
    dialog.addEventListener("click", ({ target }) => {
      const { pairs } = target.dataset;
      if (pairs === "reversed") {
        photos.reverse();
        draw();
      } else if (pairs) {
        const onto = pairs === "yes" ? left.slice(0, photos.length).map(({ id }) => id) : [];
        settle({ onto, images: (takesCards ? photos : photos.slice(0, onto.length)).map(({ image }) => image) });
        dialog.close();
      }
    });
  });
}
