// One benchmark's result beside the base's.

import { textButton } from '../../common/controls';
import { type Child, h, wrappable } from '../../common/dom';
import { go, type Place } from '../../common/location';
import type { Result, Slot } from '../api';
import { chartAround } from '../chart/range';
import { badge, findSlot, hashLink, shortHash, unknownCommit } from '../commits';
import { conflictCard, conflictSentences } from '../conflicts';
import { type Context, linkTo, machineName } from '../context';
import { answer, clearChanges } from './answer';
import { timingCard } from './flame';
import { metricsTable } from './metrics';
import { sizeCard, sizeData } from './sizes';
import type { Base } from './verdicts';

export interface Sides {
  slots: Slot[];
  commit: Slot | undefined;
  base: Slot | undefined;
}

function remark(...text: Child[]): HTMLElement {
  return h('p', { class: 'muted' }, text);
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
  return remark(
    'A static site tells changes from noise only against the baseline. For this pair, use ',
    h('code', {}, 'dexlab serve'),
    ' or ',
    h('code', {}, `dexlab explain ${shortHash(base.hash)} ${shortHash(commit.hash)}`),
    '.',
  );
}

/** Sizes hold on any machine, and times only on their own. */
function otherMachine(context: Context, result: Result, before: Result | undefined): Child {
  const { benchmark, toolchain, lender, timed_baseline: timed } = result;
  if (lender !== undefined) {
    const machine = machineName(context, lender);
    const { href } = context.place.with({ machine, benchmark, toolchain });
    const link = h('a', { attributes: { href } }, machine);
    return remark('These sizes were measured on ', link, '. This machine has no times here.');
  }
  if (before?.lender === undefined) return undefined;
  return remark(
    `The base was measured on ${machineName(context, before.lender)}, so only sizes compare. `,
    timed &&
      textButton('timed-base', `Compare the times with ${shortHash(timed)}`, () => {
        go({ base: timed });
      }),
  );
}

function failure({ slots }: Sides, { status, message, baseline }: Result): Child {
  const passed = baseline === undefined ? undefined : findSlot(slots, baseline);
  return [
    h('p', { class: status === 'unsupported' ? 'muted' : 'worse' }, status),
    message && h('pre', {}, message),
    passed && remark('It last passed at ', hashLink(passed), ` ${passed.title}`),
  ];
}

function heading(context: Context, commit: Slot | undefined, result: Result): HTMLElement {
  const { benchmark, toolchain, nondeterministic } = result;
  const href = linkTo(context, 'chart', {
    benchmark,
    toolchain,
    ...(commit && chartAround(commit)),
  });
  const hasChart = context.machine.subjects.some((subject) => subject.benchmark === benchmark);
  return h(
    'div',
    { class: 'section-heading' },
    h(
      'h2',
      {},
      wrappable(benchmark),
      badge(toolchain),
      nondeterministic && badge('nondeterministic output', 'worse'),
    ),
    hasChart && h('a', { attributes: { href } }, 'Chart'),
  );
}

export async function details(
  context: Context,
  sides: Sides,
  result: Result,
  other: Base | undefined,
): Promise<Child> {
  const { commit, base } = sides;
  const card = (...content: Child[]): HTMLElement =>
    h('section', { class: 'card stack' }, heading(context, commit, result), content);
  if (result.status !== 'ok') return card(failure(sides, result));
  const before = other?.result.status === 'ok' ? other : undefined;
  const conflicts = new Set([...(result.conflicts ?? []), ...(other?.conflicts ?? [])]);
  const data = await sizeData(result, before?.result).catch(context.retry);
  const sizes = data && sizeCard(data);
  const changes = clearChanges(result, before);
  const metrics = metricsTable(result, before);
  // Where only sizes moved, the bytes are the answer, and the table would push them out of sight.
  const sizesLead = !!sizes && changes.length > 0 && changes.every(({ after }) => after.exact);
  return [
    conflicts.size > 0 && conflictCard(conflictSentences(context, [...conflicts])),
    card(
      !before && remark(missingBase(context.place, base, other?.result)),
      otherMachine(context, result, before?.result),
      before &&
        !before.verdict &&
        context.index.is_static &&
        base &&
        commit &&
        notJudged(base, commit),
      before && answer(changes, result, before, data),
      !sizesLead && metrics,
    ),
    sizesLead && [sizes, h('section', { class: 'card stack' }, h('h2', {}, 'Metrics'), metrics)],
    result.timing && timingCard(context.place, result.timing, before),
    !sizesLead && sizes,
  ];
}
