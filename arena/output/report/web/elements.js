// Every element is made here, and every string becomes a text node: nothing is ever parsed as markup.

/** @typedef {Node | string | false | null | undefined} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Record<string, string | number | undefined>} attributes
 * @param {...(Child | Child[])} children
 */
function element(tag, attributes, ...children) {
  const made = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined) made.setAttribute(name, String(value));
  }
  return fill(made, ...children);
}

/**
 * For a game's picture, which has no style sheet of its own.
 * @param {keyof HTMLElementTagNameMap} tag
 * @param {Record<string, string | number | undefined>} attributes
 * @param {Partial<CSSStyleDeclaration>} style
 * @param {...(Child | Child[])} children
 */
function styled(tag, attributes, style, ...children) {
  const made = element(tag, attributes, ...children);
  Object.assign(made.style, style);
  return made;
}

/**
 * @template {HTMLElement} Parent
 * @param {Parent} parent
 * @param {...(Child | Child[])} children
 */
function fill(parent, ...children) {
  parent.replaceChildren();
  for (const child of children.flat()) {
    if (child) parent.append(child);
  }
  return parent;
}

/**
 * @param {Child | Child[]} label
 * @param {() => void} action
 * @param {Record<string, string | number | undefined>} attributes
 */
function button(label, action, attributes = {}) {
  const made = element('button', { type: 'button', ...attributes }, label);
  made.addEventListener('click', action);
  return made;
}

/**
 * A mark from one share of its track's width to another.
 * @type {(kind: string, from: number, to?: number) => HTMLElement}
 */
function mark(kind, from, to) {
  const made = element('span', { class: kind });
  made.style.left = `${100 * from}%`;
  if (to !== undefined) made.style.width = `${100 * (to - from)}%`;
  return made;
}

/** A picture of numbers that are also given as text. @param {...Child} marks */
function track(...marks) {
  return element('span', { class: 'track', 'aria-hidden': 'true' }, marks);
}

/** @param {...(Child | Child[])} cells */
function tableRow(...cells) {
  return element('tr', {}, ...cells);
}

/** @type {(id: string, heading: string, ...children: (Child | Child[])[]) => HTMLElement} */
function section(id, heading, ...children) {
  return element('section', { id }, element('h2', {}, heading), ...children);
}

/**
 * Text between backticks is set as a command. Only for the arena's own sentences.
 * @param {string} sentence
 */
function note(sentence) {
  const parts = sentence.split('`').map((part, index) => (index % 2 ? element('code', {}, part) : part));
  return element('p', { class: 'note' }, parts);
}

/** @type {(label: string, command: string) => HTMLElement} */
function commandLine(label, command) {
  const code = element('code', {}, command);
  // A page that is served without https has no clipboard, so the command is selected too.
  const copy = button('Copy', () => {
    getSelection()?.selectAllChildren(code);
    navigator.clipboard?.writeText(command).then(
      () => fill(copy, 'Copied'),
      () => fill(copy, 'Selected'),
    );
  });
  return element('p', { class: 'command' }, element('span', {}, `${label} `, copy), code);
}

/** A side is told by its letter and shape as well as its colour. @param {number} side */
function sideBadge(side) {
  return element('span', { class: `badge side-${side}`, 'aria-hidden': 'true' }, 'ABCDEFGH'[side]);
}

/** @param {string[][]} figures each a value and what it counts */
function figureList(figures) {
  const items = figures.map(([value, label]) => element('li', {}, element('b', {}, value), ` ${label}`));
  return element('ul', { class: 'figures' }, items);
}
