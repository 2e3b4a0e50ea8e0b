// A button marked `data-on-change` presses itself when a choice in its form is made by pointer or
// touch. With a keyboard every arrow key is a change, so there the button is left to the user.

let byKeyboard = false;

addEventListener("keydown", () => (byKeyboard = true));
addEventListener("pointerdown", () => (byKeyboard = false));
addEventListener("change", ({ target }) => {
  if (!byKeyboard) target.form?.querySelector("[data-on-change]")?.click();
});
