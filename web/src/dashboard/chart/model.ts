// What the chart draws: columns of commits, and a panel of traces for each metric.

import { paletteVariable } from '../../common/theme';
import { loadSlots, loadValues } from '../api';
import type { Series, Slot, Step, Subject, Values } from '../api';
import { type Context, nameAmong } from '../context';
import { inMetricOrder, metricLabel, WALL_TIME } from '../metrics';
import { percentile } from '../statistics';
import { type ChartState, STATISTICS, WARM_UP } from './state';

export interface Point {
  column: number;
  value: number;
  samples: number[];
  /**
   * The point that this one is a change from. Never a try run, or one on another branch. If it is
   * before the range, its column is −1.
   */
  previous: Point | undefined;
}

export interface Trace {
  subject: Subject;
  series: Series;
  name: string;
  /** A CSS variable. */
  color: string;
  /** By column, as are `values`. */
  points: (Point | undefined)[];
  values: (Values | undefined)[];
  /** Arrive after the first drawing. By the hash of the commit. */
  steps: Map<string, Step>;
}

export interface Panel {
  metric: string;
  title: string;
  unit: string;
  exact: boolean;
  warmUp: boolean;
  traces: Trace[];
}

export interface Chart {
  state: ChartState;
  columns: Slot[];
  /** By subject and column. */
  values: (Values | undefined)[][];
  panels: Panel[];
  hasWarmUps: boolean;
}

function isShown({ index, aside, kind, branch }: Slot, state: ChartState): boolean {
  if (index < state.range.from || index > state.range.to) return false;
  return !aside || (kind === 'branch' ? branch === state.branch : state.tries);
}

function pointsOf(
  columns: readonly Slot[],
  samplesAt: (column: number) => number[] | undefined,
  earlier: number[] | undefined,
  summarise: (samples: number[]) => number,
): (Point | undefined)[] {
  let onLine: Point | undefined = earlier && {
    column: -1,
    value: summarise(earlier),
    samples: earlier,
    previous: undefined,
  };
  let onBranch: Point | undefined;
  return columns.map((slot, column) => {
    const samples = samplesAt(column);
    if (!samples) return undefined;
    const continuesBranch = slot.kind === 'branch' && onBranch;
    const previous = continuesBranch ? onBranch : onLine;
    const point = { column, value: summarise(samples), samples, previous };
    if (!slot.aside) [onLine, onBranch] = [point, undefined];
    else if (slot.kind === 'branch') onBranch = point;
    return point;
  });
}

/** As on R8's pages, sizes and counts of collections are those of the first iteration. */
export function usesStatistic({ exact, metric }: Pick<Series, 'exact' | 'metric'>): boolean {
  return !exact && !/^gc_.*_count$/.test(metric);
}

export function colorOf(state: ChartState, subject: Subject): string {
  return paletteVariable(state.subjects.indexOf(subject));
}

type Table = Chart['values'];

/** `earlier` has the values before the range, nearest first. */
function panelsOf(state: ChartState, columns: Slot[], table: Table, earlier: Table): Panel[] {
  const panels = new Map<string, Panel>();
  const add = (subject: Subject, series: Series, warmUp: boolean): void => {
    const { id, metric, unit, exact } = series;
    const row = state.subjects.indexOf(subject);
    const values = table[row] ?? [];
    const samplesOf = (one: Values | undefined): number[] | undefined =>
      one?.[warmUp ? 'warmups' : 'samples'][id];
    const percent = STATISTICS[state.statistic];
    const points = pointsOf(
      columns,
      (column) => samplesOf(values[column]),
      samplesOf(earlier[row]?.find(samplesOf)),
      (samples) => (usesStatistic(series) ? percentile(samples, percent) : (samples[0] ?? NaN)),
    );
    const key = JSON.stringify([metric, unit, warmUp]);
    const title = warmUp ? 'Warm-up' : metricLabel(metric);
    const panel = panels.get(key) ?? { metric, title, unit, exact, warmUp, traces: [] };
    panels.set(key, panel);
    const [name, color] = [nameAmong(state.subjects, subject), colorOf(state, subject)];
    panel.traces.push({ subject, series, name, color, points, values, steps: new Map() });
  };
  for (const subject of state.subjects) {
    for (const series of subject.series) {
      if (state.show.includes(series.metric)) add(subject, series, false);
      if (series.metric === WALL_TIME && state.show.includes(WARM_UP)) add(subject, series, true);
    }
  }
  return inMetricOrder([...panels.values()]);
}

/** Reads only the pages that the range touches, and that of the commit before it. */
export async function loadChart({ index, machine }: Context, state: ChartState): Promise<Chart> {
  const { line, range, subjects } = state;
  const [first, last] = [
    Math.floor(Math.max(0, range.from - 1) / index.page_size),
    Math.floor(range.to / index.page_size),
  ];
  const pages = Array.from({ length: last - first + 1 }, (_, i) => first + i);
  const valuesOf = async (subject: Subject): Promise<Map<string, Values | undefined>> => {
    const files = await Promise.all(pages.map((page) => loadValues(machine, line, page, subject)));
    return new Map(files.flatMap((file) => Object.entries(file)));
  };
  const [slots, values] = await Promise.all([
    Promise.all(pages.map((page) => loadSlots(machine, line, page))),
    Promise.all(subjects.map(valuesOf)),
  ]);
  const columns = slots.flat().filter((slot) => isShown(slot, state));
  const before = slots
    .flat()
    .filter((slot) => !slot.aside && slot.index < range.from)
    .reverse();
  const tableOf = (some: Slot[]): Table =>
    values.map((bySlot) => some.map((slot) => bySlot.get(String(slot.id))));
  const table = tableOf(columns);
  const hasWarmUps = table.flat().some((values) => Object.keys(values?.warmups ?? {}).length > 0);
  const panels = panelsOf(state, columns, table, tableOf(before));
  return { state, columns, values: table, panels, hasWarmUps };
}

export function presentPoints(trace: Trace): Point[] {
  return trace.points.filter((point) => point !== undefined);
}

/** The step that begins at a column, if that is on the main line. */
export function stepAt(trace: Trace, slot: Slot | undefined): Step | undefined {
  return slot?.kind === 'main' ? trace.steps.get(slot.hash) : undefined;
}

export function hasFailed(values: Values | undefined): boolean {
  return values !== undefined && values.status !== 'ok' && values.status !== 'unsupported';
}
