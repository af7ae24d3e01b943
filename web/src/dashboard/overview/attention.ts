// What needs attention: failures at the latest commit, and recent regressions and improvements.

import { emptyNote } from '../../common/controls';
import { type Child, h, wrappable } from '../../common/dom';
import {
  formatChange,
  formatValue,
  isSpelledOut,
  percentChange,
  plural,
  toneOf,
} from '../../common/format';
import type { Changes, Overview, Series, Slot, Step, Subject } from '../api';
import { chartAround } from '../chart/range';
import { badge, byline, referenceTo, titleOf } from '../commits';
import { type Context, linkTo, nameAmong } from '../context';
import { metricLabel } from '../metrics';

const COMMITS_AT_FIRST = 3;
const STEPS_AT_FIRST = 4;

interface Finding {
  step: Step;
  subject: Subject;
  series: Series;
}

/** The first few items, and the rest behind a summary that opens. */
function folded(items: readonly Child[], shown: number, noun: string): Child {
  const rest = items.slice(shown);
  const summary = h('summary', {}, plural(rest.length, `more ${noun}`));
  return [items.slice(0, shown), rest.length > 0 && h('details', {}, summary, rest)];
}

function findingRow(context: Context, slot: Slot, { step, subject, series }: Finding): Child {
  const { benchmark, toolchain } = subject;
  const why = linkTo(context, 'compare', {
    commit: referenceTo(slot),
    base: step.previous,
    benchmark,
    toolchain,
  });
  const chart = linkTo(context, 'chart', {
    benchmark,
    toolchain,
    show: [series.metric, 'steps', 'nondeterminism'],
    ...chartAround(slot),
  });
  const tone = toneOf(step.after - step.before, series.higher_is_better);
  const { unit } = series;
  const levels = [
    formatValue(step.before, isSpelledOut(unit) ? 'count' : unit),
    formatValue(step.after, unit),
  ];
  return h(
    'div',
    { class: 'finding' },
    h(
      'strong',
      { class: `number ${step.note === undefined ? tone : 'muted'}` },
      formatChange(percentChange(step.before, step.after)),
    ),
    h(
      'span',
      { class: 'what' },
      h(
        'a',
        { attributes: { href: chart } },
        wrappable(nameAmong(context.machine.subjects, subject)),
      ),
      `: ${metricLabel(series.metric)} `,
      h('span', { class: 'muted levels' }, levels.join(' → ')),
      step.suspects > 1 && badge(`${step.suspects} suspects`),
      !step.confirmed && badge('unconfirmed'),
      step.note !== undefined && badge(step.note ? `accepted: ${step.note}` : 'accepted'),
    ),
    h('a', { attributes: { href: why } }, 'Why'),
  );
}

function changeList(context: Context, changes: Changes, tone: 'worse' | 'better'): Child {
  const owners = new Map(
    context.machine.subjects.flatMap((subject) =>
      subject.series.map((series) => [series.id, { subject, series }] as const),
    ),
  );
  const size = ({ step }: Finding): number => Math.abs(percentChange(step.before, step.after));
  const commits = changes.commits.flatMap(({ slot, steps }) => {
    const findings = steps.flatMap((step) => {
      const owner = owners.get(step.series);
      const belongs = toneOf(step.after - step.before, owner?.series.higher_is_better) === tone;
      return owner && belongs ? { step, ...owner } : [];
    });
    if (findings.length === 0) return [];
    const rows = findings
      .sort((a, b) => size(b) - size(a))
      .map((f) => findingRow(context, slot, f));
    const heading = [h('h3', {}, titleOf(slot)), byline(slot)];
    return h('article', {}, heading, folded(rows, STEPS_AT_FIRST, 'change'));
  });
  if (commits.length > 0) return folded(commits, COMMITS_AT_FIRST, 'commit');
  if (changes.window < 2) return emptyNote('None so far: a change takes two measured commits.');
  return emptyNote(`None in the latest ${plural(changes.window, 'commit')}.`);
}

/** Without `changes`, says that they are being looked for. */
export function changeCards(context: Context, changes?: Changes): Child {
  const card = (title: string, tone: 'worse' | 'better'): HTMLElement =>
    h(
      'section',
      { class: 'card changes', attributes: { 'aria-label': title } },
      h('h2', { class: tone }, title),
      changes ? changeList(context, changes, tone) : emptyNote('Looking…'),
    );
  return [card('Regressions', 'worse'), card('Improvements', 'better')];
}

export function problemCard(context: Context, { latest, problems }: Overview): Child {
  const rows = problems.map((problem) => {
    const { benchmark, toolchain, status, message } = problem;
    const href = linkTo(context, 'compare', { commit: referenceTo(latest), benchmark, toolchain });
    const cause = status === 'ok' ? 'wrote different bytes from one iteration to the next' : status;
    return h(
      'p',
      { class: 'problem' },
      h('a', { attributes: { href } }, nameAmong(context.machine.subjects, problem)),
      ` ${cause} `,
      h('span', { class: 'muted' }, message),
    );
  });
  return (
    rows.length > 0 &&
    h(
      'section',
      { class: 'card failure', attributes: { 'aria-label': 'Problems' } },
      h('h2', {}, 'Problems at the latest commit'),
      folded(rows, STEPS_AT_FIRST, 'problem'),
    )
  );
}
