// Reading and filling a form's controls.

export const TYPED = "textarea:not([readonly]), input:not([type]), input[type=text]";
export const CHOICES = "[type=radio], [type=checkbox]";

export const isChanged = (control) =>
  control.matches(CHOICES) ? control.checked !== control.defaultChecked : control.value !== control.defaultValue;

export const valuesOf = (fields, wanted) => fields.flatMap(([name, value]) => (name === wanted && value ? [value] : []));

/** Without its files, and without its key: a record has its own. */
export const fieldsOf = (form) => [...new FormData(form)].filter(([name, value]) => name !== "key" && typeof value === "string");

/** Whether a field has the value that its page showed. See notation/forms.py for `was:`. */
export const isAsShown = (fields, name) =>
  fields.some(([other]) => other === `was:${name}`) && valuesOf(fields, name).join() === valuesOf(fields, `was:${name}`).join();

/** The names of the fields into which something was typed. */
export function typedNames(form) {
  const typed = [...form.elements].filter((control) => control.matches(TYPED) && control.value.trim());
  return typed.map(({ name }) => name).filter((name) => !isAsShown(fieldsOf(form), name));
}

/** Give these controls their values, and unfold the ones that then differ from the page as drawn. */
export function fill(controls, fields) {
  for (const control of controls) {
    const values = fields.filter(([name]) => name === control.name).map(([, value]) => value);
    const nth = controls.filter(({ name }) => name === control.name).indexOf(control);
    if (!control.matches(CHOICES)) control.value = values[nth] ?? control.value;
    else if (values.length || control.type === "checkbox") control.checked = values.includes(control.value);
    if (control.matches(`${TYPED}, ${CHOICES}`) && isChanged(control)) control.closest("details")?.toggleAttribute("open", true);
  }
}
