// What the panels cannot show: a line that is missing, and a benchmark that is failing.

import { textButton } from '../../common/controls';
import { type Child, h } from '../../common/dom';
import { plural } from '../../common/format';
import { go } from '../../common/location';
import type { Subject, Values } from '../api';
import { referenceTo, shortHash } from '../commits';
import { type Context, linkTo, nameAmong } from '../context';
import { hasShownMetric, roomFor } from './choosing';
import { type Chart, hasFailed, type Panel } from './model';

function undrawn(context: Context, { state }: Chart, name: string): Child {
  const subjects = state.subjects.filter(({ benchmark }) => benchmark === name);
  if (state.show.length === 0 && subjects.length > 0) return undefined;
  if (subjects.some((subject) => hasShownMetric(state, subject))) return undefined;
  const toolchains = context.machine.subjects.flatMap(({ benchmark, toolchain }) =>
    benchmark === name ? toolchain : [],
  );
  const reason =
    subjects.length > 0
      ? 'it has none of the chosen metrics'
      : `it was measured only with ${toolchains.join(' and ')}`;
  const show = textButton(`draw:${name}`, 'Draw it', () => {
    go(roomFor(context, state, [name]));
  });
  return h('p', { class: 'card caution' }, `${name} is not drawn, because ${reason}. `, show);
}

/** Of a subject whose last result in the range is a failure. */
function failing(context: Context, chart: Chart, subject: Subject): Child {
  const row = chart.values[chart.state.subjects.indexOf(subject)] ?? [];
  const results = chart.columns
    .flatMap((slot, column) => {
      const values = row[column];
      return values && !values.borrowed && !slot.aside ? { slot, values } : [];
    })
    .reverse();
  const [last] = results;
  if (!last || !hasFailed(last.values)) return undefined;
  const passed = results.findIndex(({ values }) => !hasFailed(values));
  const count = passed < 0 ? results.length : passed;
  const { benchmark, toolchain } = subject;
  const href = linkTo(context, 'compare', { commit: referenceTo(last.slot), benchmark, toolchain });
  return h(
    'p',
    { class: 'card failure' },
    `${nameAmong(chart.state.subjects, subject)}: ${last.values.status} at `,
    h('a', { class: 'code', attributes: { href } }, shortHash(last.slot.hash)),
    count > 1 && ` and the ${count > 2 ? plural(count - 1, 'commit') : 'commit'} before it`,
    '. ',
    h('span', { class: 'muted' }, last.values.message),
  );
}

export function notices(context: Context, chart: Chart): Child {
  const { benchmarks, subjects } = chart.state;
  return [
    benchmarks.map((name) => undrawn(context, chart, name)),
    subjects.map((subject) => failing(context, chart, subject)),
  ];
}

/** Why a panel has no points. */
export function absence({ traces }: Panel): HTMLElement {
  const outcomes = traces.flatMap(({ values }) => values.filter((v): v is Values => !!v));
  const failure = outcomes.filter(hasFailed).at(-1);
  if (failure) {
    const text = `No values at these commits: ${failure.status}.`;
    return h('p', { class: 'empty' }, h('span', { class: 'worse' }, text));
  }
  const isUnsupported = outcomes.some(({ status }) => status === 'unsupported');
  return h(
    'p',
    { class: 'empty' },
    `${isUnsupported ? 'Unsupported' : 'Not measured'} at these commits.`,
  );
}
