// What the shell remembers between starts. It can do without, if storage is full.

import { ROOT } from "./versions.js";

export const recall = (name) => localStorage.getItem(`${ROOT} ${name}`);

export function remember(name, value) {
  try {
    localStorage.setItem(`${ROOT} ${name}`, value);
  } catch {
    // As above.
  }
}
