// Summaries of samples for the chart, and verdicts as text.

import { formatPercent } from '../common/format';
import type { Cause } from './api';

export const CAUSES: Record<Cause, string> = {
  machine: 'the machine’s doing',
  unclear: 'may be the machine’s doing',
};

/** Interpolates between the closest ranks: 0 is the minimum and 100 the maximum. */
export function percentile(samples: readonly number[], percent: number): number {
  const sorted = [...samples].sort((a, b) => a - b);
  const rank = (percent / 100) * (sorted.length - 1);
  const [below = NaN, above = below] = sorted.slice(Math.floor(rank));
  return below + (above - below) * (rank % 1);
}

/** '' for an interval that is unknown or a single value. */
export function formatInterval(interval: readonly [number, number] | undefined): string {
  return interval && interval[0] !== interval[1] ? interval.map(formatPercent).join(' to ') : '';
}
