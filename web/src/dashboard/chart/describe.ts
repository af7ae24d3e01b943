// The tooltip of a point.

import { type Child, h } from '../../common/dom';
import { formatChange, formatCount, formatMoment, formatValue } from '../../common/format';
import { percentChange, toneOf } from '../../common/format';
import { facts, hint, isTap } from '../../common/tooltip';
import type { Slot, Step } from '../api';
import { badges, commitUrl, shortHash, titleOf } from '../commits';
import { sidesText } from '../conflicts';
import type { Context } from '../context';
import { formatAttribution, formatInterval } from '../statistics';
import { swatch } from './annotations';
import { type Panel, type Point, stepAt, type Trace } from './model';

function changeText(trace: Trace, before: number, after: number): HTMLElement {
  const tone = toneOf(after - before, trace.series.higher_is_better);
  return h('span', { class: tone }, formatChange(percentChange(before, after)));
}

function valueText(panel: Panel, trace: Trace, { value, previous }: Point): Child {
  if (!panel.exact) return h('strong', {}, formatValue(value, panel.unit));
  const text = Number.isInteger(value) ? formatCount(value) : String(value);
  return [
    h('strong', {}, `${text} ${panel.unit}`),
    previous && previous.value !== value && [' ', changeText(trace, previous.value, value)],
  ];
}

function samplesText({ samples }: Point, unit: string): string {
  const ends = [Math.min(...samples), Math.max(...samples)].map((end) => formatValue(end, unit));
  return `${samples.length}, from ${ends.join(' to ')}`;
}

function stepText(trace: Trace, step: Step): Child {
  const [interval, attribution] = [formatInterval(step.interval), formatAttribution(step)];
  return [
    changeText(trace, step.before, step.after),
    interval && ` (${interval})`,
    step.suspects > 1 && h('div', {}, `Caused by one of ${step.suspects} commits`),
    attribution && h('div', {}, step.cause && 'Not blamed on the commit; ', attribution),
    !step.confirmed && h('div', {}, 'Unconfirmed until another commit is measured'),
    step.note !== undefined && h('div', {}, step.note ? `Accepted: ${step.note}` : 'Accepted'),
  ];
}

export function describePoint(
  context: Context,
  panel: Panel,
  trace: Trace,
  slot: Slot,
  column: number,
): Child {
  const point = trace.points[column];
  const values = trace.values[column];
  const step = stepAt(trace, slot);
  const sides = values?.conflicts?.[trace.series.id];
  const absence = values && values.status !== 'ok' ? values.status : 'not measured';
  return [
    h('strong', {}, titleOf(slot)),
    badges(slot),
    facts([
      ['Benchmark', [swatch(trace.color), trace.name]],
      [panel.title, point ? valueText(panel, trace, point) : absence],
      !!point && point.samples.length > 1 && ['Samples', samplesText(point, panel.unit)],
      !!values?.message && ['Reason', values.message],
      !!values?.nondeterministic && ['Output', h('span', { class: 'worse' }, 'nondeterministic')],
      !!sides && [
        'Conflict',
        h('span', { class: 'warning' }, sidesText(context, sides, panel.unit)),
      ],
      !!point && !!values?.borrowed && ['Measured', 'on another machine'],
      !!step && ['Step', stepText(trace, step)],
      slot.author !== '' && ['Author', slot.author],
      slot.time !== 0 && ['Date', formatMoment(slot.time)],
      ['Hash', h('code', {}, shortHash(slot.hash))],
      ['Index', String(slot.index)],
    ]),
    isTap()
      ? hint('Tap again to compare')
      : hint('Click to compare', commitUrl(slot) && ' · Ctrl-click for the commit'),
  ];
}
