// The chart's settings, read from the URL.

import type { Line, Slot, Subject } from '../api';
import { type Context, toolchainsOf } from '../context';
import { headlines } from '../metrics';
import { type Range, rangeOf, USUAL_WIDTH } from './range';

export const STATISTICS = { min: 0, p50: 50, p90: 90, p95: 95, max: 100 };

/** Besides metrics, `show` lists this. */
export const WARM_UP = 'warmup';

export const VARIANCE = 'variance';
export const NONDETERMINISM = 'nondeterminism';
export const STEPS = 'steps';
const MARKS = [VARIANCE, NONDETERMINISM, STEPS];

/** How many commits of the main line follow a branch's start, before the range is changed. */
const AFTER_BRANCH = 10;

/** With fewer, there is little to see but the samples. */
const FEW_COMMITS = 5;

export interface ChartState {
  benchmarks: string[];
  toolchains: string[];
  /** Of the chosen benchmarks and toolchains. */
  subjects: Subject[];
  show: string[];
  marks: string[];
  statistic: keyof typeof STATISTICS;
  scale: 'absolute' | 'relative';
  line: Line;
  branch: string | undefined;
  tries: boolean;
  length: number;
  range: Range;
}

export function benchmarksOf({ machine }: Context): string[] {
  return [...new Set(machine.subjects.map((subject) => subject.benchmark))];
}

/** A name stands for itself if it exists; otherwise each `*` in it matches any text. */
function expand(pattern: string, names: readonly string[]): string[] {
  if (names.includes(pattern)) return [pattern];
  const literals = pattern.split(/\*+/).map((text) => text.replace(/[^\w\s]/g, '\\$&'));
  const expression = new RegExp(`^${literals.join('.*')}$`);
  return names.filter((name) => expression.test(name));
}

/** An absent parameter means the usual choice, and an empty one means none. */
function chosen(given: string[], all: string[], usual: string[]): string[] {
  return given.length === 0 ? usual : [...new Set(given.flatMap((name) => expand(name, all)))];
}

/** The value of a list parameter that holds `names`, even when there are none. */
export function listParameter(names: readonly string[]): readonly string[] {
  return names.length > 0 ? names : [''];
}

export function toggled(names: readonly string[], name: string): readonly string[] {
  return listParameter(names.includes(name) ? names.filter((n) => n !== name) : [...names, name]);
}

export function lineOf({ machine, place }: Context): Line {
  return machine.length.releases > 0 ? place.choice('line', ['main', 'releases']) : 'main';
}

/** The latest commit, unless the machine's own runs would then be out of sight. */
function usualEnd({ machine }: Context, line: Line): number {
  const last = machine.length[line] - 1;
  const own = line === 'main' ? (machine.last_own_index ?? machine.newest.index) : last;
  return last - own < USUAL_WIDTH ? last : own + AFTER_BRANCH;
}

/** `slots` are those that the range may be named by. */
export function chartStateOf(context: Context, slots: readonly Slot[] = []): ChartState {
  const { machine, place } = context;
  const [allBenchmarks, allToolchains] = [benchmarksOf(context), toolchainsOf(machine)];
  const benchmarks = chosen(place.all('benchmark'), allBenchmarks, allBenchmarks.slice(0, 1));
  const toolchains = chosen(place.all('toolchain'), allToolchains, allToolchains);
  const subjects = benchmarks.flatMap((name) =>
    machine.subjects.filter((s) => s.benchmark === name && toolchains.includes(s.toolchain)),
  );
  const usualMetrics = subjects.flatMap(({ series }) => headlines(series).map((s) => s.metric));
  const usualMarks = [NONDETERMINISM, STEPS, machine.length.main < FEW_COMMITS ? VARIANCE : ''];
  const given = (name: string): string[] | undefined =>
    place.get(name) === undefined ? undefined : place.all(name);
  const show = (given('show') ?? usualMetrics).filter((name) => !MARKS.includes(name));
  // Version 0.1.0 listed the marks in `show`.
  const marks = (given('marks') ?? given('show') ?? usualMarks).filter((name) =>
    MARKS.includes(name),
  );

  const line = lineOf(context);
  // A machine that has measured only beside the main line would have no times to show.
  const { kind } = machine.newest;
  const isGuest = machine.last_own_index === undefined;
  const usualBranch = isGuest && !place.get('line') ? machine.branches[0]?.name : undefined;
  const branch = machine.branches.find(
    ({ name }) => line === 'main' && name === (place.get('branch') ?? usualBranch),
  );
  // Someone who has just measured uncommitted work wants to see it.
  const usualTries = kind === 'dirty' || (isGuest && kind === 'try') ? 'on' : 'off';
  const length = machine.length[line];
  return {
    benchmarks,
    toolchains,
    subjects,
    show: [...new Set(show)].filter(Boolean),
    marks,
    statistic: place.choice('statistic', ['min', 'p50', 'p90', 'p95', 'max']),
    scale: place.choice('scale', ['absolute', 'relative']),
    line,
    branch: branch?.name,
    tries: place.choice('try', [usualTries, 'on', 'off']) === 'on',
    length,
    range: rangeOf(
      place,
      slots,
      length,
      branch ? branch.index + AFTER_BRANCH : usualEnd(context, line),
    ),
  };
}
