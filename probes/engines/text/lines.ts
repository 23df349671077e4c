import { show } from '../../predicates/values.ts';
import { collect, workingSources } from '../graph.ts';
import { selectAll } from '../page/elements.ts';
import { type Realm, realms } from '../realm.ts';
import { skipWithoutText } from '../skipping.ts';
import { canvasLines } from './canvas-text.ts';
import { domLines } from './dom-text.ts';
import { type TextLine, tidy } from './line.ts';
import { mightShow } from './might-show.ts';

function nodeLines(): TextLine[] {
  const drawn = workingSources().filter(({ reader }) => reader.text && !reader.elements);
  return collect((raw, reader) => Boolean(reader.text?.(raw)?.trim()), drawn, skipWithoutText)
    .filter((node) => node.visible)
    .map((node) => {
      const text = tidy(node.text ?? '');
      return { text, pieces: [{ text, node, surface: node.surface, extent: node.extent ?? undefined }] };
    });
}

/** The text that is drawn on the canvases of one frame. */
export function drawnLines({ view, drawing }: Realm): TextLine[] {
  return selectAll(view.document, 'canvas').flatMap((canvas) => canvasLines(canvas as HTMLCanvasElement, drawing));
}

/**
 * All the text that a player can see: the engines', the documents' and the canvases'. When only a `phrase`
 * is wanted, a document that cannot be showing it is left out.
 */
export function visibleLines(phrase?: string): TextLine[] {
  const inRealm = (realm: Realm): TextLine[] => {
    const page = realm.view.document;
    const isWorthReading = page.body && (phrase === undefined || mightShow(page, phrase));
    return [...(isWorthReading ? domLines(page.body) : []), ...drawnLines(realm)];
  };
  return [...nodeLines(), ...realms().flatMap(inRealm)];
}

/** The visible text inside the elements that match. Throws when none does. */
export function linesWithin(selector: string): TextLine[] {
  const found = realms().flatMap(({ view, drawing }) =>
    selectAll(view.document, selector).map((element) =>
      element.localName === 'canvas' ? canvasLines(element as HTMLCanvasElement, drawing) : domLines(element),
    ),
  );
  if (found.length === 0) throw new Error(`no element matches ${show(selector)}`);
  return found.flat();
}
