// Describes elements, and brings the page into line with a description while keeping every element it can.
// What is kept keeps its focus, its caret and any touch on it. Words only ever become text nodes.

const SVG = new Set(["svg", "path", "text", "rect"]);
const described = new WeakMap();

/**
 * Describes an element. `key` tells it from its siblings, a name that starts with `on` is a listener,
 * and `made` is called once, with the new element. Children that are empty or false are left out.
 */
export function h(tag, { key = "", made, ...attributes }, ...children) {
  return { tag, key, made, attributes, children };
}

/** Class names, less those that are empty or false. */
export function classes(...names) {
  return names.filter(Boolean).join(" ") || undefined;
}

/** Makes these the children of `parent`. */
export function patch(parent, ...children) {
  const wanted = named(children.flat(Number.POSITIVE_INFINITY).filter(Boolean));
  const kept = new Map();
  for (const node of [...parent.childNodes]) {
    const name = described.get(node)?.name;
    if (wanted.has(name)) kept.set(name, node);
    else node.remove();
  }
  let next = parent.firstChild;
  for (const [name, child] of wanted) {
    const node = kept.get(name) ?? create(child);
    // Moving an element would take the focus from it, so those in its way move instead.
    if (node === next || node.contains(document.activeElement)) next = node.nextSibling;
    else parent.insertBefore(node, next);
    update(node, child);
    described.set(node, { name, attributes: child.attributes });
    if (!kept.has(name)) child.made?.(node);
  }
}

function named(children) {
  const counts = new Map();
  return new Map(
    children.map((child) => {
      const kind = typeof child === "string" ? "" : `${child.tag} ${child.key}`;
      counts.set(kind, (counts.get(kind) ?? 0) + 1);
      return [`${counts.get(kind)} ${kind}`, child];
    }),
  );
}

function create(child) {
  if (typeof child === "string") return document.createTextNode(child);
  if (SVG.has(child.tag)) return document.createElementNS("http://www.w3.org/2000/svg", child.tag);
  return document.createElement(child.tag);
}

function update(node, child) {
  if (typeof child === "string") {
    if (node.data !== child) node.data = child;
    return;
  }
  const before = described.get(node)?.attributes ?? {};
  for (const name of Object.keys({ ...before, ...child.attributes })) {
    const value = child.attributes[name];
    if (value === before[name]) continue;
    if (name.startsWith("on")) node[name] = value ?? null;
    else if (value === undefined) node.removeAttribute(name);
    else node.setAttribute(name, value);
  }
  patch(node, child.children);
}
