// The table of a result's metrics against those of the base.

import { numberCell, numberHeader, table } from '../../common/controls';
import { type Child, h } from '../../common/dom';
import { formatChange, formatDifference, formatValue, toneOf } from '../../common/format';
import type { Metric, Result } from '../api';
import { inMetricOrder, isSection, metricLabel } from '../metrics';
import { type Change, changeBetween, formatInterval } from '../statistics';

export interface MetricChange extends Change {
  before: Metric;
  /** Red or green only where noise does not explain the change. */
  tone: string;
}

export function metricChange(after: Metric, base: Result | undefined): MetricChange | undefined {
  const before = base?.metrics.find((m) => m.metric === after.metric && m.unit === after.unit);
  if (!before) return undefined;
  const change = changeBetween(before.estimate, after.estimate);
  const tone = change.significant ? toneOf(change.percent, after.higher_is_better) : 'muted';
  return { ...change, before, tone };
}

/** The interval as a bar around a line at zero. `reach` is the percentage at either end. */
function intervalBar({ percent, interval, tone }: MetricChange, reach: number): HTMLElement {
  const share = (value: number): number => 50 + 50 * Math.max(-1, Math.min(value / reach, 1));
  const [low, high] = interval ?? [percent, percent];
  const style = {
    '--low': `${share(low)}%`,
    '--high': `${share(high)}%`,
    '--value': `${share(percent)}%`,
  };
  return h('div', { class: `interval ${tone}`, style }, h('i'), h('b'));
}

function changeCells(after: Metric, change: MetricChange | undefined, reach: number): Child {
  if (!change) return h('td', { class: 'muted', attributes: { colspan: 4 } }, 'Not in the base');
  const difference = after.estimate.value - change.before.estimate.value;
  return [
    numberCell(formatDifference(difference, after.unit), change.tone),
    numberCell(formatChange(change.percent), change.tone),
    h('td', { class: 'bar' }, intervalBar(change, reach)),
    numberCell(
      change.interval ? formatInterval(change.interval) || 'exact' : 'too few samples',
      'muted',
    ),
  ];
}

export function metricsTable(result: Result, base: Result | undefined): HTMLElement {
  const metrics = inMetricOrder(result.metrics.filter(({ metric }) => !isSection(metric)));
  const changes = metrics.map((metric) => metricChange(metric, base));
  const ends = changes.flatMap((change) => (change ? (change.interval ?? change.percent) : []));
  const reach = Math.max(1, ...ends.map(Math.abs).filter(Number.isFinite));
  const valueCell = (metric: Metric | undefined): HTMLElement =>
    numberCell(metric && formatValue(metric.estimate.value, metric.unit));
  const rows = metrics.map((metric, i) =>
    h(
      'tr',
      {},
      h('td', { class: 'label' }, metricLabel(metric.metric)),
      base && valueCell(changes[i]?.before),
      valueCell(metric),
      base && changeCells(metric, changes[i], reach),
      numberCell([changes[i]?.before.count, metric.count].filter(Boolean).join(', '), 'muted'),
    ),
  );
  const titles = base
    ? ['Base', 'Commit', 'Difference', 'Change', '', '95% interval', 'Samples']
    : ['Value', 'Samples'];
  return table('Metrics', [h('th', {}, 'Metric'), titles.map(numberHeader)], rows);
}
