// Text is drawn in the font that is there at the call. These are the ways in which that can change afterwards.
import { catchMethod } from '../call.ts';
import type { Canvas } from '../painter.ts';
import type { Studio } from '../studio.ts';

const fonts: FontFaceSet = globalThis.document?.fonts ?? Reflect.get(globalThis, 'fonts');

/** Styles of a canvas element that reach into its text, with the values that leave it alone. */
const PLAIN_STYLES = Object.entries({
  'letter-spacing': 'normal',
  'word-spacing': '0px',
  'font-feature-settings': 'normal',
  'font-variation-settings': 'normal',
  'font-size-adjust': 'none',
  'font-variant': 'normal',
  direction: 'ltr',
});

export function stylesItsText(canvas: Canvas): boolean {
  if (!('isConnected' in canvas && canvas.isConnected)) return false;
  const style = getComputedStyle(canvas);
  return PLAIN_STYLES.some(([name, plain]) => style.getPropertyValue(name) !== plain);
}

export const RELATIVE_SIZE = /(?<![\w/.])[\d.]+(r?em|ex|ch|r?lh|%|[sld]?v([wh]|min|max))(?=[\s/])/i;

/** Everything that a relative size may be relative to. */
export function sizesAround(canvas: Canvas): string {
  if (!('ownerDocument' in canvas)) return '';
  const sizes = [canvas, canvas.ownerDocument.documentElement].map((element) => getComputedStyle(element).fontSize);
  return `${sizes} ${window.innerWidth} ${window.innerHeight}`;
}

export class Fonts {
  private size = 0;
  /** Changes whenever the same text may come out differently. */
  version = 0;

  constructor(private readonly studio: Studio) {
    for (const name of ['add', 'delete', 'clear']) {
      catchMethod(Object.getPrototypeOf(fonts), name, (call) => {
        this.changing();
        return call.run();
      });
    }
  }

  /** Whether this text will look the same later. If not, drawing it is also what starts its font loading. */
  areReady(font: string, text: string): boolean {
    this.notice();
    return this.size === 0 || fonts.check(font, text);
  }

  /** Looks for faces that style sheets have brought. None of them has loaded before something asks for it. */
  notice(): void {
    if (fonts.size === this.size) return;
    this.size = fonts.size;
    this.changing();
  }

  private changing(): void {
    this.version++;
    this.studio.flush('fonts changed');
  }
}
