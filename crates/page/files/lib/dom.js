// Builds elements. Strings always become text nodes, so that nobody's name can become markup.

/**
 * @typedef {Node | string | number | null | undefined | false} Leaf
 * @typedef {Leaf | Leaf[] | (Leaf | Leaf[])[]} Child
 * @typedef {Record<string, string | number | boolean | null | undefined | ((event: any) => unknown)>} Attributes
 */

/** @type {WeakMap<Element, Record<string, any>>} Each element's attributes, from which its listeners are read. */
const dressedWith = new WeakMap();
/** @type {WeakSet<object>} The buttons whose work is going on. */
const busy = new WeakSet();

/**
 * @param {Element} element
 * @param {...Child} children
 */
export function fill(element, ...children) {
  const nodes = document.createDocumentFragment();
  for (const child of children.flat(2)) {
    if (child || child === 0) nodes.append(child instanceof Node ? child : String(child));
  }
  element.replaceChildren(nodes);
}

/**
 * @template {Element} E
 * @param {E} element
 * @param {Attributes} attributes A function under `onclick` listens for `click`.
 * @param {Child[]} children
 * @returns {E}
 */
function dress(element, attributes, children) {
  dressedWith.set(element, attributes);
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function")
      element.addEventListener(name.slice(2), (event) => dressedWith.get(element)?.[name](event));
    else if (typeof value === "boolean" && !name.startsWith("aria-")) element.toggleAttribute(name, value);
    else if (value !== null && value !== undefined) element.setAttribute(name, String(value));
  }
  fill(element, ...children);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes} [attributes]
 * @param {...Child} children
 * @returns {HTMLElementTagNameMap[T]}
 */
export function h(tag, attributes = {}, ...children) {
  return dress(document.createElement(tag), attributes, children);
}

/**
 * @template {keyof SVGElementTagNameMap} T
 * @param {T} tag
 * @param {Attributes} [attributes]
 * @param {...Child} children
 * @returns {SVGElementTagNameMap[T]}
 */
export function svg(tag, attributes = {}, ...children) {
  return dress(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

/**
 * A small picture from the page's own markup, 100 units square.
 * @param {string} markup
 * @param {string} [className]
 */
export function picture(markup, className = "icon") {
  const element = svg("svg", { viewBox: "0 0 100 100", class: className, "aria-hidden": true });
  element.innerHTML = markup;
  return element;
}

/**
 * It takes no second click while the work of the first goes on.
 * @param {string} label
 * @param {() => unknown} onclick
 * @param {Attributes} [attributes]
 */
export function button(label, onclick, attributes = {}) {
  /** @param {{currentTarget: Element}} event */
  const act = async ({ currentTarget }) => {
    if (busy.has(currentTarget)) return;
    busy.add(currentTarget);
    try {
      await onclick();
    } finally {
      busy.delete(currentTarget);
    }
  };
  return h("button", { type: "button", "data-key": label, onclick: act, ...attributes }, label);
}

/**
 * Drops the second click of a double click, on whichever button has come under the pointer by then. Those marked
 * `data-repeats` only change what is shown, and take every click.
 */
export function ignoreDoubleClicks() {
  /** @param {MouseEvent} event */
  const drop = (event) => {
    const control = event.target instanceof Element && event.target.closest("button:not([data-repeats]), a");
    if (event.detail < 2 || !control) return;
    event.preventDefault();
    event.stopPropagation();
  };
  addEventListener("click", drop, { capture: true });
}

/**
 * @param {string} title
 * @param {...Child} children
 */
export function card(title, ...children) {
  return h("section", { class: "card" }, h("h2", {}, title), ...children);
}

/**
 * @param {string} label
 * @param {HTMLElement} control
 */
export function field(label, control) {
  return h("label", { class: "field" }, h("span", {}, label), control);
}

/**
 * @param {string} name
 * @param {string[][]} options Each a value and its label.
 * @param {string} chosen
 */
export function select(name, options, chosen) {
  return h(
    "select",
    { name },
    options.map(([value, label]) => h("option", { value, selected: value === chosen }, label)),
  );
}

/**
 * A button that asks for a file.
 * @param {string} label
 * @param {Attributes} attributes
 * @param {(file: File) => unknown} chosen
 */
export function fileButton(label, attributes, chosen) {
  /** @param {{target: HTMLInputElement}} event */
  const onchange = ({ target }) => {
    if (target.files?.[0]) chosen(target.files[0]);
    target.value = "";
  };
  /** @param {{target: {nextElementSibling: HTMLElement}}} event */
  const onclick = ({ target }) => target.nextElementSibling.click();
  return [
    h("button", { type: "button", "data-key": label, onclick }, label),
    h("input", { type: "file", hidden: true, onchange, ...attributes }),
  ];
}

/** @param {Element} element */
function listenersOf(element) {
  return Object.entries(dressedWith.get(element) ?? {}).flatMap(([name, it]) => (typeof it === "function" ? name : []));
}

/**
 * Gives a function that shows new content in `element`. Call it at every change: nothing needs listing, so nothing can
 * be forgotten. If the markup is the same as last time, the old elements stay, with all that was typed in them, and
 * only take the new listeners. So a listener must find elements from its event.
 *
 * Otherwise the focus stays on the control with the same `data-key`, or else goes to the element, so that a push never
 * loses a keyboard user's place.
 * @param {HTMLElement} element
 * @returns {(content: Child) => void}
 */
export function region(element) {
  let shown = { markup: "", elements: /** @type {Element[]} */ ([]) };
  return (content) => {
    const draft = h("div", {}, content);
    const elements = [...draft.querySelectorAll("*")];
    const markup = JSON.stringify([draft.innerHTML, elements.map(listenersOf)]);
    if (markup === shown.markup)
      return shown.elements.forEach((old, place) => dressedWith.set(old, dressedWith.get(elements[place]) ?? {}));
    shown = { markup, elements };
    const focused = element.contains(document.activeElement) ? document.activeElement : null;
    fill(element, [...draft.childNodes]);
    if (!focused || focused === element) return;
    const twin = element.querySelector(`[data-key="${CSS.escape(focused.getAttribute("data-key") ?? "")}"]`);
    if (!twin) element.tabIndex = -1;
    (twin instanceof HTMLElement ? twin : element).focus({ preventScroll: true });
  };
}

/**
 * A disabled fieldset is neither checked nor sent.
 * @param {HTMLFieldSetElement} fields
 * @param {boolean} isWanted
 */
export function offer(fields, isWanted) {
  fields.disabled = fields.hidden = !isWanted;
}
