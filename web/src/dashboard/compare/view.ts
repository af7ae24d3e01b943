// One commit against its baseline, or against any other.

import './compare.css';
import { emptyNote } from '../../common/controls';
import { type Child, h, icon, wrappable } from '../../common/dom';
import { formatChange, formatValue } from '../../common/format';
import { type Changes, go, type Place } from '../../common/location';
import { loadAllSlots, loadResults, type Result, type Slot } from '../api';
import { chartAround } from '../chart/range';
import { badge, byline, findSlot, referenceTo, shortHash, titleOf } from '../commits';
import { type Context, linkTo, nameAmong } from '../context';
import { headlines, metricLabel } from '../metrics';
import { timingCard } from './flame';
import { metricChange, metricsTable } from './metrics';
import { commitPicker } from './picker';
import { sizeCard } from './sizes';
import { type Base, basesOf } from './verdicts';

interface Sides {
  slots: Slot[];
  commit: Slot | undefined;
  base: Slot | undefined;
}

function chosenResult(place: Place, results: readonly Result[]): Result | undefined {
  const named = results.filter((result) => result.benchmark === place.get('benchmark'));
  return named.find((r) => r.toolchain === place.get('toolchain')) ?? named[0] ?? results[0];
}

function pickers(place: Place, { slots, commit, base }: Sides): HTMLElement {
  const swap = (): void => {
    if (commit && base) go({ commit: referenceTo(base), base: referenceTo(commit) });
  };
  const reset = (): void => {
    go({ base: undefined });
  };
  const swapLabel = 'Swap base and commit';
  return h(
    'div',
    { class: 'toolbar' },
    commitPicker('Base', slots, base, (slot) => {
      go({ base: referenceTo(slot) });
    }),
    h(
      'button',
      {
        class: 'icon-button',
        key: 'swap',
        attributes: { 'aria-label': swapLabel, title: swapLabel, disabled: !commit || !base },
        onclick: swap,
      },
      icon('M3 5h10l-3-3M13 11H3l3 3'),
    ),
    commitPicker('Commit', slots, commit, (slot) => {
      go({ commit: referenceTo(slot) });
    }),
    h(
      'button',
      {
        class: 'chip',
        key: 'baseline',
        attributes: { disabled: !place.get('base') },
        onclick: reset,
      },
      'Use the baseline',
    ),
  );
}

function resultList(
  place: Place,
  results: Result[],
  bases: Map<Result, Base>,
  chosen: Result,
): HTMLElement {
  const item = (result: Result): HTMLElement => {
    const { benchmark, toolchain, status } = result;
    const { href } = place.with({ benchmark, toolchain, phase: undefined, zoom: undefined });
    const figures = headlines(result.metrics).map((metric) => {
      const change = metricChange(metric, bases.get(result));
      const text = change ? formatChange(change.percent) : formatValue(metric.value, metric.unit);
      return h('small', {}, metricLabel(metric.metric), h('span', { class: change?.tone }, text));
    });
    const attributes = { href, 'aria-current': result === chosen };
    return h(
      'li',
      {},
      h(
        'a',
        { class: 'result', key: `result:${benchmark}:${toolchain}`, attributes },
        h('span', {}, wrappable(nameAmong(results, result))),
        status === 'ok'
          ? figures
          : h('small', { class: status === 'unsupported' ? '' : 'worse' }, status),
      ),
    );
  };
  const list = h('ul', { key: 'results' }, results.map(item));
  return h('aside', { class: 'card sidebar', attributes: { 'aria-label': 'Benchmarks' } }, list);
}

function unknownCommit(name: string): string {
  return `“${name}” does not name one commit that was measured on this machine.`;
}

/** Why there is nothing to compare with. */
function missingBase(place: Place, base: Slot | undefined, before: Result | undefined): string {
  if (before) return `At the base, its status is “${before.status}”.`;
  if (base) return 'It was not measured at the base.';
  const wanted = place.get('base');
  if (wanted) return unknownCommit(wanted);
  return 'No ancestor on the main line has this result, so there is no baseline.';
}

function notJudged(base: Slot, commit: Slot): HTMLElement {
  return h(
    'p',
    { class: 'muted' },
    'A static site tells changes from noise only against the baseline. For this pair, use ',
    h('code', {}, 'dexlab serve'),
    ' or ',
    h('code', {}, `dexlab explain ${shortHash(base.hash)} ${shortHash(commit.hash)}`),
    '.',
  );
}

async function details(
  context: Context,
  { commit, base }: Sides,
  result: Result,
  other: Base | undefined,
): Promise<Child> {
  const { benchmark, toolchain, status, message, timing } = result;
  const before = other?.result.status === 'ok' ? other : undefined;
  const around = commit && chartAround(commit);
  const href = linkTo(context, 'chart', { benchmark, toolchain, ...around });
  const heading = h(
    'div',
    { class: 'section-heading' },
    h(
      'h2',
      {},
      wrappable(benchmark),
      badge(toolchain),
      result.nondeterministic && badge('nondeterministic output', 'worse'),
    ),
    h('a', { attributes: { href } }, 'Chart'),
  );
  if (status !== 'ok') {
    const reason = [h('p', { class: 'worse' }, status), message && h('pre', {}, message)];
    return h('section', { class: 'card stack' }, heading, reason);
  }
  return [
    h(
      'section',
      { class: 'card stack' },
      heading,
      !before && h('p', { class: 'muted' }, missingBase(context.place, base, other?.result)),
      before && !before.verdict && base && commit && notJudged(base, commit),
      metricsTable(result, before),
    ),
    timing && timingCard(context.place, timing, before),
    await sizeCard(result, before?.result),
  ];
}

/** Without these, the address would show another commit as soon as one is measured. */
export async function pinComparison({ machine, place }: Context): Promise<Changes> {
  const wanted = place.get('commit') ?? referenceTo(machine.newest);
  const commit = findSlot(await loadAllSlots(machine), wanted);
  const result = commit && chosenResult(place, await loadResults(machine, commit));
  const benchmark = place.get('benchmark') ?? result?.benchmark;
  return { commit: commit ? referenceTo(commit) : wanted, benchmark };
}

export async function compareView(context: Context): Promise<Child> {
  const { machine, place } = context;
  const slots = await loadAllSlots(machine);
  const wanted = place.get('commit') ?? referenceTo(machine.newest);
  const commit = findSlot(slots, wanted);
  const results = commit ? await loadResults(machine, commit) : [];
  const result = chosenResult(place, results);
  const baseName = place.get('base') ?? result?.baseline;
  const base = baseName ? findSlot(slots, baseName) : undefined;
  const bases =
    commit && base
      ? await basesOf(context, [commit, results], [base, await loadResults(machine, base)])
      : new Map<Result, Base>();

  const sides = { slots, commit, base };
  const heading = h(
    'header',
    { class: 'stack' },
    commit && h('div', {}, h('h1', {}, titleOf(commit)), byline(commit)),
    pickers(place, sides),
  );
  if (!result) {
    return [
      heading,
      h(
        'div',
        { class: 'card' },
        emptyNote(commit ? 'This run has no results yet.' : unknownCommit(wanted)),
      ),
    ];
  }
  return [
    heading,
    h(
      'div',
      { class: 'with-sidebar' },
      resultList(place, results, bases, result),
      h('div', { class: 'stack' }, await details(context, sides, result, bases.get(result))),
    ),
  ];
}
