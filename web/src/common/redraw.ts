// Draws a view again without taking away what the reader was doing: the focus, half-typed text and
// the places that lists were scrolled to.

import { type Child, fill } from './dom';

const TRACKED = 'a[href], button, input, select, summary, [data-key]';

/** After a move to another address, a box shows what that address says. */
let hasTypedHere = false;
addEventListener('input', () => (hasTypedHere = true), { capture: true });
addEventListener('hashchange', () => (hasTypedHere = false));

/** In the order of the page. An element without a key goes by its text. */
function byIdentity(parent: HTMLElement): Map<string, HTMLElement> {
  const counts = new Map<string, number>();
  const all = new Map<string, HTMLElement>();
  for (const element of parent.querySelectorAll<HTMLElement>(TRACKED)) {
    const name = element.dataset.key ?? `${element.tagName}:${element.textContent}`;
    const count = (counts.get(name) ?? 0) + 1;
    counts.set(name, count);
    all.set(`${count}:${name}`, element);
  }
  return all;
}

function takesFocus(element: HTMLElement | undefined): boolean {
  element?.focus({ preventScroll: true });
  return element === document.activeElement;
}

/** Returns what puts the text and the caret of `box` into its successor. */
function rememberText(box: Element | null): ((successor: HTMLElement) => void) | undefined {
  if (!(box instanceof HTMLInputElement) || box.type !== 'search') return undefined;
  const { value, selectionStart, selectionEnd, ariaExpanded } = box;
  return (successor) => {
    if (!(successor instanceof HTMLInputElement)) return;
    if ((hasTypedHere && successor.value !== value) || ariaExpanded === 'true') {
      successor.value = value;
      successor.dispatchEvent(new Event('input'));
    }
    if (successor.value === value) successor.setSelectionRange(selectionStart, selectionEnd);
  };
}

/** Where the focused element is gone, the nearest control before it takes over, or `parent`. */
function focusNear(parent: HTMLElement, earlier: (HTMLElement | undefined)[]): void {
  // A box would bring up a phone's keyboard.
  if (earlier.reverse().some((one) => !one?.matches('input, ul') && takesFocus(one))) return;
  parent.tabIndex = -1;
  takesFocus(parent);
}

/** Replaces the content of `parent`. */
export function redraw(parent: HTMLElement, ...children: Child[]): void {
  const active = document.activeElement;
  const hadFocus = active !== parent && parent.contains(active);
  const restoreText = rememberText(active);
  const before = [...byIdentity(parent)].map(([identity, element]) => ({
    identity,
    focused: element === active,
    scroll: { top: element.scrollTop, left: element.scrollLeft },
  }));
  fill(parent, children);
  const after = byIdentity(parent);
  for (const { identity, scroll } of before) {
    if (scroll.top > 0 || scroll.left > 0) after.get(identity)?.scrollTo(scroll);
  }
  if (!hadFocus) return;
  const place = before.findIndex(({ focused }) => focused);
  const earlier = before.slice(0, place + 1).map(({ identity }) => after.get(identity));
  const successor = earlier.pop();
  if (successor && takesFocus(successor)) restoreText?.(successor);
  else focusNear(parent, earlier);
}
