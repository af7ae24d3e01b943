// The first view: what needs attention, then every benchmark at a glance.

import './overview.css';
import { emptyNote, matcher, searchBox } from '../../common/controls';
import { type Child, fill, h, wrappable } from '../../common/dom';
import { formatValue, plural } from '../../common/format';
import { note } from '../../common/location';
import { redraw } from '../../common/redraw';
import { type Changes, loadChanges, loadOverview, type Overview, type Subject } from '../api';
import { badge, badges, byline, referenceTo, titleOf } from '../commits';
import { counterpart } from '../compare/verdicts';
import { type Context, linkTo, nameAmong } from '../context';
import { inMetricOrder, metricLabel } from '../metrics';
import { changeCards } from './changes';
import { problemCard } from './problems';
import { sparkline } from './sparkline';

type Card = Pick<Subject, 'benchmark' | 'toolchain' | 'series'>;

/** By the machine's id. They stand in while newer ones are looked for, so that nothing jumps. */
const lastChanges = new Map<number, Changes>();

/** A benchmark that has never passed has no series, but it has a card. */
function cardsOf({ machine }: Context, { problems }: Overview): Card[] {
  const neverPassed = problems
    .filter((problem) => problem.ongoing && !counterpart(machine.subjects, problem))
    .map(({ benchmark, toolchain }) => ({ benchmark, toolchain, series: [] }));
  return [...machine.subjects, ...neverPassed];
}

function benchmarkCard(context: Context, overview: Overview, subject: Card): HTMLElement {
  const { benchmark, toolchain } = subject;
  const problem = counterpart(
    overview.problems.filter(({ ongoing }) => ongoing),
    subject,
  );
  const failure = problem?.status === 'ok' ? undefined : problem;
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
  const href =
    failure && subject.series.length === 0
      ? linkTo(context, 'compare', { commit: referenceTo(failure.last), benchmark, toolchain })
      : linkTo(context, 'chart', { benchmark, toolchain });
  const key = `card:${benchmark}:${toolchain}`;
  return h(
    'a',
    { class: failure ? 'card benchmark failure' : 'card benchmark', key, attributes: { href } },
    h(
      'header',
      {},
      h('h3', {}, wrappable(nameAmong(context.machine.subjects, subject))),
      problem && badge(failure?.status ?? 'nondeterministic', 'worse'),
    ),
    trends,
    failure &&
      h(
        'p',
        { class: 'muted' },
        subject.series.length > 0
          ? 'These figures are from before it failed.'
          : 'It has never passed.',
      ),
  );
}

function benchmarkGrid(context: Context, overview: Overview): Child {
  const { subjects } = context.machine;
  const grid = h('div', { class: 'benchmark-grid' });
  const draw = (filter: string): void => {
    const matches = matcher(filter);
    const shown = cardsOf(context, overview).filter((subject) =>
      matches(nameAmong(subjects, subject)),
    );
    const cards = shown.map((subject) => benchmarkCard(context, overview, subject));
    fill(grid, cards.length > 0 ? cards : emptyNote('No benchmark matches.'));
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
  const { machine } = context;
  // Searching every series takes longer than reading the sparklines, so they do not wait for it.
  const overview = await loadOverview(machine);
  const known = lastChanges.get(machine.id);
  const changes = h('div', { class: 'stack' }, changeCards(context, known));
  loadChanges(machine).then((found) => {
    lastChanges.set(machine.id, found);
    if (found !== known) redraw(changes, changeCards(context, found));
  }, context.retry);
  return [
    heading(context, overview),
    problemCard(context, overview, true),
    changes,
    problemCard(context, overview, false),
    benchmarkGrid(context, overview),
  ];
}
