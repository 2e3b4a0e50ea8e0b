// Swapping the quoted lines, and copying the message.

const message = document.getElementById("message");
const picture = document.querySelector("#picture img");

document.getElementById("quotes")?.addEventListener("change", ({ target }) => target.form.submit());

// Over plain HTTP there is no clipboard API.
document.getElementById("copy").addEventListener("click", () => {
  message.select();
  message.setSelectionRange(0, message.value.length);
  const said = document.execCommand("copy") ? "Copied." : "It is selected. Copy it from the box.";
  document.getElementById("copied").textContent = said;
});

picture.decode().catch(() => {
  for (const part of document.querySelectorAll("#picture > :not(h2)")) part.hidden = !part.hidden;
});
