// Reading a document's text as a player would takes styles and layout, and a wait does it on every frame. On most of
// those frames, one of the wanted words is plainly nowhere in sight.
import { isShown, rootsOf } from '../page/elements.ts';

const generated = new WeakMap<CSSStyleSheet, { rules: number; text: string }>();

/** The `content` declarations of a style sheet. Undefined when it cannot be read. */
function generatedBy(sheet: CSSStyleSheet): string | undefined {
  try {
    const rules = sheet.cssRules;
    const known = generated.get(sheet);
    if (known?.rules === rules.length) return known.text;
    const declarations = [...rules].flatMap(({ cssText }) => cssText.match(/[\s;{]content: [^\n]*|^@import/g) ?? []);
    const text = declarations.join().toLowerCase();
    generated.set(sheet, { rules: rules.length, text });
    return text;
  } catch {
    return undefined;
  }
}

function mightGenerate(root: Document | ShadowRoot, word: string): boolean {
  return [...root.styleSheets, ...root.adoptedStyleSheets]
    .map(generatedBy)
    .some((text) => text === undefined || text.includes(word) || /content: [^;]*(attr|var)\(|@import/.test(text));
}

function inControl(root: ParentNode, word: string): boolean {
  return [...root.querySelectorAll<HTMLInputElement>('input, textarea, option')].some(
    ({ value, placeholder, textContent }) => `${value} ${placeholder} ${textContent}`.toLowerCase().includes(word),
  );
}

/** Whether the word starts in a text node that is rendered. It may run on into the next. */
function inTextNode(root: Document | ShadowRoot, word: string): boolean {
  const top = (root as Document).body ?? root;
  const all = (top.textContent ?? '').toLowerCase();
  const walker = document.createTreeWalker(top, NodeFilter.SHOW_TEXT);
  let end = 0;
  for (let at = all.indexOf(word); at >= 0; at = all.indexOf(word, end)) {
    while (end <= at && walker.nextNode()) end += (walker.currentNode as Text).data.toLowerCase().length;
    const { parentElement } = walker.currentNode;
    if (end <= at || !parentElement || isShown(parentElement)) return true;
  }
  return false;
}

/** False only when the document's visible text cannot hold the phrase, in any case. */
export function mightShow(page: Document, phrase: string): boolean {
  const roots = rootsOf(page);
  // Each part is looked for by itself: a label, its colon and its number may come from three places.
  const words = phrase.toLowerCase().match(/[a-z]+|\d+|\p{L}/gu) ?? [];
  return words.every((word) =>
    roots.some((root) => inTextNode(root, word) || inControl(root, word) || mightGenerate(root, word)),
  );
}
