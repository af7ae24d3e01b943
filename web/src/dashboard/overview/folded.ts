import { fold } from '../../common/controls';
import type { Child } from '../../common/dom';
import { plural } from '../../common/format';

/** The first few items, and the rest behind a summary. One more takes no more room than that. */
export function folded(key: string, items: readonly Child[], shown: number, noun: string): Child {
  const rest = items.slice(shown);
  if (rest.length < 2) return items;
  return [items.slice(0, shown), fold(key, plural(rest.length, `more ${noun}`), rest)];
}
