// Numbers and dates as people read them.

const MINUS = '\u2212';
export const HUGE_PERCENT = 10_000;

type Scale = readonly (readonly [factor: number, suffix: string])[];

/** For each unit that the history stores, the multiples worth showing, smallest first. */
const SCALES = new Map<string, Scale>([
  [
    'ns',
    [
      [1, 'ns'],
      [1e3, 'µs'],
      [1e6, 'ms'],
      [1e9, 's'],
    ],
  ],
  [
    'bytes',
    [
      [1, 'B'],
      [2 ** 10, 'KiB'],
      [2 ** 20, 'MiB'],
      [2 ** 30, 'GiB'],
    ],
  ],
]);
const LARGE_NUMBERS: Scale = [
  [1, ''],
  [1e6, 'M'],
  [1e9, 'G'],
  [1e12, 'T'],
];

const FOUR_DIGITS = new Intl.NumberFormat('en', { maximumSignificantDigits: 4 });
const WHOLE = new Intl.NumberFormat('en', { maximumFractionDigits: 0 });
const COMPACT = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 });
const DAY = new Intl.DateTimeFormat('en', { month: 'short', day: 'numeric' });
const MONTH = new Intl.DateTimeFormat('en', { month: 'short', year: 'numeric' });
const MOMENT = new Intl.DateTimeFormat('en', {
  dateStyle: 'medium',
  timeStyle: 'short',
  hourCycle: 'h23',
});

/** The multiple of `unit` that suits values around `magnitude`. */
export function scaleOf(magnitude: number, unit: string): { factor: number; suffix: string } {
  const own = SCALES.get(unit);
  const fitting = (own ?? LARGE_NUMBERS).filter(([factor], i) => i === 0 || factor <= magnitude);
  const [factor, prefix] = fitting.at(-1) ?? [1, ''];
  const name = own || unit === 'count' ? '' : unit;
  return { factor, suffix: `${prefix} ${name}`.trim() };
}

export function formatCount(count: number): string {
  return WHOLE.format(count).replace('-', MINUS);
}

/** "1.234 ms", "2.5 MiB", "12,345 ops/s". */
export function formatValue(value: number, unit: string): string {
  const { factor, suffix } = scaleOf(Math.abs(value), unit);
  const scaled = value / factor;
  const digits = (Math.abs(scaled) < 1000 ? FOUR_DIGITS : WHOLE).format(scaled);
  return `${digits.replace('-', MINUS)} ${suffix}`.trim();
}

/** Whether `formatValue` ends each value with the unit's whole name, which a heading can hold. */
export function isSpelledOut(unit: string): boolean {
  return !SCALES.has(unit) && unit !== 'count' && unit !== '';
}

function signOf(value: number): string {
  return value > 0 ? '+' : value < 0 ? MINUS : '';
}

export function formatDifference(difference: number, unit: string): string {
  return signOf(difference) + formatValue(Math.abs(difference), unit);
}

export function formatSignedCount(count: number): string {
  return signOf(count) + formatCount(Math.abs(count));
}

/** "2.5K", "200M". */
export function formatCompact(value: number): string {
  return COMPACT.format(value).replace('-', MINUS);
}

/** "+0.40%", "−12.5%", "+250%", and a factor such as "×2M" where a percentage would be huge. */
export function formatPercent(percent: number): string {
  const size = Math.abs(percent);
  if (size === Infinity) return `${signOf(percent)}∞`;
  if (size === 0) return '0%';
  if (percent >= HUGE_PERCENT) return `×${formatCompact(1 + percent / 100)}`;
  if (size >= HUGE_PERCENT) return `${formatCompact(percent)}%`;
  return `${signOf(percent)}${size < 100 ? size.toFixed(size < 10 ? 2 : 1) : formatCount(size)}%`;
}

export function percentChange(before: number, after: number): number {
  return after === before ? 0 : (100 * (after - before)) / Math.abs(before);
}

/** "▲ +0.40%": the arrow tells the direction to readers who cannot tell red from green. */
export function formatChange(percent: number): string {
  return `${percent > 0 ? '▲ ' : percent < 0 ? '▼ ' : ''}${formatPercent(percent)}`;
}

/** Like `formatPercent`, for things that can be absent on one side. */
export function formatGrowth(before: number, after: number): string {
  if (before === 0 && after !== 0) return 'added';
  if (after === 0 && before !== 0) return 'removed';
  return formatPercent(percentChange(before, after));
}

export function formatShare(part: number, whole: number): string {
  return `${((100 * part) / (whole || 1)).toFixed(1)}%`;
}

export function plural(count: number, one: string, many = `${one}s`): string {
  return `${formatCount(count)} ${count === 1 ? one : many}`;
}

/** Times are Unix seconds. */
export function formatDay(time: number): string {
  return DAY.format(time * 1000);
}

export function formatMonth(time: number): string {
  return MONTH.format(time * 1000);
}

/** '' for a time of 0, which stands for an unknown one. */
export function formatMoment(time: number): string {
  return time === 0 ? '' : MOMENT.format(time * 1000);
}

/** The CSS class of a difference: red when it is for the worse. */
export function toneOf(difference: number, higherIsBetter = false): 'worse' | 'better' | '' {
  if (difference === 0) return '';
  return difference > 0 === higherIsBetter ? 'better' : 'worse';
}
