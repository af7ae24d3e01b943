// Which of the detected steps matter most: those that are surest and largest.

import { percentChange, toneOf } from '../../common/format';
import type { Changes, Machine, Series, Slot, Step, Subject } from '../api';
import { ownersOfSeries } from '../context';

export interface Finding {
  step: Step;
  subject: Subject;
  series: Series;
}

export interface ChangedCommit {
  slot: Slot;
  /** The one that matters most comes first. */
  findings: [Finding, ...Finding[]];
}

/** Steps that are not blamed on a commit are listed apart, whichever way they go. */
export type Kind = 'worse' | 'better' | 'unblamed';

function kindOf({ step, series }: Finding): Kind | '' {
  return step.cause ? 'unblamed' : toneOf(step.after - step.before, series.higher_is_better);
}

/** Steps that still need attention, then those that may be one bad run, then accepted ones. */
function standing({ step }: Finding): number {
  return step.note !== undefined || step.cause === 'machine' ? 0 : step.confirmed ? 2 : 1;
}

/** The least change that its interval allows, such that halving weighs as much as doubling. */
function sureSize({ step }: Finding): number {
  const percent = percentChange(step.before, step.after);
  const [low, high] = step.interval ?? [percent, percent];
  const nearEnd = Math.max(low, Math.min(0, high));
  return Math.min(Math.abs(Math.log1p(Math.max(nearEnd, -100) / 100)), Number.MAX_SAFE_INTEGER);
}

function byImportance(a: Finding, b: Finding): number {
  return standing(b) - standing(a) || sureSize(b) - sureSize(a);
}

export function changedCommits(
  machine: Machine,
  changes: Changes,
  kind: Kind,
  order: 'largest' | 'newest',
): ChangedCommit[] {
  const owners = ownersOfSeries(machine);
  const commits = changes.commits.flatMap(({ slot, steps }): ChangedCommit[] => {
    const [first, ...rest] = steps
      .flatMap((step) => {
        const owner = owners.get(step.series);
        return owner ? { step, ...owner } : [];
      })
      .filter((finding) => kindOf(finding) === kind)
      .sort(byImportance);
    return first ? [{ slot, findings: [first, ...rest] }] : [];
  });
  if (order === 'newest') return commits;
  return commits.sort((a, b) => byImportance(a.findings[0], b.findings[0]));
}

/** Puts the members of `firsts` before all others, and otherwise keeps the order. */
export function withRoomForEach<T>(
  all: readonly T[],
  firsts: readonly T[][],
): { ordered: T[]; shown: number } {
  const shown = new Set(firsts.flat());
  const ordered = [...all].sort((a, b) => Number(shown.has(b)) - Number(shown.has(a)));
  return { ordered, shown: shown.size };
}
