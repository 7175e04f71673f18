// Elements are made here and filled with text nodes, so no text is ever read as markup.

/**
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function find(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`the page has no ${type.name} #${id}`);
  return element;
}

/** @param {string} id */
export const byId = (id) => find(id, HTMLElement);

/** @typedef {Record<string, string | number>} Attributes */

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes
 * @param {(Node | string)[]} children
 */
function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/** @type {(tag: string, attributes: Attributes, ...children: (Node | string)[]) => HTMLElement} */
export const html = (tag, attributes, ...children) => fill(document.createElement(tag), attributes, children);

/** @type {(tag: string, attributes: Attributes, ...children: (Node | string)[]) => SVGElement} */
export const svg = (tag, attributes, ...children) => fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @type {(action: () => void, attributes: Attributes, ...children: (Node | string)[]) => HTMLElement} */
export function button(action, attributes, ...children) {
  const element = html("button", { type: "button", ...attributes }, ...children);
  element.addEventListener("click", action);
  return element;
}

/**
 * Shows text in an element, or hides the element if there is none.
 * @param {string} id
 * @param {string} text
 */
export function say(id, text) {
  if (byId(id).textContent !== text) byId(id).textContent = text;
  byId(id).hidden = text === "";
}

/**
 * Sets off the commands that a sentence has between backquotes.
 * @param {string} sentence
 */
export const withCode = (sentence) => sentence.split("`").map((part, i) => (i % 2 === 1 ? html("code", {}, part) : part));

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @type {(count: number, noun: string) => string} */
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;

/** @type {Map<string, string>} */
const drawn = new Map();

/**
 * Reports whether what a part of the page shows has changed since the last call. To leave
 * the rest alone keeps the focus, what is being typed, and a click that has begun.
 * @param {string} part
 * @param {unknown} content
 */
export function isStale(part, content) {
  const written = JSON.stringify(content), wasFresh = drawn.get(part) === written;
  drawn.set(part, written);
  return !wasFresh;
}

/**
 * Fills an element anew if the content from which it is made has changed.
 * @type {(id: string, content: unknown, make: () => (Node | string)[]) => void}
 */
export function refill(id, content, make) {
  if (isStale(id, content)) byId(id).replaceChildren(...make());
}

/**
 * Scrolls a box, and not the page, so that a part of it is in the middle, unless that is well in view.
 * @type {(box: Element, part: Element | null) => void}
 */
export function reveal(box, part) {
  if (!part) return;
  const outer = box.getBoundingClientRect(), inner = part.getBoundingClientRect(), margin = inner.height;
  if (inner.left < outer.left + margin || inner.right > outer.right - margin) box.scrollLeft += (inner.left + inner.right - outer.left - outer.right) / 2;
  if (inner.top < outer.top + margin || inner.bottom > outer.bottom - margin) box.scrollTop += (inner.top + inner.bottom - outer.top - outer.bottom) / 2;
}
