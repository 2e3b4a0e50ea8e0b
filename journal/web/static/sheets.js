// A link with `data-sheet` opens that dialog, filled in from the link's query.
// Without scripts, the same link leads to the entry's whole form.

function open(sheet, link) {
  const form = sheet.querySelector("form");
  // A sheet inside a form adds its choice to the ones made there.
  if (!form && link.closest("form")?.reportValidity() === false) return;
  const given = new URL(link.href).searchParams;
  for (const name of link.dataset.carry?.split(" ") ?? []) {
    given.set(name, new FormData(link.closest("form")).get(name) ?? "");
  }
  for (const field of form?.elements ?? []) {
    const values = given.getAll(field.name);
    if (field.type === "hidden" && values.length) field.value = values[0];
    else if (field.matches("[type=radio], [type=checkbox]")) {
      field.checked = values.length ? values.includes(field.value) : field.defaultChecked;
    }
  }
  sheet.showModal();
}

document.addEventListener("click", (event) => {
  const { target } = event;
  const link = target.closest("[data-sheet]");
  const sheet = link && document.getElementById(link.dataset.sheet);
  if (sheet) {
    event.preventDefault();
    open(sheet, link);
  }
});
