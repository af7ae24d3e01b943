// The first view: what needs attention, then every benchmark at a glance.

import './overview.css';
import { emptyNote, matcher, searchBox } from '../../common/controls';
import { type Child, fill, h, wrappable } from '../../common/dom';
import { formatValue, plural } from '../../common/format';
import { note } from '../../common/location';
import { loadChanges, loadOverview, type Overview, type Subject } from '../api';
import { badges, byline, referenceTo, titleOf } from '../commits';
import { type Context, errorNote, linkTo, nameAmong } from '../context';
import { inMetricOrder, metricLabel } from '../metrics';
import { changeCards, problemCard } from './attention';
import { sparkline } from './sparkline';

function benchmarkCard(context: Context, overview: Overview, subject: Subject): HTMLElement {
  const { benchmark, toolchain } = subject;
  const trends = inMetricOrder(subject.series).map((series) => {
    const values = overview.sparklines.find((line) => line.series === series.id)?.values;
    if (!values) return undefined;
    const label = metricLabel(series.metric);
    const last = values.filter((value) => value !== null).at(-1);
    return h(
      'div',
      { class: series.exact ? 'trend exact' : 'trend' },
      h(
        'div',
        {},
        h('span', { class: 'muted', attributes: { title: label } }, label),
        last !== undefined && h('strong', {}, formatValue(last, series.unit)),
      ),
      last === undefined
        ? h('span', { class: 'muted' }, 'No recent results')
        : sparkline(values, series.exact),
    );
  });
  const href = linkTo(context, 'chart', { benchmark, toolchain });
  return h(
    'a',
    { class: 'card benchmark', key: `card:${subject.id}`, attributes: { href } },
    h('h3', {}, wrappable(nameAmong(context.machine.subjects, subject))),
    trends,
  );
}

function benchmarkGrid(context: Context, overview: Overview): Child {
  const { subjects } = context.machine;
  const grid = h('div', { class: 'benchmark-grid' });
  const draw = (filter: string): void => {
    const matches = matcher(filter);
    const shown = subjects.filter((subject) => matches(nameAmong(subjects, subject)));
    const cards = shown.map((subject) => benchmarkCard(context, overview, subject));
    fill(grid, cards.length > 0 ? cards : emptyNote('No benchmark with results matches.'));
  };
  const filter = context.place.get('filter') ?? '';
  draw(filter);
  const search = searchBox('Filter benchmarks', filter, (text) => {
    note({ filter: text || undefined });
    draw(text);
  });
  return [h('div', { class: 'section-heading' }, h('h2', {}, 'Benchmarks'), search), grid];
}

function heading(context: Context, { latest }: Overview): HTMLElement {
  const { length, subjects, newest } = context.machine;
  const benchmarks = new Set(subjects.map((subject) => subject.benchmark)).size;
  const href = linkTo(context, 'compare', { commit: referenceTo(newest) });
  return h(
    'header',
    { class: 'view-heading' },
    h(
      'div',
      {},
      h('p', { class: 'muted' }, 'Latest commit'),
      h('h1', {}, titleOf(latest)),
      byline(latest),
    ),
    h(
      'div',
      { class: 'aside' },
      h(
        'p',
        { class: 'muted' },
        `${plural(benchmarks, 'benchmark')}, ${plural(length.main, 'commit')}`,
      ),
      newest.aside && h('p', {}, h('a', { attributes: { href } }, 'Newest run'), badges(newest)),
    ),
  );
}

export async function overviewView(context: Context): Promise<Child> {
  const overview = await loadOverview(context.machine);
  // Searching every series takes longer than reading the sparklines, so they do not wait for it.
  const changes = h('div', { class: 'change-cards' }, changeCards(context));
  void loadChanges(context.machine)
    .then((found) => changeCards(context, found), errorNote)
    .then((cards) => {
      fill(changes, cards);
    });
  return [
    heading(context, overview),
    problemCard(context, overview),
    changes,
    benchmarkGrid(context, overview),
  ];
}
