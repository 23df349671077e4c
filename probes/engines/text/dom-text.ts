import type { Rect } from '../../../harness/model/geometry.ts';
import { boxOf, isElement, isShown, shownChildren, styleOf, viewOf } from '../page/elements.ts';
import { Reach } from '../page/reach.ts';
import { Surface } from '../page/surface.ts';
import { type Piece, type TextLine, tidy } from './line.ts';

// Their children are not laid out as text.
const OPAQUE = new Set(['canvas', 'video', 'audio', 'iframe', 'input', 'textarea', 'select', 'script', 'style']);
const APART = new Set(['br', 'button', 'input', 'textarea', 'select', 'text']);
const WORDLESS_INPUTS = new Set(['checkbox', 'radio', 'range', 'color', 'file', 'image', 'password']);

/** What a form control shows. */
function controlText(element: Element): string {
  if (element.localName === 'select') return (element as HTMLSelectElement).selectedOptions[0]?.label ?? '';
  if (element.localName !== 'input' && element.localName !== 'textarea') return '';
  const { type, value, placeholder } = element as HTMLInputElement;
  return WORDLESS_INPUTS.has(type) ? '' : value || placeholder;
}

/** The text of a `::before` or an `::after`. */
function generatedText(style: CSSStyleDeclaration): string {
  const [, text] = /^"(.+)"$/s.exec(style.content) ?? [];
  if (!text || style.display === 'none' || style.opacity === '0' || style.visibility !== 'visible') return '';
  return text.replace(/\\a ?/g, ' ').replace(/\\(.)/g, '$1');
}

const isInline = (style: CSSStyleDeclaration): boolean => /^(inline|contents)/.test(style.display);

function transformed(text: string, transform: string): string {
  if (transform === 'uppercase') return text.toUpperCase();
  if (transform === 'lowercase') return text.toLowerCase();
  return transform === 'capitalize' ? text.replace(/(?<=^|\s)\p{Ll}/gu, (letter) => letter.toUpperCase()) : text;
}

function hasInk(style: CSSStyleDeclaration): boolean {
  const clear = /^rgba\(.*, 0\)$/.test(style.webkitTextFillColor);
  const outlined = style.textShadow !== 'none' || style.webkitTextStrokeWidth !== '0px';
  return !clear || outlined || style.backgroundClip === 'text';
}

/** The text inside an element that a player can see, if need be by scrolling. */
export function domLines(root: Element): TextLine[] {
  const surface = new Surface(viewOf(root));
  const reach = new Reach(root.ownerDocument);
  const range = root.ownerDocument.createRange();
  const lines: TextLine[] = [];
  let line = { text: '', written: '', pieces: [] as Piece[] };

  const endLine = (): void => {
    if (line.pieces.length > 0)
      lines.push({ ...line, text: tidy(line.text), written: tidy(line.written), flows: true });
    line = { text: '', written: '', pieces: [] };
  };

  const add = (written: string, element: Element, style: CSSStyleDeclaration, measure: () => Rect): void => {
    if (written === '') return;
    const text = transformed(written, style.textTransform);
    if (written.trim() !== '') {
      const extent = measure();
      const hasSize = extent.width > 0 && extent.height > 0;
      if (!hasSize || !hasInk(style) || !isShown(element) || !reach.includes(element, extent)) return;
      // Margins part words as well as spaces do.
      const last = line.pieces.at(-1)?.extent;
      if (last && extent.x - (last.x + last.width) > Math.min(last.height, extent.height) / 5) {
        line.text += ' ';
        line.written += ' ';
      }
      line.pieces.push({ text: tidy(text), surface, extent, element });
    }
    line.text += text;
    line.written += written;
  };

  const addGenerated = (element: Element, style: CSSStyleDeclaration): void => {
    const text = generatedText(style);
    if (text === '') return;
    if (!isInline(style)) endLine();
    add(text, element, style, () => boxOf(element));
    if (!isInline(style)) endLine();
  };

  const visit = (element: Element): void => {
    const style = styleOf(element);
    if (style.display === 'none' || style.opacity === '0') return;
    const apart = APART.has(element.localName) || !isInline(style);
    const after = getComputedStyle(element, '::after');
    // A caption is often an `::after` that is placed above its value.
    const isCaption =
      after.content !== 'none' &&
      after.position === 'absolute' &&
      Number.parseFloat(after.top) < element.clientHeight / 3;
    if (apart) endLine();
    addGenerated(element, getComputedStyle(element, '::before'));
    if (isCaption) addGenerated(element, after);
    add(controlText(element), element, style, () => boxOf(element));
    const folded = element.localName === 'details' && !(element as HTMLDetailsElement).open;
    for (const child of OPAQUE.has(element.localName) ? [] : shownChildren(element)) {
      if (isElement(child)) visit(child);
      else if (child.nodeType === Node.TEXT_NODE && !folded) {
        add((child as Text).data, element, style, () => {
          range.selectNodeContents(child);
          return boxOf(range);
        });
      }
    }
    if (!isCaption) addGenerated(element, after);
    if (apart) endLine();
  };

  visit(root);
  endLine();
  return lines;
}
