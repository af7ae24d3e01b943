// Where the time went: the timing tree as a flame graph, and the phases that moved most.

import { DETAIL, numberCell, numberHeader, segmented, table } from '../../common/controls';
import { type Child, h } from '../../common/dom';
import { formatDifference, formatGrowth, formatValue, toneOf } from '../../common/format';
import { go, type Place } from '../../common/location';
import { changeFill, paletteVariable } from '../../common/theme';
import { facts, withTooltip } from '../../common/tooltip';
import type { Phase } from '../api';
import { formatInterval } from '../statistics';
import { change, movedPhases, pairPhases, phasesAlong } from './phases';
import type { PhasePair, Side, Times } from './phases';
import type { Base } from './verdicts';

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

function describe(phase: PhasePair, compared: boolean): Child {
  const { title, total, own, wall, moved, clearEffect, children } = phase;
  const interval = own.before > 0 && own.after > 0 ? formatInterval(moved?.interval) : '';
  const isShared = Math.abs(total.after - wall.after) > total.after / 10;
  return [
    h('strong', {}, title),
    facts([
      compared && ['Base', time(wall.before)],
      [compared ? 'Commit' : 'Time', time(wall.after)],
      compared && ['Change', changeText(wall) + (clearEffect === 0 ? ', may be noise' : '')],
      interval !== '' && [
        children.length > 0 ? 'Own time, 95% interval' : '95% interval',
        interval,
      ],
      isShared && ['On all threads', time(total.after)],
      children.length > 0 && ['Unaccounted', time(own.after)],
    ]),
  ];
}

function frame(phase: PhasePair, compared: boolean): HTMLElement {
  const { title, wall, clearEffect, isJudged, path } = phase;
  const showsChange = compared && (clearEffect !== 0 || !isJudged);
  const plain = `color-mix(in srgb, var(${paletteVariable(0)}) ${30 - 5 * (path.length % 3)}%, var(--surface))`;
  const changed = changeFill(wall.before, Math.max(0, wall.before + clearEffect));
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
    h('span', {}, title, ' ', h('small', {}, showsChange ? changeText(wall) : time(wall.after))),
  );
  return withTooltip(button, () => describe(phase, compared));
}

/** `width` is the phase's own, in percent of the graph. */
function subtree(phase: PhasePair, side: Side, compared: boolean, width: number): Child {
  const children = phase.children.map((child) => {
    const share = child.wall[side] / phase.wall[side] || 0;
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
  const ranked = moved.slice(0, RANKED_PHASES);
  const rows = ranked.map(({ path, title, own, effect }) => {
    const parents = path.slice(0, -1).map((parent) => `${parent} › `);
    return h(
      'tr',
      {},
      h('td', { class: 'name' }, h('span', { class: 'muted' }, parents), title),
      numberCell(time(own.before), DETAIL),
      numberCell(time(own.after), DETAIL),
      numberCell(formatGrowth(own.before, own.after), toneOf(effect)),
      numberCell(formatDifference(effect, 'ns'), toneOf(effect)),
    );
  });
  const summary = (label: string, difference: number): HTMLTableRowElement =>
    h(
      'tr',
      { class: 'muted' },
      h('td', {}, label),
      [DETAIL, DETAIL, ''].map((classes) => numberCell('', classes)),
      numberCell(formatDifference(difference, 'ns')),
    );
  const whole = change(root.wall);
  const rest = ranked.reduce((left, { effect }) => left - effect, whole);
  rows.push(summary('All other phases', rest), summary('The whole', whole));
  const titles = [
    numberHeader('Base', DETAIL),
    numberHeader('Commit', DETAIL),
    numberHeader('Change'),
    numberHeader('Wall time'),
  ];
  return table('Phases', [h('th', {}, 'Phase, without its children'), titles], rows);
}

export function timingCard(place: Place, after: Phase, base: Base | undefined): HTMLElement {
  const before = base?.result.timing;
  const compared = before !== undefined;
  const side = compared ? place.choice<Side>('width', ['after', 'before']) : 'after';
  const root = pairPhases(before, after, base?.verdict);
  const isJudged = compared && root.isJudged;
  const ancestors = phasesAlong(root, place.all('phase'));
  const zoomed = ancestors.pop() ?? root;
  return h(
    'section',
    { class: 'card stack', attributes: { 'aria-label': 'Time by phase' } },
    h(
      'div',
      { class: 'section-heading' },
      h('h2', {}, 'Time by phase'),
      isJudged && h('p', { class: 'muted key' }, 'Red is slower, green faster, grey within noise'),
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
    isJudged && ranking(root),
  );
}
