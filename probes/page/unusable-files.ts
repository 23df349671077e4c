// A file may arrive and be of no use: a corrupt image, or the HTML that some servers send for whatever is missing.
import { LOAD_TRIPWIRE, TRIAL_FRAGMENT } from '../../harness/model/probe.ts';
import { apply, listen, whenSettled } from '../natives.ts';
import type { Realm } from '../realm/realm.ts';
import { reportUnusable } from '../realm/unusable.ts';

const loadFont = globalThis.FontFace?.prototype.load;

/** Hears an element's `error` event. */
export function hearFailure(realm: Realm, { target, isTrusted }: Event): void {
  const url = isTrusted ? fileOf(target) : undefined;
  if (!url?.startsWith(`${origin}/`)) return;
  reportUnusable(realm, url, target instanceof HTMLSourceElement ? 'audio' : (target as Element).localName);
}

function fileOf(target: EventTarget | null): string | undefined {
  if (target instanceof HTMLLinkElement) return target.relList.contains('stylesheet') ? target.href : undefined;
  const needsItsFile =
    target instanceof HTMLImageElement ||
    target instanceof HTMLScriptElement ||
    target instanceof HTMLAudioElement ||
    isLastSound(target);
  return needsItsFile && target.getAttribute('src') ? target.src : undefined;
}

/** After any other source, the browser goes on to the next. */
function isLastSound(target: EventTarget | null): target is HTMLSourceElement {
  return target instanceof HTMLSourceElement && target.matches('audio > source:last-of-type');
}

/**
 * No event tells of a font or a style's picture that the browser cannot use, so the probe tries each one itself.
 * `elementsFiles` are the pictures that an element speaks for.
 */
export function tryStyleFiles(realm: Realm, elementsFiles: ReadonlySet<string>): void {
  const tried = new Set<string>();
  const isStylesPicture = (url: string): boolean =>
    !elementsFiles.has(url) && !isIcon(url) && ![...document.images].some(({ src }) => src === url);

  listen<SecurityPolicyViolationEvent>(window, 'securitypolicyviolation', (event) => {
    const { originalPolicy, effectiveDirective, blockedURI: url } = event;
    if (originalPolicy !== LOAD_TRIPWIRE || !url.startsWith(`${origin}/`) || tried.has(url)) return;
    const isFont = effectiveDirective === 'font-src';
    if (!isFont && !(effectiveDirective === 'img-src' && isStylesPicture(url))) return;
    tried.add(url);
    const finish = realm.holds.block(isFont ? 'a font' : 'a picture', { mayBeEndless: true });
    const attempt = isFont ? tryFont : tryPicture;
    whenSettled(attempt(url + TRIAL_FRAGMENT), finish, () => {
      reportUnusable(realm, url, isFont ? 'font' : 'background');
      finish();
    });
  });
}

/** The browser asks for icons on its own account. */
function isIcon(url: string): boolean {
  const icons = document.querySelectorAll<HTMLLinkElement>('link[rel*=icon i]');
  return url === `${origin}/favicon.ico` || [...icons].some(({ href }) => href === url);
}

function tryFont(url: string): Promise<unknown> {
  return apply(loadFont, new FontFace('tried', `url("${CSS.escape(url)}")`), []);
}

function tryPicture(url: string): Promise<unknown> {
  return new Promise((resolve, reject) => {
    const image = document.createElement('img');
    listen(image, 'load', resolve);
    listen(image, 'error', reject);
    image.setAttribute('src', url);
  });
}
