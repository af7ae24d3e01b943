// Which indices the chart shows.

import type { Changes, Place } from '../../common/location';
import type { Slot } from '../api';
import { findSlot, referenceTo } from '../commits';

export const USUAL_WIDTH = 75;

export const COMMIT_PARAMETERS = ['first', 'last', 'around'];

/** Brings back the usual range. */
export const NO_RANGE: Changes = Object.fromEntries(
  ['from', 'to', ...COMMIT_PARAMETERS].map((name) => [name, undefined]),
);

/** Both ends are included. */
export interface Range {
  from: number;
  to: number;
}

function clamped({ from, to }: Range, length: number): Range {
  const last = Math.max(0, Math.min(to, length - 1));
  return { from: Math.max(0, Math.min(from, last)), to: last };
}

/** The commits that the address names, and that are not among `slots`. */
export function unknownCommits(place: Place, slots: readonly Slot[]): string[] {
  return COMMIT_PARAMETERS.flatMap((name) => place.all(name)).filter(
    (reference) => reference && !findSlot(slots, reference),
  );
}

/** A negative `from` counts back from the end. With only a start, the range grows with the history. */
export function rangeOf(
  place: Place,
  slots: readonly Slot[],
  length: number,
  usualEnd: number,
): Range {
  const [first, last, middle] = COMMIT_PARAMETERS.map((name) => {
    const reference = place.get(name);
    return reference ? findSlot(slots, reference)?.index : undefined;
  });
  const start = place.integer('from') ?? first;
  const openEnd = middle === undefined ? usualEnd : middle + Math.floor(USUAL_WIDTH / 2);
  const end = place.integer('to') ?? last ?? (start === undefined ? openEnd : Infinity);
  const to = Math.min(end, length - 1);
  const from = start ?? Math.max(0, to + 1 - USUAL_WIDTH);
  return clamped({ from: from < 0 ? length + from : from, to }, length);
}

/** As indices, which `pinChart` replaces by commits. */
export function rangeParameters({ from, to }: Range, length: number): Changes {
  return { ...NO_RANGE, from, to: to >= length - 1 ? undefined : to };
}

/** The parameters of a chart that has `slot` in its middle, or as near to that as it can be. */
export function chartAround(slot: Slot): Changes {
  const { aside, kind, branch } = slot;
  return {
    around: referenceTo(slot),
    ...(aside && (kind === 'branch' ? { branch } : { try: 'on' })),
  };
}

/** Each edge moves out by the range's width or in by half of it. Undefined at a limit. */
export function movedRanges(
  range: Range,
  length: number,
): Record<'extendLeft' | 'retractLeft' | 'retractRight' | 'extendRight', Range | undefined> {
  const { from, to } = range;
  const width = to - from + 1;
  const half = Math.min(Math.floor(width / 2), Math.max(0, width - 2));
  const moved = (wanted: Range): Range | undefined => {
    const next = clamped(wanted, length);
    return next.from === from && next.to === to ? undefined : next;
  };
  return {
    extendLeft: moved({ from: from - width, to }),
    retractLeft: moved({ from: from + half, to }),
    retractRight: moved({ from, to: to - half }),
    extendRight: moved({ from, to: to + width }),
  };
}
