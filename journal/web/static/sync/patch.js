// Making an element match its redrawn twin. What is the same stays, and need not be laid out again.

/** A control is kept only if its attributes are the same, so no button changes its meaning. */
export function patch(old, fresh) {
  if (old.isEqualNode(fresh)) return old;
  if (takesAttributes(old, fresh)) copyAttributes(fresh, old);
  else if (!old.cloneNode().isEqualNode(fresh.cloneNode())) {
    old.replaceWith(fresh);
    return fresh;
  }
  let next = old.firstChild;
  for (const wanted of [...fresh.childNodes]) {
    const moved = wanted.id && wanted.id !== next?.id && [...old.children].find(({ id }) => id === wanted.id);
    while (moved && next && next !== moved) next = discard(next);
    next = next ? patch(next, wanted).nextSibling : old.appendChild(wanted).nextSibling;
  }
  while (next) next = discard(next);
  return old;
}

/** Undo names another write after each save, but means the same. */
const takesAttributes = (old, fresh) => old.nodeName === fresh.nodeName && old.id === fresh.id && old.matches?.("div, p, #undo");

function copyAttributes(from, to) {
  for (const name of to.getAttributeNames()) if (!from.hasAttribute(name)) to.removeAttribute(name);
  for (const { name, value } of from.attributes) if (to.getAttribute(name) !== value) to.setAttribute(name, value);
}

function discard(node) {
  const { nextSibling } = node;
  node.remove();
  return nextSibling;
}
