// Summaries of samples for the chart, and verdicts as text.

import { formatPercent } from '../common/format';
import type { Attribution } from './api';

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

/** What is known of whose doing a change is, in the terminal's words; '' if nothing is. */
export function formatAttribution({ cause, evidence }: Attribution): string {
  const verdict = cause === 'machine' ? 'the machine’s' : 'unclear';
  if (!evidence) return cause ? verdict : '';
  const moved = formatPercent(evidence.percent ?? 0);
  switch (evidence.kind) {
    case 'digests':
      return `${verdict}: same tool and inputs`;
    case 'control':
      return cause
        ? `${verdict}: the control moved ${moved}`
        : `but the control moved too, ${moved}`;
    case 'turns':
      if (!cause) return 'confirmed in turns';
      return `${verdict}: ${formatInterval(evidence.interval) || moved} in turns`;
  }
}
