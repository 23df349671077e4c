// The only way in which this page makes elements. Text goes in as text nodes, so it is never read as markup.
import { cut, printable } from '../../words.ts';

export type Child = Node | string | number | false | null | undefined | Child[];
type Attributes = Record<string, string | number | boolean | undefined>;

function fill<E extends Element>(element: E, attributes: Attributes, children: Child[]): E {
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== undefined && value !== false) element.setAttribute(name, value === true ? '' : printable(`${value}`));
  }
  append(element, children);
  return element;
}

function append(element: Element, child: Child): void {
  if (Array.isArray(child)) for (const each of child) append(element, each);
  else if (child instanceof Node) element.append(child);
  else if (child !== false && child !== null && child !== undefined) element.append(printable(`${child}`));
}

/** A string in place of the attributes is the class. */
export function h<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes | string = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const all = typeof attributes === 'string' ? { class: attributes } : attributes;
  return fill(document.createElement(tag), all, children);
}

export function svg(tag: keyof SVGElementTagNameMap, attributes: Attributes, ...children: Child[]): SVGElement {
  return fill(document.createElementNS('http://www.w3.org/2000/svg', tag), attributes, children);
}

export function show(element: Element, ...children: Child[]): void {
  element.replaceChildren();
  append(element, children);
}

export function percent(part: number, whole: number): string {
  return `${(100 * part) / (whole || 1)}%`;
}

export function card(title: string, aside: Child, ...body: Child[]): HTMLElement {
  const head = h('header', {}, h('h3', {}, title), h('div', 'aside', aside));
  return h('section', { class: 'card', 'aria-label': title }, head, body);
}

/** A card that starts closed, and is built when it is first opened. */
export function drawer(title: string, aside: Child, body: () => Child): HTMLElement {
  const details = h('details', 'card', h('summary', {}, h('h3', {}, title), h('div', 'aside', aside)));
  details.addEventListener('toggle', () => append(details, body()), { once: true });
  return details;
}

export function table(rows: Child[][]): HTMLElement {
  const row = (cells: Child[]): HTMLElement =>
    h(
      'tr',
      {},
      cells.map((cell) => h('td', {}, cell)),
    );
  return h('div', 'scrolls', h('table', {}, h('tbody', {}, rows.map(row))));
}

/** Buttons of which one is pressed at a time. The first is, to begin with. */
export function choice<Value>(label: string, options: [Value, Child][], choose: (value: Value) => void): HTMLElement {
  const buttons = options.map(([value, text], index) => {
    const button = h('button', { type: 'button', 'aria-pressed': `${index === 0}` }, text);
    button.addEventListener('click', () => {
      for (const each of buttons) each.setAttribute('aria-pressed', `${each === button}`);
      choose(value);
    });
    return button;
  });
  return h('div', { class: 'choice', role: 'group', 'aria-label': label }, buttons);
}

export function jsonText(value: unknown, most = 200): string {
  const rounded = typeof value === 'number' && !Number.isInteger(value) ? Number(value.toPrecision(6)) : value;
  return cut(JSON.stringify(rounded) ?? 'nothing', most);
}
