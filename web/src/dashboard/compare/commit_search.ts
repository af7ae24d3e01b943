// Finds commits by the start of a hash, or by any words of a title, author, branch or version.

import type { Slot } from '../api';

/** Fewer digits than this are likelier to be a number in a title. */
const SHORTEST_HASH = 4;

/** Lower is better; undefined if the slot does not match. */
function rankOf(slot: Slot, query: string, words: readonly string[]): number | undefined {
  const [hash = '', title = '', ...names] = [slot.hash, slot.title, slot.version, slot.branch].map(
    (text) => text.toLowerCase(),
  );
  if ([hash, title.replace(/\s+/g, ' '), ...names].includes(query)) return 0;
  if (query.length >= SHORTEST_HASH && hash.startsWith(query)) return 1;
  const text = ` ${[title, slot.author.toLowerCase(), ...names, slot.kind].join(' ')} `;
  if (text.includes(` ${query} `)) return 2;
  if (text.includes(query)) return 3;
  if (words.every((word) => text.includes(word))) return 4;
  return words.every((word) => text.includes(word) || hash.startsWith(word)) ? 5 : undefined;
}

/** The best matches first, and among equals the newest. */
export function searchCommits(slots: readonly Slot[], typed: string): Slot[] {
  const words = typed.toLowerCase().split(/\s+/).filter(Boolean);
  const newestFirst = [...slots].reverse();
  if (words.length === 0) return newestFirst;
  const query = words.join(' ');
  return newestFirst
    .flatMap((slot) => {
      const rank = rankOf(slot, query, words);
      return rank === undefined ? [] : { slot, rank };
    })
    .sort((a, b) => a.rank - b.rank)
    .map(({ slot }) => slot);
}
