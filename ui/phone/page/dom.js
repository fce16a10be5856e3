// Making and replacing elements. People's words only ever become text nodes.

/** @typedef {Node | string | number | false | null | undefined} Child */
/** @typedef {Child | Child[]} Children */

/**
 * Makes an element from a selector such as "p.muted.small".
 * @param {string} selector
 * @param {Children[]} children
 */
export function el(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes.filter(Boolean));
  element.append(...nodes(children));
  return element;
}

/** @param {Children[]} children */
function nodes(children) {
  return children.flat().flatMap((child) => {
    if (child instanceof Node) return [child];
    return child || child === 0 ? [document.createTextNode(String(child))] : [];
  });
}

/**
 * @template {Element} T
 * @param {T} element
 * @param {Record<string, string | number>} attributes
 */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  return element;
}

/**
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {Element[]} children
 */
export function svg(tag, attributes, ...children) {
  const element = set(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes);
  element.append(...children);
  return element;
}

/**
 * @param {string} classes such as "primary.wide"
 * @param {() => void} onClick
 * @param {Children[]} children
 */
export function button(classes, onClick, ...children) {
  const element = set(el(`button.${classes}`, ...children), { type: "button" });
  element.addEventListener("click", onClick);
  return element;
}

/**
 * A labelled box to type in, with its button.
 * @param {{label: string, action: string, attributes: Record<string, string | number>}} wording
 * @param {(typed: string) => void} onSubmit
 */
export function askFor({ label, action, attributes }, onSubmit) {
  const input = set(document.createElement("input"), { required: "", autocomplete: "off", ...attributes });
  const form = el("form.ask", el("label", el("span", label), input), el("button.primary", action));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    onSubmit(input.value);
  });
  return form;
}

/** Words for a screen reader alone. @param {string} text */
export const spoken = (text) => el("span.spoken", text);

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element;
}

/**
 * Gives an element these children, and moves none that stay. A box that is
 * being typed in would lose its focus.
 * @param {Element} parent
 * @param {Children[]} children
 */
export function fill(parent, ...children) {
  const wanted = nodes(children);
  for (const child of [...parent.childNodes]) {
    if (!wanted.includes(child)) child.remove();
  }
  wanted.forEach((child, i) => {
    if (parent.childNodes[i] !== child) parent.insertBefore(child, parent.childNodes[i] ?? null);
  });
}

/** @type {Map<string, {key: string, element: HTMLElement}>} */
const built = new Map();

/**
 * Builds a part of the page again only when its data has changed. News of other
 * things then takes no button from under a finger, and no words from a box.
 * @param {string} name
 * @param {unknown} data
 * @param {() => HTMLElement} build
 */
export function part(name, data, build) {
  const key = JSON.stringify(data);
  const last = built.get(name);
  if (last && last.key === key) return last.element;
  const element = build();
  built.set(name, { key, element });
  return element;
}

/** Ignores a second touch in the same place, since the first has put something else there. */
export function ignoreDoubleTouches() {
  const milliseconds = 300;
  const pixels = 24;
  /** @type {MouseEvent | undefined} */
  let last;
  document.addEventListener("click", (event) => {
    const gone = last?.target instanceof Node && !last.target.isConnected;
    const near = last && Math.hypot(event.clientX - last.clientX, event.clientY - last.clientY) < pixels;
    if (last && gone && near && event.detail > 0 && event.timeStamp - last.timeStamp < milliseconds) {
      event.stopPropagation();
      event.preventDefault();
      return;
    }
    last = event;
  }, { capture: true });
}
