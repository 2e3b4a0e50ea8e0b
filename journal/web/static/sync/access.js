// A phone that was removed, or whose host turned sharing off, says so and keeps nothing.

import { element } from "../dom.js";
import { forget, items, thisSession } from "./storage.js";

const isPrivate = (item) => item.isPrivate || item.fields.some((field) => field.join().includes("private"));

function shutOut({ standing, message }) {
  // The host without its cookie is a stranger too, and can come back to what it had typed.
  if (standing === "stranger") return thisSession && location.reload();
  const unsent = items("outbox");
  items().filter((item) => item.session).forEach(forget);
  const count = unsent.length === 1 ? "One thing" : `${unsent.length} things`;
  const lost = unsent.length ? [element("p", { role: "alert" }, `${count} entered on this phone never reached the journal.`)] : [];
  if (!thisSession) return document.querySelector("main").append(...lost);

  const words = unsent.filter((item) => item.session === thisSession && !isPrivate(item)).sort((a, b) => a.order - b.order);
  const listed = words.map(({ label, typed }) => [label, typed].filter(Boolean).join(": ")).join("\n");
  const box = element("textarea", { readOnly: true, rows: 6, "aria-label": "What was not saved" }, listed);
  const heading = element("h1", { tabIndex: -1 }, "This phone is out");
  document.body.replaceChildren(
    element(
      "main",
      { className: "page" },
      heading,
      element("p", {}, message, " Nothing more is sent or kept."),
      ...lost,
      ...(listed ? [element("details", {}, element("summary", {}, "See it, to tell the secretary"), box)] : []),
      element("p", {}, "To come back, ask the host for a code and scan it."),
    ),
  );
  heading.focus();
}

// After the answer that told of it has been dealt with, so that nothing is kept anew.
document.addEventListener("shut-out", ({ detail }) => setTimeout(shutOut, 0, detail));
