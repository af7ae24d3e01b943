// What clearly changed between two results, and where, ahead of the figures behind it.

import { type Child, h } from '../../common/dom';
import { formatChange, formatValue } from '../../common/format';
import type { SizeData } from '../../size/levels';
import type { Metric, Result } from '../api';
import { DEX_SIZE, inMetricOrder, isOwner, isSection, metricLabel, WALL_TIME } from '../metrics';
import { causeText, hasCause, phaseCause, sizeCause } from './causes';
import { metricChange, type MetricChange } from './metrics';
import type { Base } from './verdicts';

export interface ClearChange extends MetricChange {
  after: Metric;
}

/** The first noisy metric that clearly moved, and the sizes that say most. */
export function clearChanges(result: Result, base: Base | undefined): ClearChange[] {
  const clear = inMetricOrder(result.metrics).flatMap((after) => {
    const change = metricChange(after, base);
    const isPart = isSection(after.metric) || isOwner(after.metric);
    return change && !isPart && ['worse', 'better'].includes(change.tone)
      ? { ...change, after }
      : [];
  });
  const sizes = clear.filter(({ after }) => after.exact);
  const wholes = sizes
    .filter(({ after }) => [DEX_SIZE, 'output_size'].includes(after.metric))
    .sort((a, b) => Math.abs(b.percent) - Math.abs(a.percent));
  const noisy = clear.filter(({ after }) => !after.exact).slice(0, 1);
  return [...noisy, ...(wholes.length > 0 ? wholes : sizes.slice(0, 1))];
}

export function answer(
  changes: readonly ClearChange[],
  result: Result,
  base: Base,
  sizes: SizeData | undefined,
): Child {
  const sizeCauses = new Set<string | undefined>();
  const line = ({ before, after, percent, tone }: ClearChange): Child => {
    const { metric, unit } = after;
    const sign = Math.sign(percent);
    const cause =
      metric === WALL_TIME
        ? phaseCause(result, base, sign)
        : sizes && hasCause(metric)
          ? sizeCause(sizes, metric, sign)
          : undefined;
    // A second size with the same cause adds nothing.
    if (after.exact && sizeCauses.has(cause?.name)) return undefined;
    if (after.exact) sizeCauses.add(cause?.name);
    const levels = [before, after].map(({ value }) => formatValue(value, unit)).join(' → ');
    return [
      h('strong', { class: `number ${tone}` }, formatChange(percent)),
      h(
        'div',
        {},
        `${metricLabel(metric)} `,
        h('span', { class: 'muted' }, levels),
        cause && h('p', { class: 'cause' }, causeText(cause)),
      ),
    ];
  };
  return changes.length > 0 && h('div', { class: 'answer' }, changes.map(line));
}
