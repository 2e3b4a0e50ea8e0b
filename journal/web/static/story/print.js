// Opens the browser's print dialog, once the book's fonts and photos are there.

document.getElementById("print").addEventListener("click", () => print());
addEventListener("load", () => document.fonts.ready.then(() => print()));
