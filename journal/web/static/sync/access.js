// What a page does when the server no longer lets this device in.

import { element, on } from "../dom.js";
import { allRecords, drop, wordsOf } from "./records.js";
import { thisSession } from "./storage.js";

/** A phone that was removed, or whose host turned sharing off, says so and keeps nothing. */
function shutOut({ standing, message }) {
  if (standing === "locked") {
    document.body.replaceChildren();
    return location.reload();
  }
  // A stranger may be the host without its cookie, or a phone that has to join again. Its words wait.
  if (standing === "stranger") return document.getElementById("pause") && location.reload();

  const unsent = allRecords().filter(({ state }) => state !== "draft");
  allRecords().forEach(drop);
  const count = unsent.length === 1 ? "One thing" : `${unsent.length} things`;
  const lost = unsent.length ? element("p", { role: "alert" }, `${count} entered on this phone never reached the journal.`) : "";
  if (!thisSession) return document.querySelector("main").append(lost);

  const about = (record) => [record.label, record.isShared && wordsOf(record)].filter(Boolean).join(": ");
  const listed = unsent.filter(({ session }) => session === thisSession).map(about).join("\n");
  const box = element("textarea", { readOnly: true, rows: 6, "aria-label": "What was not saved" }, listed);
  const heading = element("h1", { tabIndex: -1 }, "This phone is out");
  const parts = [
    element("p", {}, message, " Nothing more is sent or kept."),
    lost,
    listed && element("details", {}, element("summary", {}, "See it, to tell the secretary"), box),
    element("p", {}, "To come back, ask the host for a code and scan it."),
  ];
  document.body.replaceChildren(element("main", { className: "page" }, heading, ...parts));
  heading.focus();
}

// After the answer that told of it has been dealt with, so that nothing is kept anew.
on("shut-out", ({ detail }) => setTimeout(shutOut, 0, detail));
