// Regressions and improvements, those that matter most first.

import { emptyNote, fold, segmented } from '../../common/controls';
import { type Child, h, wrappable } from '../../common/dom';
import { formatChange, formatValue, isSpelledOut, percentChange } from '../../common/format';
import { plural, toneOf } from '../../common/format';
import { go } from '../../common/location';
import type { Changes, Commit, Slot, Step } from '../api';
import { chartAround } from '../chart/range';
import { badge, byline, hashLink, referenceTo, titleOf } from '../commits';
import { hasCause } from '../compare/causes';
import { conflictCard, conflictSentences } from '../conflicts';
import { type Context, linkTo, nameAmong } from '../context';
import { metricLabel } from '../metrics';
import { formatAttribution, formatInterval } from '../statistics';
import { causeLine } from './causes';
import { folded } from './folded';
import {
  type ChangedCommit,
  changedCommits,
  type Finding,
  type Kind,
  withRoomForEach,
} from './ranking';

const COMMITS_AT_FIRST = 5;
/** Times move further than sizes do, and must not fold all of those away. */
const SIZE_COMMITS_AT_FIRST = 2;
/** Of sizes, and as many of the other metrics, so that neither can crowd out the other. */
const STEPS_AT_FIRST = 3;
const SUSPECTS_AT_FIRST = 4;
const CONFLICTS_AT_FIRST = 3;
const ORDERS = [
  ['largest', 'Largest first'],
  ['newest', 'Newest first'],
] as const;

function findingRow(context: Context, slot: Slot, finding: Finding, remarks: Child): Child {
  const { step, subject, series } = finding;
  const { benchmark, toolchain } = subject;
  const key = `${slot.hash}:${series.id}`;
  const why = linkTo(context, 'compare', {
    commit: referenceTo(slot),
    base: step.previous,
    benchmark,
    toolchain,
  });
  const chart = linkTo(context, 'chart', {
    benchmark,
    toolchain,
    show: series.metric,
    marks: ['steps', 'nondeterminism'],
    ...chartAround(slot),
  });
  const isOpen = step.note === undefined && !step.cause;
  const tone = isOpen ? toneOf(step.after - step.before, series.higher_is_better) : 'muted';
  const { unit } = series;
  const levels = [
    formatValue(step.before, isSpelledOut(unit) ? 'count' : unit),
    formatValue(step.after, unit),
  ];
  const [interval, attribution] = [formatInterval(step.interval), formatAttribution(step)];
  return h(
    'div',
    { class: 'finding' },
    h('strong', { class: `number ${tone}` }, formatChange(percentChange(step.before, step.after))),
    h(
      'div',
      { class: 'what' },
      h(
        'a',
        { key: `chart:${key}`, attributes: { href: chart } },
        wrappable(nameAmong(context.machine.subjects, subject)),
      ),
      `: ${metricLabel(series.metric)} `,
      h('span', { class: 'muted levels' }, levels.join(' → ')),
      interval && [' ', h('small', { class: 'muted levels' }, `(${interval})`)],
      attribution && badge(attribution),
      !step.confirmed && badge('unconfirmed'),
      step.note !== undefined && badge(step.note ? `accepted: ${step.note}` : 'accepted'),
      remarks,
    ),
    h('a', { key: `why:${key}`, attributes: { href: why } }, 'Why'),
  );
}

/** The step that was traced to the fewest commits. The others of its commit likely share its cause. */
function narrowest({ findings }: ChangedCommit): Step {
  return findings.map(({ step }) => step).reduce((a, b) => (b.suspects < a.suspects ? b : a));
}

function suspectList(key: string, step: Step, commits: Commit[]): Child {
  const { suspects, suspect_hashes: hashes = [] } = step;
  const rows = [...hashes].reverse().flatMap((hash) => {
    const commit = commits.find((each) => each.hash === hash);
    if (!commit) return [];
    const author = h('span', { class: 'muted' }, commit.author);
    return h('p', { class: 'suspect' }, hashLink(commit), ` ${commit.title} `, author);
  });
  const unlisted = suspects - rows.length;
  const note = unlisted > 0 ? [h('p', {}, `and ${plural(unlisted, 'older commit')}`)] : [];
  return h(
    'div',
    { class: 'suspects' },
    rows.slice(0, SUSPECTS_AT_FIRST),
    rows.length > SUSPECTS_AT_FIRST &&
      fold(`suspects:${key}`, plural(suspects - SUSPECTS_AT_FIRST, 'more suspect'), [
        rows.slice(SUSPECTS_AT_FIRST),
        note,
      ]),
  );
}

