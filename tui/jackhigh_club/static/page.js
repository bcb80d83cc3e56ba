// What every screen shares: the host's words, elements, settings and notices.
// Text reaches the page only as text nodes, so a name can never be markup.

/**
 * @typedef {object} Given
 * @property {string} language
 * @property {Record<string, string>} words
 * @property {number} version
 * @property {number} beat
 * @property {number} silence
 * @property {string[]} go
 * @property {BySide<string>} colours
 * @property {{waits: number[][], sweet: number, good: number, loose: number, fumble: number,
 *   overrun: number}} swing
 */

/** @param {string} id */
export function find(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

/** @param {string} id */
export const input = (id) => /** @type {HTMLInputElement} */ (find(id));
/** @param {string} id */
export const canvas = (id) => /** @type {HTMLCanvasElement} */ (find(id));

/** @type {Given} */
export const given = JSON.parse(find("given").textContent);
export const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {string} name @param {Record<string, string | number>} values */
export function say(name, values = {}) {
  return given.words[name].replace(/\{(\w+)\}/g, (_, field) => String(values[field]));
}

/** @param {string} text */
export const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {(string | false | null | undefined)[]} parts */
export const dotted = (...parts) => parts.filter(Boolean).join(" · ");

/** @param {(string | false | null | undefined)[]} parts */
export function sentences(...parts) {
  const stopped = (/** @type {string} */ text) => (/[.!?…”»]$/.test(text) ? text : `${text}.`);
  return parts.flatMap((text) => (text ? stopped(capital(text)) : [])).join(" ");
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {string} classes @param {(Node | string | false | null)[]} children
 */
export function make(tag, classes = "", ...children) {
  const element = document.createElement(tag);
  if (classes) element.className = classes;
  element.append(...children.flatMap((child) => child || []));
  return element;
}

/** @param {string} text @param {() => void} act */
export function button(text, act, classes = "") {
  const element = make("button", classes, text);
  element.type = "button";
  element.addEventListener("click", act);
  return element;
}

/** @param {string} id @param {string} text */
export function write(id, text) {
  if (find(id).textContent !== text) find(id).textContent = text;
}

/** @type {WeakMap<Element, string>} */
const filledFrom = new WeakMap();

/**
 * Rebuild an element's children if what they show has changed. The focus keeps its place.
 * @param {HTMLElement} element @param {unknown} shown @param {() => (Node | string)[]} build
 */
export function fill(element, shown, build) {
  const key = JSON.stringify(shown);
  if (filledFrom.get(element) === key) return;
  filledFrom.set(element, key);
  const controls = () => [...element.querySelectorAll("button, a, input")];
  const place = controls().findIndex((each) => each === document.activeElement);
  element.replaceChildren(...build());
  /** @type {HTMLElement | undefined} */ (controls()[place])?.focus({ preventScroll: true });
}

/**
 * One of a row of buttons, of which one is chosen.
 * @param {string} text @param {boolean} chosen @param {() => void} choose
 */
export function choice(text, chosen, choose, classes = "") {
  const element = button(text, choose, classes);
  element.setAttribute("aria-pressed", String(chosen));
  return element;
}

/** What the browser keeps for this host. Where it may keep nothing, this lasts for the page. */
export const kept = {
  /** @type {Map<string, string>} */
  unsaved: new Map(),
  /** @param {string} name */
  get(name) {
    try {
      return this.unsaved.get(name) ?? localStorage.getItem(`jackhigh.${name}`) ?? "";
    } catch {
      return "";
    }
  },
  /** @param {string} name @param {string | boolean} value */
  set(name, value) {
    try {
      localStorage.setItem(`jackhigh.${name}`, String(value || ""));
    } catch {
      this.unsaved.set(name, String(value || ""));
    }
  },
};

/** @param {string} id */
export function showScreen(id) {
  for (const screen of document.querySelectorAll("main")) screen.hidden = screen.id !== id;
}

/** @param {(string | false)[]} parts */
export function entitle(...parts) {
  document.title = dotted(...parts, "Jackhigh");
}

/** For a screen reader. @param {string} text */
export function announce(text) {
  const log = find("live");
  if (text) log.append(make("p", "", text));
  if (log.children.length > 8) log.firstElementChild?.remove();
}

/** @param {string} text @param {string} classes */
export function toast(text, classes = "") {
  const toasts = find("toasts");
  const element = make("p", classes, text);
  toasts.append(element);
  if (toasts.children.length > 3) toasts.firstElementChild?.remove();
  setTimeout(() => element.remove(), Math.max(4000, 80 * text.length));
}

export const sheet = /** @type {HTMLDialogElement} */ (find("sheet"));
find("sheet-close").addEventListener("click", () => sheet.close());
sheet.addEventListener("click", (event) => event.target === sheet && sheet.close());

/**
 * Put up the one dialog, or bring it up to date.
 * @param {string} title @param {unknown} shown @param {() => (Node | string)[]} build
 */
export function showSheet(title, shown, build) {
  write("sheet-title", title);
  fill(find("sheet-body"), [title, shown], build);
  if (!sheet.open) sheet.showModal();
  if (!sheet.contains(document.activeElement)) find("sheet-close").focus();
}

/** Text with a button that copies it. Plain http has no clipboard API. @param {string} text */
export function copyable(text) {
  const field = make("input");
  Object.assign(field, { value: text, readOnly: true, ariaLabel: say("copy") });
  const copy = button(say("copy"), () => {
    field.select();
    if (document.execCommand("copy")) copy.textContent = say("copied");
  });
  return make("div", "pair", field, copy);
}
