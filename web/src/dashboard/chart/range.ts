// Which indices the chart shows.

import type { Place } from '../../common/location';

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

/** A negative `from` counts back from the end. */
export function rangeOf(place: Place, length: number, usualEnd: number): Range {
  const to = Math.min(place.integer('to') ?? usualEnd, length - 1);
  const from = place.integer('from') ?? Math.max(0, to + 1 - USUAL_WIDTH);
  return clamped({ from: from < 0 ? length + from : from, to }, length);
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
