// The table of a result's metrics against those of the base.

import { DETAIL, numberCell, numberHeader, table } from '../../common/controls';
import { type Child, h } from '../../common/dom';
import {
  formatChange,
  formatDifference,
  formatValue,
  isSpelledOut,
  percentChange,
  toneOf,
} from '../../common/format';
import type { Judgement, Metric, Result } from '../api';
import { badge } from '../commits';
import { inMetricOrder, isOwner, isSection, metricLabel } from '../metrics';
import { formatAttribution, formatInterval } from '../statistics';
import type { Base } from './verdicts';

/** In percent. A change beyond it runs off its bar, so that it does not flatten the others. */
const LONGEST_REACH = 100;

export interface MetricChange {
  before: Metric;
  percent: number;
  interval: [number, number] | undefined;
  /** The interval, or why there is none. */
  remark: string;
  /** What the terminal says beside the change, such as "unclear". */
  doubt: string;
  /** Red or green only where noise does not explain the change. */
  tone: string;
}

function doubtOf(judgement: Judgement): string {
  if (judgement.in_turns !== undefined && judgement.cause === 'machine') {
    return 'measured in turns; the stored step is the machine’s';
  }
  return formatAttribution(judgement) || (judgement.unclear ? 'unclear' : '');
}

export function metricChange(after: Metric, base: Base | undefined): MetricChange | undefined {
  const isSame = ({ metric, unit }: Pick<Metric, 'metric' | 'unit'>): boolean =>
    metric === after.metric && unit === after.unit;
  const before = base?.result.metrics.find(isSame);
  if (!base || !before) return undefined;
  const judgement = base.verdict?.metrics.find(isSame);
  const percent = judgement?.in_turns ?? percentChange(before.value, after.value);
  const lack = judgement ? 'too few samples' : 'not judged';
  const isChange = judgement ? judgement.significant : after.exact && percent !== 0;
  return {
    before,
    percent,
    interval: judgement?.interval,
    remark:
      formatInterval(judgement?.interval) || (after.exact || judgement?.interval ? 'exact' : lack),
    doubt: judgement ? doubtOf(judgement) : '',
    tone: isChange ? toneOf(percent, after.higher_is_better) : 'muted',
  };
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
  const beyond = percent > reach ? 'above' : percent < -reach ? 'below' : undefined;
  return h('div', { class: `interval ${tone}`, style }, h('i'), h('b', { class: beyond }));
}

/** A unit with a name of its own is given once, beside the metric's. */
function cellUnit({ unit }: Metric): string {
  return isSpelledOut(unit) ? 'count' : unit;
}

function valueCell(metric: Metric | undefined, classes = ''): HTMLElement {
  return numberCell(metric && formatValue(metric.value, cellUnit(metric)), classes);
}

function changeCells(after: Metric, change: MetricChange | undefined, reach: number): Child {
  if (!change) {
    const blank = (): Child => numberCell('', DETAIL);
    return [blank(), numberCell('no base', 'muted'), blank(), blank()];
  }
  const { before, percent, remark, tone } = change;
  const difference = after.value - before.value;
  return [
    numberCell(formatDifference(difference, cellUnit(after)), `${tone} ${DETAIL}`),
    numberCell(formatChange(percent), tone),
    h('td', { class: `bar ${DETAIL}` }, intervalBar(change, reach)),
    numberCell(remark, `muted ${DETAIL}`),
  ];
}

function headers(compared: boolean): Child {
  const details = (...titles: string[]): Child => titles.map((text) => numberHeader(text, DETAIL));
  return [
    h('th', {}, 'Metric'),
    compared
      ? [
          details('Base'),
          numberHeader('Commit'),
          details('Difference'),
          numberHeader('Change'),
          details('', '95% interval'),
        ]
      : numberHeader('Value'),
    details('Samples'),
  ];
}

export function metricsTable(result: Result, base: Base | undefined): HTMLElement {
  const metrics = inMetricOrder(
    result.metrics.filter(({ metric, exact }) => !isSection(metric) && !(exact && isOwner(metric))),
  );
  const changes = metrics.map((metric) => metricChange(metric, base));
  const ends = changes.flatMap((change) =>
    change ? [change.percent, ...(change.interval ?? [])] : [],
  );
  const reach = Math.max(1, ...ends.map(Math.abs).filter((end) => end <= LONGEST_REACH));
  const rows = metrics.map((metric, i) => {
    const { before, doubt } = changes[i] ?? {};
    const unit = isSpelledOut(metric.unit) && [' ', h('small', { class: 'muted' }, metric.unit)];
    return h(
      'tr',
      {},
      h('td', { class: 'name' }, metricLabel(metric.metric), unit, doubt && [' ', badge(doubt)]),
      base && valueCell(before, DETAIL),
      valueCell(metric),
      base && changeCells(metric, changes[i], reach),
      numberCell([before?.count, metric.count].filter(Boolean).join(', '), `muted ${DETAIL}`),
    );
  });
  return table('Metrics', headers(base !== undefined), rows);
}
