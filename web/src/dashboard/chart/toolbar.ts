// The controls above the panels.

import { actionButton, dropdown, type Options, segmented, toggle } from '../../common/controls';
import { type Child, h, icon } from '../../common/dom';
import { formatCount } from '../../common/format';
import { type Changes, go } from '../../common/location';
import { withScrollHints } from '../../common/scrolling';
import { type Context, toolchainsOf } from '../context';
import { inMetricOrder, isAppSize, isOwner, isSection, metricLabel } from '../metrics';
import { ownerName, sectionName, WALL_TIME } from '../metrics';
import { showing } from './choosing';
import type { Chart } from './model';
import { movedRanges, NO_RANGE, type Range, rangeParameters } from './range';
import { type ChartState, NONDETERMINISM, STEPS, toggled, VARIANCE, WARM_UP } from './state';

const STATISTIC_OPTIONS = [
  ['min', 'Min'],
  ['p50', 'P50'],
  ['p90', 'P90'],
  ['p95', 'P95'],
  ['max', 'Max'],
] as const;
const SCALE_OPTIONS = [
  ['absolute', 'Value'],
  ['relative', '% change'],
] as const;

/** Metrics that break a size down are too many to offer at once. */
const FOLDED_GROUPS = [
  { title: 'App', parameter: 'app', has: isAppSize, nameOf: metricLabel },
  { title: 'Owners', parameter: 'owners', has: isOwner, nameOf: ownerName },
  { title: 'Sections', parameter: 'sections', has: isSection, nameOf: sectionName },
];

function branchMenu({ machine }: Context, state: ChartState): Child {
  const prefix = 'branch:';
  const options: Options<string> = [
    ['main', 'Main'],
    ...(machine.length.releases > 0 ? [['releases', 'Releases'] as const] : []),
    ...machine.branches.map(({ name }) => [prefix + name, name || '(no branch)'] as const),
  ];
  const selected = state.branch === undefined ? state.line : prefix + state.branch;
  return (
    options.length > 1 &&
    dropdown('Branch', options, selected, (value) => {
      go({
        line: value.startsWith(prefix) ? undefined : value,
        branch: value.startsWith(prefix) ? value.slice(prefix.length) : undefined,
        ...NO_RANGE,
      });
    })
  );
}

function rangeButtons({ place }: Context, { range, length }: ChartState): Child {
  const button = (label: string, content: Child, changes: Changes | undefined): HTMLElement =>
    actionButton(
      label,
      content,
      changes &&
        (() => {
          go(changes);
        }),
    );
  const moved = movedRanges(range, length);
  const to = (next: Range | undefined): Changes | undefined =>
    next && rangeParameters(next, length);
  const isAll = range.from === 0 && range.to === length - 1;
  const isUsual = Object.keys(NO_RANGE).every((name) => place.get(name) === undefined);
  const group = (label: string, ...buttons: Child[]): HTMLElement =>
    h('div', { class: 'segmented', attributes: { role: 'group', 'aria-label': label } }, buttons);
  return h(
    'div',
    { class: 'toolbar range' },
    group(
      'Range',
      button('Show more older commits', icon('M3 3v10M14 8H6l3-3M6 8l3 3'), to(moved.extendLeft)),
      button(
        'Show fewer older commits',
        icon('M3 3v10M6 8h8l-3-3M14 8l-3 3'),
        to(moved.retractLeft),
      ),
      h('output', {}, `${formatCount(range.to - range.from + 1)} of ${formatCount(length)}`),
      button(
        'Show fewer newer commits',
        icon('M13 3v10M10 8H2l3-3M2 8l3 3'),
        to(moved.retractRight),
      ),
      button(
        'Show more newer commits',
        icon('M13 3v10M2 8h8l-3-3M10 8l-3 3'),
        to(moved.extendRight),
      ),
    ),
    group(
      'Whole ranges',
      button('Latest commits', 'Latest', isUsual ? undefined : NO_RANGE),
      button('All commits', 'All', isAll ? undefined : { ...NO_RANGE, from: 0 }),
    ),
  );
}

