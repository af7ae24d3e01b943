// The list from which benchmarks are chosen.

import { matcher, searchBox } from '../../common/controls';
import { type Child, fill, h, wrappable } from '../../common/dom';
import { note } from '../../common/location';
import { revealChoice, withScrollHints } from '../../common/scrolling';
import type { Context } from '../context';
import { chooseBenchmarks } from './choosing';
import { colorOf } from './model';
import type { ChartState } from './state';

/** Each parent with its sub-benchmarks. A benchmark that has none is a group of itself. */
function groupsOf({ machine }: Context): Map<string, Set<string>> {
  const groups = new Map<string, Set<string>>();
  for (const { benchmark, parent } of machine.subjects) {
    const name = parent || benchmark;
    groups.set(name, (groups.get(name) ?? new Set<string>()).add(benchmark));
  }
  return groups;
}

/** The checkbox of one benchmark, or of all in a group. */
function row(
  context: Context,
  state: ChartState,
  label: string,
  names: string[],
  kind: string,
): HTMLElement {
  const chosen = names.filter((name) => state.benchmarks.includes(name)).length;
  const box = h('input', {
    key: `${kind}:${label}`,
    attributes: { type: 'checkbox', checked: chosen === names.length },
    onchange: () => {
      const others = state.benchmarks.filter((name) => !names.includes(name));
      chooseBenchmarks(context, state, box.checked ? [...others, ...names] : others);
    },
  });
  box.indeterminate = chosen > 0 && chosen < names.length;
  const subject = kind !== 'group' && state.subjects.find((s) => s.benchmark === label);
  const only = h(
    'button',
    {
      class: 'only',
      key: `only:${kind}:${label}`,
      attributes: { 'aria-label': `Only ${label}`, tabindex: -1 },
      onclick: () => {
        chooseBenchmarks(context, state, names);
      },
    },
    'only',
  );
  return h(
    'li',
    {
      class: subject ? `${kind} chosen` : kind,
      style: subject ? { '--color': `var(${colorOf(state, subject)})` } : {},
    },
    h('label', {}, box, h('span', {}, wrappable(label))),
    only,
  );
}

function rows(context: Context, state: ChartState, filter: string): Child {
  const matches = matcher(filter);
  return [...groupsOf(context)].map(([group, members]) => {
    const names = [...members].filter(matches);
    if (names.length === 0) return undefined;
    if (members.size === 1 && members.has(group))
      return row(context, state, group, names, 'benchmark');
    return [
      row(context, state, group, names, 'group'),
      names.map((name) => row(context, state, name, [name], 'sub')),
    ];
  });
}

/** In the order of the list. */
export function listedBenchmarks(context: Context): string[] {
  return [...new Set([...groupsOf(context).values()].flatMap((members) => [...members]))];
}

export function benchmarkList(context: Context, state: ChartState): HTMLElement {
  const filter = context.place.get('filter') ?? '';
  const list = h('ul', { key: 'benchmarks' }, rows(context, state, filter));
  if (state.benchmarks.length === 1) revealChoice(list, '.chosen input');
  const search = searchBox('Filter benchmarks', filter, (text) => {
    note({ filter: text || undefined });
    fill(list, rows(context, state, text));
  });
  return h(
    'aside',
    { class: 'card sidebar', attributes: { 'aria-label': 'Benchmarks' } },
    search,
    withScrollHints(list),
  );
}
