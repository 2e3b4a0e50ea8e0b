// Fitting the play screen and its dialogs to what a phone's keyboard leaves of the screen.
// Safari does not resize the page for it: it only says so in `visualViewport`.

function fit() {
  const { height, offsetTop, scale } = visualViewport;
  const { style, clientHeight } = document.documentElement;
  const isCovered = scale < 1.01 && clientHeight - height > 1;
  style.setProperty("--seen", isCovered ? `${height}px` : "");
  style.setProperty("--seen-top", isCovered ? `${offsetTop}px` : "");
}

if (document.getElementById("box")) {
  visualViewport.addEventListener("resize", fit);
  visualViewport.addEventListener("scroll", fit);
}