function chipRow(label: string, chips: readonly Child[]): Child {
  const attributes = { role: 'group', 'aria-label': label };
  const caption = h('span', { class: 'muted' }, label);
  const row = h('div', { class: 'toolbar', key: `chips:${label}`, attributes }, caption, chips);
  return chips.some(Boolean) && withScrollHints(row);
}

function chips(context: Context, { state, hasWarmUps }: Chart): HTMLElement {
  const series = inMetricOrder(state.subjects.flatMap((subject) => subject.series));
  const metrics = (wanted: (metric: string, exact: boolean) => boolean): string[] => [
    ...new Set(series.filter((s) => wanted(s.metric, s.exact)).map((s) => s.metric)),
  ];
  const chip = (name: string, label = metricLabel(name)): HTMLElement =>
    toggle(`show:${name}`, label, state.show.includes(name), () => {
      go(showing(state, toggled(state.show, name)));
    });
  const mark = (name: string, label: string): HTMLElement =>
    toggle(`mark:${name}`, label, state.marks.includes(name), () => {
      go({ marks: toggled(state.marks, name) });
    });
  const noisy = metrics((_, exact) => !exact);
  const sizes = metrics((metric, exact) => exact && !FOLDED_GROUPS.some(({ has }) => has(metric)));
  const offersWarmUp = hasWarmUps || state.show.includes(WARM_UP);
  const groups = FOLDED_GROUPS.map((group) => ({
    ...group,
    members: metrics((metric, exact) => exact && group.has(metric)),
    unfolded: context.place.get(group.parameter) === 'on',
  })).filter(({ members }) => members.length > 0);
  const toolchains = toolchainsOf(context.machine);
  const toolchainChip = (name: string): HTMLElement =>
    toggle(`toolchain:${name}`, name, state.toolchains.includes(name), () => {
      go({ toolchain: toggled(state.toolchains, name) });
    });
  return h(
    'div',
    { class: 'chip-rows' },
    toolchains.length > 1 && chipRow('Toolchain', toolchains.map(toolchainChip)),
    chipRow(
      'Cost',
      noisy.map((metric) => [
        chip(metric),
        metric === WALL_TIME && offersWarmUp && chip(WARM_UP, 'Warm-up'),
      ]),
    ),
    chipRow('Size', [
      ...sizes.map((metric) => chip(metric)),
      ...groups.map(({ title, parameter, unfolded }) =>
        toggle(parameter, `${title}…`, unfolded, () => {
          go({ [parameter]: unfolded ? undefined : 'on' });
        }),
      ),
    ]),
    groups.map(({ title, members, unfolded, nameOf }) =>
      chipRow(
        title,
        members.map((name) => (unfolded || state.show.includes(name)) && chip(name, nameOf(name))),
      ),
    ),
    chipRow('Marks', [
      series.length > 0 && mark(STEPS, 'Detected steps'),
      noisy.length > 0 && mark(VARIANCE, 'Runtime variance'),
      sizes.length > 0 && mark(NONDETERMINISM, 'Nondeterminism'),
    ]),
  );
}

export function toolbar(context: Context, chart: Chart): HTMLElement {
  const { state } = chart;
  return h(
    'section',
    { class: 'card chart-controls', attributes: { 'aria-label': 'Chart settings' } },
    h(
      'div',
      { class: 'toolbar' },
      branchMenu(context, state),
      context.machine.has_tries &&
        state.line === 'main' &&
        toggle('try', 'Try runs', state.tries, () => {
          go({ try: state.tries ? 'off' : 'on' });
        }),
      segmented('Statistic', STATISTIC_OPTIONS, state.statistic, (statistic) => {
        go({ statistic });
      }),
      segmented('Scale', SCALE_OPTIONS, state.scale, (scale) => {
        go({ scale });
      }),
      rangeButtons(context, state),
    ),
    chips(context, chart),
  );
}
