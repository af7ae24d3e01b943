// Runs of one commit that disagree on a size, in the words of `check` and `detect`.

import { type Child, h } from '../common/dom';
import { formatCount } from '../common/format';
import type { Conflict, ConflictSide } from './api';
import { shortHash } from './commits';
import { type Context, machineName, nameAmong, ownersOfSeries } from './context';
import { metricLabel } from './metrics';

/** In full, because rounding could make the values look alike. */
export function sidesText(context: Context, sides: readonly ConflictSide[], unit: string): string {
  const namesMachines = new Set(sides.map(({ machine }) => machine)).size > 1;
  const text = ({ value, run, machine }: ConflictSide): string =>
    `${formatCount(value)} ${unit === 'bytes' ? 'B' : unit} in run ${run}` +
    (namesMachines ? ` on ${machineName(context, machine)}` : '');
  return sides.map(text).join(' and ');
}

export function conflictSentences(context: Context, conflicts: readonly Conflict[]): Child[] {
  const owners = ownersOfSeries(context.machine);
  return conflicts.flatMap(({ series: id, commit, sides }) => {
    const owner = owners.get(id);
    if (!owner) return [];
    const { subject, series } = owner;
    return h(
      'p',
      { class: 'conflict' },
      'The runs of ',
      h('code', {}, shortHash(commit)),
      ` disagree on ${nameAmong(context.machine.subjects, subject)}: ${metricLabel(series.metric)}, `,
      `with ${sidesText(context, sides, series.unit)}.`,
    );
  });
}

export function conflictCard(sentences: Child): HTMLElement {
  return h(
    'section',
    { class: 'card caution', attributes: { 'aria-label': 'Conflicts' } },
    h('h2', {}, 'Sizes in conflict'),
    sentences,
    h(
      'p',
      { class: 'muted' },
      'The first value stands for the commit. Look for an untracked file or another tool; ',
      h('code', {}, 'dexlab history remove --run N'),
      ' deletes a wrong run.',
    ),
  );
}
