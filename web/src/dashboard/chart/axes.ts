// The scales of a panel, and the labels along them.

import type uPlot from 'uplot';
import { formatCompact, formatDay, formatMonth, HUGE_PERCENT } from '../../common/format';
import { percentChange, scaleOf } from '../../common/format';
import { themeValue } from '../../common/theme';
import type { Slot } from '../api';
import { shortHash } from '../commits';
import { type Chart, type Panel, type Point, presentPoints, type Trace } from './model';
import { NONDETERMINISM, VARIANCE } from './state';

const DAY_SECONDS = 86_400;
/** Of the values. A single byte should not fill the panel. */
const SMALLEST_SPAN = 0.01;
/** Of the span: room for labels above and below the points. */
const HEADROOM = 0.2;

export interface VerticalScale {
  /** From a stored value to the number on the axis. */
  plotted: (trace: Trace, value: number) => number;
  range: [number, number];
  suffix: string;
}

/** The samples that get a dot of their own. */
export function scatterOf({ state }: Chart, panel: Panel, { samples, value }: Point): number[] {
  if (!state.marks.includes(panel.exact ? NONDETERMINISM : VARIANCE)) return [];
  return panel.exact ? samples.filter((sample) => sample !== value) : samples;
}

function extent(values: readonly number[]): [number, number] {
  return [values.reduce((a, b) => Math.min(a, b)), values.reduce((a, b) => Math.max(a, b))];
}

/** The panel must have a point. */
export function verticalScale(chart: Chart, panel: Panel): VerticalScale {
  const relative = chart.state.scale === 'relative';
  const drawn = (trace: Trace): number[] =>
    presentPoints(trace).flatMap((point) => [point.value, ...scatterOf(chart, panel, point)]);
  const [, largest] = extent(panel.traces.flatMap(drawn).map(Math.abs));
  const { factor, suffix } = scaleOf(largest, panel.unit);
  const origins = new Map(panel.traces.map((trace) => [trace, drawn(trace).find(Boolean) ?? 0]));
  const plotted = (trace: Trace, value: number): number =>
    relative ? percentChange(origins.get(trace) ?? 0, value) : value / factor;

  const [low, high] = extent(panel.traces.flatMap((t) => drawn(t).map((v) => plotted(t, v))));
  const span = Math.max(high - low, SMALLEST_SPAN * (relative ? 100 : largest / factor)) || 1;
  const [middle, reach] = [(low + high) / 2, span * (0.5 + HEADROOM)];
  // An axis of times or sizes has no use for negative numbers.
  const floor = relative || low < 0 ? -Infinity : -span / 20;
  return {
    plotted,
    range: [Math.max(floor, middle - reach), middle + reach],
    // A long unit would not fit beside each tick; the panel's heading has it.
    suffix: relative ? '%' : ` ${/^\S{1,3}(?= |$)/.exec(suffix)?.[0] ?? ''}`.trimEnd(),
  };
}

function columnLabeller({ state, columns }: Chart): (slot: Slot) => string {
  if (state.line === 'releases') return (slot) => slot.version;
  const [earliest, latest] = extent(columns.map((slot) => slot.time));
  const days = (latest - earliest) / DAY_SECONDS;
  if (earliest === 0 || days < 4) return (slot) => shortHash(slot.hash).slice(0, 10);
  return (slot) => (days < 365 ? formatDay : formatMonth)(slot.time);
}

export function axesOf(chart: Chart, { suffix }: VerticalScale): uPlot.Axis[] {
  const common = {
    stroke: () => themeValue('--muted'),
    font: `11px ${themeValue('--sans')}`,
    ticks: { show: false },
  };
  const label = columnLabeller(chart);
  const horizontal: uPlot.Axis = {
    ...common,
    size: 24,
    space: 84,
    incrs: [1, 10, 100, 1e3, 1e4, 1e5].flatMap((power) => [power, 2 * power, 5 * power]),
    grid: { show: false },
    values: (_, ticks) =>
      ticks.map((tick) => {
        const slot = chart.columns[tick];
        return slot ? label(slot) : '';
      }),
  };
  const vertical: uPlot.Axis = {
    ...common,
    size: 72,
    space: 36,
    grid: { stroke: () => themeValue('--grid'), width: 1 },
    values: (_, ticks) => {
      if (suffix === '%' && ticks.some((tick) => Math.abs(tick) >= HUGE_PERCENT)) {
        return ticks.map((tick) => formatCompact(tick || 0) + suffix);
      }
      const decimals = Math.max(...ticks.map((tick) => String(tick).split('.')[1]?.length ?? 0), 0);
      const options = { minimumFractionDigits: Math.min(decimals, 8) };
      return ticks.map((tick) => (tick || 0).toLocaleString('en', options) + suffix);
    },
  };
  return [horizontal, vertical];
}
