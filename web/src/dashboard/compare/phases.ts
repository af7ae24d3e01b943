// Two timing trees as one, matched by the titles along each path.

import type { Estimate, Phase } from '../api';
import { type Change, changeBetween } from '../statistics';

export interface Times extends Change {
  before: number;
  after: number;
  /** Noise may explain the change. With a single sample nothing is known, and this is false. */
  withinNoise: boolean;
}

export interface PhasePair {
  /** Titles, from below the root. */
  path: string[];
  title: string;
  parallel: boolean;
  total: Times;
  own: Times;
  children: PhasePair[];
}

export type Side = 'after' | 'before';

/** Of the whole time. */
const SMALLEST_EFFECT = 0.001;
const MOST_THREADS = 256;
const ABSENT: Estimate = { value: 0, margin: 0 };

function times(before = ABSENT, after = ABSENT): Times {
  const change = changeBetween(before, after);
  const withinNoise = change.interval !== undefined && !change.significant;
  return { ...change, before: before.value, after: after.value, withinNoise };
}

export function pairPhases(
  before: Phase | undefined,
  after: Phase | undefined,
  path: string[] = [],
): PhasePair {
  const keyOf = ({ title, parallel }: Phase): string => (parallel ? `${title} (parallel)` : title);
  const childrenOf = (phase: Phase | undefined): Map<string, Phase> =>
    new Map(phase?.children.map((child) => [keyOf(child), child]));
  const [old, current] = [childrenOf(before), childrenOf(after)];
  const keys = [...new Set([...current.keys(), ...old.keys()])];
  const either = after ?? before;
  return {
    path,
    title: either ? keyOf(either) : '',
    parallel: either?.parallel ?? false,
    total: times(before?.total, after?.total),
    own: times(before?.own, after?.own),
    children: keys.map((key) => pairPhases(old.get(key), current.get(key), [...path, key])),
  };
}

/** How much of the parent's time a unit of its parallel children's takes: they share threads. */
function workersWeight(parent: PhasePair, side: Side): number {
  const sum = (parallel: boolean): number =>
    parent.children.reduce((all, c) => all + (c.parallel === parallel ? c.total[side] : 0), 0);
  const waited = parent.total[side] - parent.own[side] - sum(false);
  return Math.max(1 / MOST_THREADS, Math.min(1, waited / sum(true) || 1));
}

/** Each child's part of its parent's time. */
export function shares(parent: PhasePair, side: Side): number[] {
  const weight = workersWeight(parent, side);
  const times = parent.children.map(({ total, parallel }) => total[side] * (parallel ? weight : 1));
  const whole = Math.max(
    parent.total[side],
    times.reduce((sum, time) => sum + time, 0),
  );
  return times.map((time) => time / whole || 0);
}

/** The phases whose own time moved beyond its noise, by their effect on the whole. */
export function movedPhases(root: PhasePair): PhasePair[] {
  const effects = (phase: PhasePair, weight: number): { phase: PhasePair; effect: number }[] => [
    { phase, effect: weight * Math.abs(phase.own.after - phase.own.before) },
    ...phase.children.flatMap((child) =>
      effects(child, weight * (child.parallel ? workersWeight(phase, 'after') : 1)),
    ),
  ];
  const least = SMALLEST_EFFECT * Math.max(root.total.before, root.total.after);
  return effects(root, 1)
    .filter(({ phase, effect }) => !phase.own.withinNoise && effect > least)
    .sort((a, b) => b.effect - a.effect)
    .map(({ phase }) => phase);
}

/** The phases from the root along `path`, for as far as it exists. */
export function phasesAlong(root: PhasePair, [title, ...rest]: readonly string[]): PhasePair[] {
  const child = root.children.find((phase) => phase.title === title);
  return [root, ...(child ? phasesAlong(child, rest) : [])];
}
