import { svg } from '../../common/dom';

const WIDTH = 100;
const HEIGHT = 30;
/** Of the largest value. Stretching a smaller change to the full height would alarm for nothing. */
const SMALLEST_SPAN = { exact: 0.02, noisy: 0.15 };

/** Stretches to its box. Gaps are bridged; a dotted line leads to the first value. */
export function sparkline(values: readonly (number | null)[], exact: boolean): SVGElement {
  const known = values.filter((value) => value !== null);
  const [low, high] = [Math.min(...known), Math.max(...known)];
  const span = Math.max(high - low, SMALLEST_SPAN[exact ? 'exact' : 'noisy'] * Math.abs(high)) || 1;
  const points = values.flatMap((value, i) => {
    if (value === null) return [];
    const x = values.length === 1 ? WIDTH : (WIDTH * i) / (values.length - 1);
    const y = HEIGHT * (0.5 - (value - (low + high) / 2) / span);
    return `${x.toFixed(2)} ${y.toFixed(2)}`;
  });
  const viewBox = `0 0 ${WIDTH} ${HEIGHT}`;
  return svg(
    'svg',
    { class: 'sparkline', viewBox, preserveAspectRatio: 'none', 'aria-hidden': true },
    svg('path', { d: `M${points.join('L')}` }),
    svg('path', { class: 'before', d: `M${points[0] ?? '0 0'}H0` }),
    svg('path', { class: 'last', d: `M${points.at(-1) ?? '0 0'}h0` }),
  );
}
