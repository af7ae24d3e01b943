// One commit against its baseline, or against any other.

import './compare.css';
import { actionButton, emptyNote } from '../../common/controls';
import { type Child, h, icon, wrappable } from '../../common/dom';
import { formatChange, formatValue } from '../../common/format';
import { type Changes, go, Place } from '../../common/location';
import { revealChoice, withScrollHints } from '../../common/scrolling';
import { loadAllSlots, loadResults, type Result } from '../api';
import { byline, findSlot, referenceTo, titleOf, unknownCommit } from '../commits';
import { type Context, nameAmong } from '../context';
import { headlines, metricLabel } from '../metrics';
import { details, type Sides } from './details';
import { metricChange } from './metrics';
import { commitPicker } from './picker';
import { type Base, basesOf } from './verdicts';

function chosenResult(place: Place, results: readonly Result[]): Result | undefined {
  const named = results.filter((result) => result.benchmark === place.get('benchmark'));
  return named.find((r) => r.toolchain === place.get('toolchain')) ?? named[0] ?? results[0];
}

function pickers(place: Place, { slots, commit, base }: Sides): HTMLElement {
  const action = (changes: Changes | undefined): (() => void) | undefined =>
    changes &&
    (() => {
      go(changes);
    });
  const swapped = commit && base && { commit: referenceTo(base), base: referenceTo(commit) };
  const reset = place.get('base') ? { base: undefined } : undefined;
  return h(
    'div',
    { class: 'toolbar' },
    commitPicker('Base', slots, base, (slot) => {
      go({ base: referenceTo(slot) });
    }),
    actionButton(
      'Swap base and commit',
      icon('M3 5h10l-3-3M13 11H3l3 3'),
      action(swapped),
      'icon-button',
    ),
    commitPicker('Commit', slots, commit, (slot) => {
      go({ commit: referenceTo(slot) });
    }),
    actionButton('Use the baseline', 'Use the baseline', action(reset), 'chip'),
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
    const changes = { benchmark, toolchain, phase: undefined };
    // A search changes the address without a new drawing, and must outlast the click.
    const onclick = ({ currentTarget }: MouseEvent): void => {
      (currentTarget as HTMLAnchorElement).href = Place.current().with(changes).href;
    };
    const figures = headlines(result.metrics).map((metric) => {
      const change = metricChange(metric, bases.get(result));
      const text = change ? formatChange(change.percent) : formatValue(metric.value, metric.unit);
      const doubt = change?.doubt.startsWith('unclear') && 'unclear ';
      return h(
        'small',
        {},
        metricLabel(metric.metric),
        h('span', { class: change?.tone }, doubt, text),
      );
    });
    const attributes = { href: place.with(changes).href, 'aria-current': result === chosen };
    return h(
      'li',
      {},
      h(
        'a',
        { class: 'result', key: `result:${benchmark}:${toolchain}`, attributes, onclick },
        h('span', {}, wrappable(nameAmong(results, result))),
        status === 'ok'
          ? figures
          : h('small', { class: status === 'unsupported' ? '' : 'worse' }, status),
      ),
    );
  };
  const list = withScrollHints(h('ul', { key: 'results' }, results.map(item)));
  revealChoice(list, '[aria-current=true]');
  return h('aside', { class: 'card sidebar', attributes: { 'aria-label': 'Benchmarks' } }, list);
}

/** A benchmark that has never passed has no baseline, but the others listed beside it do. */
function usualBase(result: Result | undefined, results: readonly Result[]): string | undefined {
  if (result?.baseline !== undefined || result?.status === 'ok') return result.baseline;
  return results.find(({ baseline }) => baseline !== undefined)?.baseline;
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
  const baseName = place.get('base') ?? usualBase(result, results);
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
