// Two timing trees as one, matched by the titles along each path.

import type { Judgement, Phase, Verdict } from '../api';

export type Side = 'after' | 'before';
export type Times = Record<Side, number>;

export interface PhasePair {
  /** Labels, from below the root. */
  path: string[];
  title: string;
  /** For workers, these two are summed over the threads. */
  total: Times;
  own: Times;
  /** Its part of the wall time. */
  wall: Times;
  /** What the change of its own time adds to the wall time. A tree's effects sum to its change. */
  effect: number;
  /** Present if the lab found that its own time moved by more than noise. */
  moved: Judgement | undefined;
  /** The effects of such phases, among it and all below it. */
  clearEffect: number;
  /** Without a verdict, nothing is known to have moved, nor to be noise. */
  isJudged: boolean;
  children: PhasePair[];
}

const sum = (values: readonly number[]): number => values.reduce((all, one) => all + one, 0);

export const change = ({ before, after }: Times): number => after - before;

export function pairPhases(
  oldRoot: Phase | undefined,
  newRoot: Phase,
  verdict: Verdict | undefined,
): PhasePair {
  const judgements = new Map(verdict?.phases.map((phase) => [JSON.stringify(phase.path), phase]));
  const labelOf = ({ title, parallel }: Phase): string =>
    parallel ? `${title} (parallel)` : title;
  const childrenOf = (phase: Phase | undefined): Map<string, Phase> =>
    new Map(phase?.children.map((child) => [labelOf(child), child]));

  const pair = (before: Phase | undefined, after: Phase | undefined, along: Phase[]): PhasePair => {
    const [old, current] = [childrenOf(before), childrenOf(after)];
    const children = [...new Map([...current, ...old])].map(([label, either]) =>
      pair(old.get(label), current.get(label), [...along, either]),
    );
    const times = (key: 'total' | 'own' | 'wall'): Times => ({
      before: before?.[key] ?? 0,
      after: after?.[key] ?? 0,
    });
    const effect = change(times('wall')) - sum(children.map(({ wall }) => change(wall)));
    const moved = judgements.get(JSON.stringify(along.map(({ title }) => title)));
    return {
      path: along.map(labelOf),
      title: labelOf(along.at(-1) ?? newRoot),
      total: times('total'),
      own: times('own'),
      wall: times('wall'),
      effect,
      moved,
      clearEffect: (moved ? effect : 0) + sum(children.map((child) => child.clearEffect)),
      isJudged: verdict !== undefined,
      children,
    };
  };
  return pair(oldRoot, newRoot, []);
}

/** Largest effect first. */
export function movedPhases(root: PhasePair): PhasePair[] {
  const all = (phase: PhasePair): PhasePair[] => [phase, ...phase.children.flatMap(all)];
  return all(root)
    .filter((phase) => phase.moved)
    .sort((a, b) => Math.abs(b.effect) - Math.abs(a.effect));
}

/** The phases from the root along `path`, for as far as it exists. */
export function phasesAlong(root: PhasePair, [title, ...rest]: readonly string[]): PhasePair[] {
  const child = root.children.find((phase) => phase.title === title);
  return [root, ...(child ? phasesAlong(child, rest) : [])];
}
