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
