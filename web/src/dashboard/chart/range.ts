// Which indices the chart shows.

import type { Changes, Place } from '../../common/location';
import type { Slot } from '../api';

const USUAL_WIDTH = 75;

/** Both ends are included. */
export interface Range {
  from: number;
  to: number;
}

function clamped({ from, to }: Range, length: number): Range {
  const last = Math.max(0, Math.min(to, length - 1));
  return { from: Math.max(0, Math.min(from, last)), to: last };
}

/** A negative `from` counts back from the end. With no `to`, the range grows with the history. */
export function rangeOf(place: Place, length: number, usualEnd: number): Range {
  const to = Math.min(place.integer('to') ?? (place.get('from') ? Infinity : usualEnd), length - 1);
  const from = place.integer('from') ?? Math.max(0, to + 1 - USUAL_WIDTH);
  return clamped({ from: from < 0 ? length + from : from, to }, length);
}

export function rangeParameters({ from, to }: Range, length: number): Changes {
  return { from, to: to >= length - 1 ? undefined : to };
}

/** The parameters of a chart that has `slot` in its middle, or as near to that as it can be. */
export function chartAround({ index, aside, kind, branch }: Slot, length: number): Changes {
  const to = Math.min(index + Math.floor(USUAL_WIDTH / 2), length - 1);
  return {
    ...rangeParameters({ from: Math.max(0, to + 1 - USUAL_WIDTH), to }, length),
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
