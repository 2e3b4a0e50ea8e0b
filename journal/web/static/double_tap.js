// The second half of a double tap would act again, or hit whatever has been drawn there since, on
// this page or the next. This runs before the page is drawn, and in old browsers too, so in ES5.

(function () {
  "use strict";
  var MS = 400;
  var PX = 24;
  var CARRIED = "journal-last-tap";

  var lastTap = null;
  /** The last tap, if it changed the screen. */
  var actingTap;
  /** A tap from before the page was first shown has no true place: it is scaled for a wider page. */
  var shownAt = Infinity;

  /** A page's clock starts with the tap that asked for it, so only the place is handed on. */
  function handOn(tap) {
    try {
      sessionStorage.setItem(CARRIED, JSON.stringify(tap && { at: 0, x: tap.x, y: tap.y }));
    } catch (error) {
      // Storage is switched off, and the next page goes unguarded.
    }
  }

  function takeOver() {
    try {
      actingTap = JSON.parse(sessionStorage.getItem(CARRIED));
      sessionStorage.removeItem(CARRIED);
    } catch (error) {
      // As above.
    }
  }

  function isSlip(tap) {
    if (!actingTap || tap.at - actingTap.at > MS) return false;
    return tap.at < shownAt || Math.hypot(tap.x - actingTap.x, tap.y - actingTap.y) <= PX;
  }

  function onClick(event) {
    // A key press makes a click too, with no `detail`.
    lastTap = event.detail ? { at: event.timeStamp, x: event.clientX, y: event.clientY } : null;
    if (!lastTap) return;
    if (isSlip(lastTap) && !event.target.closest(".cut")) {
      event.preventDefault();
      event.stopImmediatePropagation();
    } else {
      actingTap = event.target.closest("[data-dialog], [data-close]") ? lastTap : null;
      if (!actingTap && event.target.closest("a[href]")) handOn(lastTap);
    }
  }

  function onSubmit(event) {
    actingTap = lastTap;
    if (!event.target.matches("[data-in-place]")) handOn(lastTap);
  }

  takeOver();
  requestAnimationFrame(function () {
    requestAnimationFrame(function () { shownAt = performance.now(); });
  });
  addEventListener("click", onClick, true);
  addEventListener("submit", onSubmit, true);
  addEventListener("keydown", function () { lastTap = null; }, true);
})();
