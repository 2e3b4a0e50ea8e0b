// For a browser that is too old for the modules, and so in ES5. It gets the plain forms, is told
// why, and still follows a Cut or an erasure by loading the page again.

(function () {
  "use strict";
  var EVERY_MS = 1000;
  var FORM_MS = 10000; // a form that was sent brings its own page

  // The newest things that the modules need.
  if (window.AbortSignal && AbortSignal.timeout && window.HTMLDialogElement) return;
  document.documentElement.setAttribute("data-plain", ""); // storage.js then stops them

  var note = document.createElement("p");
  note.className = "hint";
  note.textContent =
    "This is an old browser. Saving and Cut work, but it keeps no drafts, and shows others’ entries only as a page loads.";
  var place = document.querySelector(".telling") || document.querySelector("main");
  if (place) place.insertBefore(note, place.firstChild);

  var screen = document.getElementById("pause");
  if (!screen) return;
  var watched = screen.dataset;
  var sentAt = 0;

  function isOutdated(answer) {
    if (answer.status !== 200 && answer.status !== 204) return answer.status === 403;
    var pauses = answer.getResponseHeader("X-Pauses") || "";
    return pauses !== watched.pauses || answer.getResponseHeader("X-Withdrawn") !== watched.stamp;
  }

  function follow() {
    var request = new XMLHttpRequest();
    request.open("GET", watched.watch);
    request.setRequestHeader("X-In-Place", "1");
    request.timeout = 4 * EVERY_MS;
    request.onloadend = function () {
      if (!isOutdated(request) || Date.now() - sentAt < FORM_MS) return setTimeout(follow, EVERY_MS);
      document.body.hidden = true;
      location.replace(watched.mode === "open" ? document.body.dataset.here || watched.home : watched.address);
    };
    request.send();
  }

  document.addEventListener("submit", function () {
    sentAt = Date.now();
  });
  follow();
})();
