// The one floating box that describes what the pointer or the keyboard is on.

import { type Child, fill, h } from './dom';

const GAP = 14;
const MARGIN = 8;

const box = h('div', {
  class: 'tooltip',
  attributes: { role: 'tooltip', 'aria-live': 'polite', hidden: true },
});

/** Shows `content` beside a point of the viewport, on whichever side it fits. */
export function showTooltip(x: number, y: number, content: Child): void {
  if (!box.isConnected) document.body.append(box);
  fill(box, content);
  box.hidden = false;
  const beside = (at: number, size: number, room: number): number =>
    Math.max(MARGIN, at + GAP + size + MARGIN <= room ? at + GAP : at - GAP - size);
  const left = beside(x, box.offsetWidth, document.documentElement.clientWidth);
  const top = beside(y, box.offsetHeight, innerHeight);
  box.style.transform = `translate(${Math.round(left)}px, ${Math.round(top)}px)`;
}

export function hideTooltip(): void {
  box.hidden = true;
}

export function withTooltip<T extends HTMLElement>(element: T, content: () => Child): T {
  element.addEventListener('pointermove', (event) => {
    showTooltip(event.clientX, event.clientY, content());
  });
  element.addEventListener('focus', () => {
    const { left, top, height } = element.getBoundingClientRect();
    if (element.matches(':focus-visible')) showTooltip(left, top + Math.min(height, 20), content());
  });
  for (const event of ['pointerleave', 'blur', 'click']) {
    element.addEventListener(event, hideTooltip);
  }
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
