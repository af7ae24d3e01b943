// Where the time went: the timing tree as a flame graph, and the phases that moved most.

import { DETAIL, numberCell, numberHeader, segmented, table } from '../../common/controls';
import { type Child, h } from '../../common/dom';
import { formatDifference, formatGrowth, formatValue, toneOf } from '../../common/format';
import { go, type Place } from '../../common/location';
import { changeFill, paletteVariable } from '../../common/theme';
import { facts, withTooltip } from '../../common/tooltip';
import type { Phase } from '../api';
import { formatInterval } from '../statistics';
import { movedPhases, pairPhases, phasesAlong, shares } from './phases';
import type { PhasePair, Side, Times } from './phases';

/** In percent of the graph. */
const NARROWEST_FRAME = 0.1;
const RANKED_PHASES = 6;
const SIDES = [
  ['after', 'Width by commit'],
  ['before', 'Width by base'],
] as const;

const time = (nanoseconds: number): string => formatValue(nanoseconds, 'ns');

function changeText({ before, after }: Times): string {
  return `${formatDifference(after - before, 'ns')} (${formatGrowth(before, after)})`;
}

function describe({ title, total, own, children }: PhasePair, compared: boolean): Child {
  const interval = total.before > 0 && total.after > 0 ? formatInterval(total.interval) : '';
  return [
    h('strong', {}, title),
    facts([
      compared && ['Base', time(total.before)],
      [compared ? 'Commit' : 'Time', time(total.after)],
      compared && ['Change', changeText(total) + (total.withinNoise ? ', within noise' : '')],
      compared && interval !== '' && ['95% interval', interval],
      children.length > 0 && ['Unaccounted', time(own.after)],
    ]),
  ];
}

function frame(phase: PhasePair, compared: boolean): HTMLElement {
  const { title, total, path } = phase;
  const plain = `color-mix(in srgb, var(${paletteVariable(0)}) ${30 - 5 * (path.length % 3)}%, var(--surface))`;
  const changed = changeFill(total.before, total.withinNoise ? total.before : total.after);
  const moved = compared && !total.withinNoise && total.after !== total.before;
  const button = h(
    'button',
    {
      class: 'frame',
      key: `phase:${path.join('\n')}`,
      style: { background: compared ? changed : plain },
      onclick: () => {
        go({ phase: path });
      },
    },
    h('span', {}, title, ' ', h('small', {}, moved ? changeText(total) : time(total.after))),
  );
  return withTooltip(button, () => describe(phase, compared));
}

/** `width` is the phase's own, in percent of the graph. */
function subtree(phase: PhasePair, side: Side, compared: boolean, width: number): Child {
  const parts = shares(phase, side);
  const children = phase.children.map((child, i) => {
    const share = parts[i] ?? 0;
    if (width * share < NARROWEST_FRAME) return undefined;
    const style = { width: `${100 * share}%` };
    return h('div', { style }, subtree(child, side, compared, width * share));
  });
  return [frame(phase, compared), h('div', { class: 'frames' }, children)];
}

function ranking(root: PhasePair): Child {
  const moved = movedPhases(root);
  if (moved.length === 0)
    return h('p', { class: 'muted' }, 'No phase moved by more than its noise.');
  const rows = moved.slice(0, RANKED_PHASES).map(({ path, title, own }) => {
    const tone = own.significant ? toneOf(own.after - own.before) : '';
    const parents = path.slice(0, -1).map((parent) => `${parent} › `);
    return h(
      'tr',
      {},
      h('td', { class: 'name' }, h('span', { class: 'muted' }, parents), title),
      numberCell(time(own.before), DETAIL),
      numberCell(time(own.after), DETAIL),
      numberCell(formatDifference(own.after - own.before, 'ns'), tone),
      numberCell(formatGrowth(own.before, own.after), tone),
    );
  });
  const titles = [
    numberHeader('Base', DETAIL),
    numberHeader('Commit', DETAIL),
    numberHeader('Difference'),
    numberHeader('Change'),
  ];
  return table('Phases', [h('th', {}, 'Phase, without its children'), titles], rows);
}

export function timingCard(place: Place, after: Phase, before: Phase | undefined): HTMLElement {
  const compared = before !== undefined;
  const side = compared ? place.choice<Side>('width', ['after', 'before']) : 'after';
  const root = pairPhases(before, after);
  const ancestors = phasesAlong(root, place.all('phase'));
  const zoomed = ancestors.pop() ?? root;
  return h(
    'section',
    { class: 'card stack', attributes: { 'aria-label': 'Time by phase' } },
    h(
      'div',
      { class: 'section-heading' },
      h('h2', {}, 'Time by phase'),
      compared && h('p', { class: 'muted key' }, 'Red is slower, green faster, grey within noise'),
      compared &&
        segmented('Width', SIDES, side, (width) => {
          go({ width });
        }),
    ),
    h(
      'div',
      { class: 'flame' },
      h(
        'div',
        { class: 'ancestors' },
        ancestors.map((phase) => frame(phase, compared)),
      ),
      subtree(zoomed, side, compared, 100),
    ),
    compared && ranking(root),
  );
}
