// The one floating box that describes what the pointer, a finger or the keyboard is on.

import { type Child, fill, h } from './dom';

const GAP = 14;
const MARGIN = 8;

const box = h('div', {
  class: 'tooltip',
  attributes: { role: 'tooltip', 'aria-live': 'polite', hidden: true },
});
let described: Element | undefined;
let lastWasTouch = false;

/** Whether a finger made the latest click. It cannot hover, so its first tap only describes. */
export function isTap(): boolean {
  return lastWasTouch;
}

export function isDescribed(element: Element): boolean {
  return described === element;
}

/** Shows `content` beside a point of the viewport, on whichever side it fits. */
export function showTooltip(owner: Element, x: number, y: number, content: Child): void {
  if (!box.isConnected) document.body.append(box);
  described = owner;
  fill(box, content);
  box.hidden = false;
  const beside = (at: number, size: number, room: number): number =>
    Math.max(MARGIN, at + GAP + size + MARGIN <= room ? at + GAP : at - GAP - size);
  const left = beside(x, box.offsetWidth, document.documentElement.clientWidth);
  const top = beside(y, box.offsetHeight, innerHeight);
  box.style.transform = `translate(${Math.round(left)}px, ${Math.round(top)}px)`;
}

export function hideTooltip(): void {
  described = undefined;
  box.hidden = true;
}

export function showTooltipAt(element: Element, content: Child): void {
  const { left, top, height } = element.getBoundingClientRect();
  showTooltip(element, left, top + Math.min(height, 20), content);
}

export function hint(...text: Child[]): HTMLElement {
  return h('p', { class: 'hint' }, text);
}

/** `opens` says whether a click on the element does anything. */
export function withTooltip<T extends HTMLElement>(
  element: T,
  content: () => Child,
  opens = true,
): T {
  element.addEventListener('pointermove', ({ pointerType, clientX, clientY }) => {
    if (pointerType !== 'touch') showTooltip(element, clientX, clientY, content());
  });
  element.addEventListener('pointerleave', ({ pointerType }) => {
    if (pointerType !== 'touch') hideTooltip();
  });
  element.addEventListener('focus', () => {
    if (element.matches(':focus-visible')) showTooltipAt(element, content());
  });
  element.addEventListener('blur', hideTooltip);
  const onClick = (event: MouseEvent): void => {
    if (isTap() && !isDescribed(element)) {
      event.stopImmediatePropagation();
      const text = [content(), opens && hint('Tap again to open')];
      showTooltip(element, event.clientX, event.clientY, text);
    } else if (opens) {
      hideTooltip();
    }
  };
  element.addEventListener('click', onClick, { capture: true });
  return element;
}

/** Labelled values in two columns. */
export function facts(rows: readonly (readonly [string, Child] | false)[]): HTMLElement {
  return h(
    'dl',
    { class: 'facts' },
    rows.map((row) => row && [h('dt', {}, row[0]), h('dd', {}, row[1])]),
  );
}

addEventListener(
  'pointerdown',
  ({ pointerType, target }) => {
    lastWasTouch = pointerType === 'touch';
    if (lastWasTouch && !described?.contains(target as Node)) hideTooltip();
  },
  { capture: true },
);
addEventListener('keydown', () => (lastWasTouch = false), { capture: true });
addEventListener('scroll', () => {
  if (lastWasTouch) hideTooltip();
});
