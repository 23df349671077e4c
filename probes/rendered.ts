/** Whether an element has a box and is not transparent. Qt WebEngine 6.4 is Chromium 102, with no `checkVisibility`. */
export function isRendered(element: Element): boolean {
  if (element.checkVisibility) return element.checkVisibility({ checkOpacity: true, checkVisibilityCSS: true });
  for (let each: Element | null = element; each; each = each.parentElement) {
    if (getComputedStyle(each).opacity === '0') return false;
  }
  return element.getClientRects().length > 0 && getComputedStyle(element).visibility === 'visible';
}
