// Failures and nondeterminism at the latest commits: first what is still wrong, then what has passed.

import { type Child, h } from '../../common/dom';
import { plural } from '../../common/format';
import type { Overview, Problem } from '../api';
import { hashLink, referenceTo } from '../commits';
import { type Context, linkTo, nameAmong } from '../context';
import { folded } from './folded';

const PROBLEMS_AT_FIRST = 4;
const NAMES_AT_FIRST = 5;

function problemText({ status }: Pick<Problem, 'status'>): string {
  return status === 'ok' ? 'wrote different bytes from one iteration to the next' : status;
}

/** A broken build fails every benchmark alike, which is one problem. Newest first. */
function groupsOf(problems: readonly Problem[]): [Problem, ...Problem[]][] {
  const groups = new Map<string, [Problem, ...Problem[]]>();
  for (const problem of problems) {
    const { first, last, status, message } = problem;
    const key = JSON.stringify([first.id, last.id, status, message]);
    const group = groups.get(key);
    if (group) group.push(problem);
    else groups.set(key, [problem]);
  }
  return [...groups.values()].sort(([a], [b]) => b.last.index - a.last.index);
}

function problemRow(context: Context, group: [Problem, ...Problem[]]): HTMLElement {
  const [{ first, commits, ongoing, message }] = group;
  const links = group.slice(0, NAMES_AT_FIRST).map((problem, i) => {
    const { benchmark, toolchain, last } = problem;
    const href = linkTo(context, 'compare', { commit: referenceTo(last), benchmark, toolchain });
    const name = nameAmong(context.machine.subjects, problem);
    const key = `problem:${first.id}:${name}`;
    return [i > 0 && ', ', h('a', { key, attributes: { href } }, name)];
  });
  const unnamed = group.length - links.length;
  const when =
    commits === 1 ? 'at' : `at ${plural(commits, 'commit')} ${ongoing ? 'since' : 'from'}`;
  return h(
    'div',
    { class: 'problem' },
    h(
      'p',
      {},
      links,
      unnamed > 0 && ` and ${unnamed} more`,
      ` ${problemText(group[0])} ${when} `,
      hashLink(first),
      ` ${first.title}`,
    ),
    message && h('p', { class: 'muted code' }, message),
  );
}

export function problemCard(context: Context, { problems }: Overview, ongoing: boolean): Child {
  const title = ongoing ? 'Problems now' : 'Recent problems';
  const rows = groupsOf(problems.filter((problem) => problem.ongoing === ongoing)).map((group) =>
    problemRow(context, group),
  );
  return (
    rows.length > 0 &&
    h(
      'section',
      { class: ongoing ? 'card failure' : 'card', attributes: { 'aria-label': title } },
      h('h2', {}, title),
      folded(title, rows, PROBLEMS_AT_FIRST, 'problem'),
    )
  );
}
