// Phones hide their scroll bars, so a list that goes on says so itself.

import { onSize } from './dom';

/** Keeps `data-more` at the sides on which `list` has more: "above", "below", "left", "right". */
export function withScrollHints<T extends HTMLElement>(list: T): T {
  const update = (): void => {
    const sides = {
      above: list.scrollTop,
      below: list.scrollHeight - list.clientHeight - list.scrollTop,
      left: list.scrollLeft,
      right: list.scrollWidth - list.clientWidth - list.scrollLeft,
    };
    const hidden = Object.entries(sides).filter(([, pixels]) => pixels > 1);
    list.dataset.more = hidden.map(([side]) => side).join(' ');
  };
  list.addEventListener('scroll', update, { passive: true });
  new MutationObserver(update).observe(list, { childList: true });
  onSize(list, update);
  return list;
}

const revealed = new Map<string | undefined, string | null>();

/** Scrolls a keyed list to its chosen item when that is another than last time, and only then. */
export function revealChoice(list: HTMLElement, selector: string): void {
  onSize(list, () => {
    const item = list.querySelector<HTMLElement>(selector);
    const name = item?.dataset.key ?? null;
    if (!item || revealed.get(list.dataset.key) === name) return;
    revealed.set(list.dataset.key, name);
    const [outer, inner] = [list.getBoundingClientRect(), item.getBoundingClientRect()];
    if (inner.top >= outer.top && inner.bottom <= outer.bottom) return;
    list.scrollTop += inner.top - outer.top - (outer.height - inner.height) / 2;
  });
}