function commitArticle(
  context: Context,
  changes: Changes,
  kind: Kind,
  commit: ChangedCommit,
  withCauses: boolean,
): HTMLElement {
  const { slot, findings } = commit;
  const key = `${kind}:${slot.hash}`;
  const firsts = [true, false].map((exact) =>
    findings.filter(({ series }) => series.exact === exact).slice(0, STEPS_AT_FIRST),
  );
  const explained = withCauses
    ? firsts.map((group) => group.find(({ series }) => hasCause(series.metric)))
    : [];
  const range = narrowest(commit);
  const { ordered, shown } = withRoomForEach(findings, firsts);
  const rows = ordered.map((f) =>
    findingRow(context, slot, f, [
      f.step.suspects > range.suspects && badge(`${f.step.suspects} suspects`),
      explained.includes(f) && causeLine(context, slot, f),
    ]),
  );
  return h(
    'article',
    {},
    range.suspects > 1
      ? [
          h('h3', {}, `One of ${plural(range.suspects, 'commit')}`),
          suspectList(key, range, changes.suspects),
        ]
      : [h('h3', {}, titleOf(slot)), byline(slot)],
    folded(`steps:${key}`, rows, shown, 'change'),
  );
}

function commitsOf(context: Context, changes: Changes, kind: Kind): ChangedCommit[] {
  const order = context.place.choice('order', ['largest', 'newest']);
  return changedCommits(context.machine, changes, kind, order);
}

function changeList(context: Context, changes: Changes, kind: Kind): Child {
  const commits = commitsOf(context, changes, kind);
  const sized = commits.filter(({ findings }) =>
    findings.some(({ series, step }) => series.exact && step.note === undefined),
  );
  const { ordered, shown } = withRoomForEach(commits, [
    commits.slice(0, COMMITS_AT_FIRST),
    sized.slice(0, SIZE_COMMITS_AT_FIRST),
  ]);
  const articles = ordered.map((commit, i) =>
    commitArticle(context, changes, kind, commit, i < shown),
  );
  if (articles.length > 0) return folded(`commits:${kind}`, articles, shown, 'commit');
  if (changes.window < 2) return emptyNote('None so far: a change takes two measured commits.');
  return emptyNote(`None in the latest ${plural(changes.window, 'commit')}.`);
}

function unblamedCard(context: Context, changes: Changes): Child {
  const causes = changes.commits.flatMap(({ steps }) => steps.flatMap(({ cause }) => cause ?? []));
  const unclear = causes.filter((cause) => cause === 'unclear').length;
  const counts = [
    unclear > 0 && `${unclear} unclear`,
    causes.length > unclear && `${causes.length - unclear} the machine’s`,
  ];
  const summary = `Steps not blamed on a commit: ${counts.filter(Boolean).join(', ')}`;
  return (
    causes.length > 0 &&
    h(
      'section',
      { class: 'card changes unblamed', attributes: { 'aria-label': 'Not blamed on a commit' } },
      fold(
        'unblamed',
        summary,
        commitsOf(context, changes, 'unblamed').map((commit) =>
          commitArticle(context, changes, 'unblamed', commit, false),
        ),
      ),
    )
  );
}

/** Without `changes`, says that they are being looked for. */
export function changeCards(context: Context, changes?: Changes): Child {
  const card = (title: string, kind: Kind): HTMLElement =>
    h(
      'section',
      { class: 'card changes', attributes: { 'aria-label': title } },
      h('h2', { class: kind }, title),
      changes ? changeList(context, changes, kind) : emptyNote('Looking…'),
    );
  const conflicts = conflictSentences(context, changes?.conflicts ?? []);
  return [
    conflicts.length > 0 &&
      conflictCard(folded('conflicts', conflicts, CONFLICTS_AT_FIRST, 'conflict')),
    h(
      'div',
      { class: 'section-heading' },
      h('h2', {}, 'Changes'),
      segmented('Order', ORDERS, context.place.choice('order', ['largest', 'newest']), (order) => {
        go({ order });
      }),
    ),
    h(
      'div',
      { class: 'change-cards' },
      card('Regressions', 'worse'),
      card('Improvements', 'better'),
    ),
    changes && unblamedCard(context, changes),
  ];
}
