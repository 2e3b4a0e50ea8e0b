// Making an element match its redrawn twin. What is the same stays, and need not be laid out again.

/** A node is kept only if its tag and attributes are the same, so no button changes its meaning. */
export function patch(old, fresh) {
  if (old.isEqualNode(fresh)) return old;
  if (!old.cloneNode().isEqualNode(fresh.cloneNode())) {
    old.replaceWith(fresh);
    return fresh;
  }
  let next = old.firstChild;
  for (const wanted of [...fresh.childNodes]) {
    const moved = wanted.id && [...old.children].find(({ id }) => id === wanted.id);
    while (moved && next && next !== moved) next = discard(next);
    next = next ? patch(next, wanted).nextSibling : old.appendChild(wanted).nextSibling;
  }
  while (next) next = discard(next);
  return old;
}

function discard(node) {
  const { nextSibling } = node;
  node.remove();
  return nextSibling;
}
