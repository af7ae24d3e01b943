// The little statistics that the page does itself.

import { formatPercent, percentChange } from '../common/format';
import type { Estimate } from './api';

/** Interpolates between the closest ranks: 0 is the minimum and 100 the maximum. */
export function percentile(samples: readonly number[], percent: number): number {
  const sorted = [...samples].sort((a, b) => a - b);
  const rank = (percent / 100) * (sorted.length - 1);
  const [below = NaN, above = below] = sorted.slice(Math.floor(rank));
  return below + (above - below) * (rank % 1);
}

/** In percent. */
export interface Change {
  percent: number;
  interval?: [number, number];
  /** The interval leaves out zero. */
  significant: boolean;
}

/** Adds the margins' squares, on a logarithmic scale where both values are positive. */
export function changeBetween(before: Estimate, after: Estimate): Change {
  const percent = percentChange(before.value, after.value);
  if (before.margin === undefined || after.margin === undefined) {
    return { percent, significant: false };
  }
  const positive = before.value > 0 && after.value > 0;
  const margin = positive
    ? Math.hypot(before.margin / before.value, after.margin / after.value)
    : Math.hypot(before.margin, after.margin);
  const bound = (offset: number): number =>
    percentChange(before.value, positive ? after.value * Math.exp(offset) : after.value + offset);
  const [low, high] = [bound(-margin), bound(margin)];
  return { percent, interval: [low, high], significant: low > 0 || high < 0 };
}

/** '' for an interval that is unknown or a single value. */
export function formatInterval(interval: readonly [number, number] | undefined): string {
  return interval && interval[0] !== interval[1] ? interval.map(formatPercent).join(' to ') : '';
}
