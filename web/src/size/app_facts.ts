// What an app says of itself: its dependencies' versions and its manifest. These rows have no bytes;
// `before` and `after` say whether each build has them.

import { fold, table } from '../common/controls';
import { type Child, h } from '../common/dom';
import { plural } from '../common/format';
import { partsAt, type SizeData } from './levels';

export function isFact(name: string): boolean {
  return /^(version|manifest):/.test(name);
}

/** For each dependency, "1.9.0" or "1.2.0 → 1.9.0". */
export function versionsOf(data: SizeData): Map<string, string> {
  const sides = new Map<string, [before: string[], after: string[]]>();
  for (const { name, before, after } of partsAt(data, 'version')) {
    const space = name.lastIndexOf(' ');
    const versions = sides.get(name.slice(0, space)) ?? [[], []];
    sides.set(name.slice(0, space), versions);
    if (before) versions[0].push(name.slice(space + 1));
    if (after || !data.compared) versions[1].push(name.slice(space + 1));
  }
  const text = (both: string[][]): string =>
    [...new Set(both.map((versions) => versions.join(', ')).filter(Boolean))].join(' → ');
  return new Map([...sides].map(([dependency, both]) => [dependency, text(both)]));
}

/** The whole manifest of one build, or what differs between two. */
export function manifestFold(data: SizeData): Child {
  const { compared } = data;
  const facts = partsAt(data, 'manifest').filter((row) => !compared || !row.before !== !row.after);
  const rows = facts.map(({ name, after }) =>
    h(
      'tr',
      {},
      h('td', { class: 'code name' }, name),
      compared && h('td', { class: 'number' }, after ? 'added' : 'removed'),
    ),
  );
  const headers = [h('th', {}, 'Declaration'), compared && h('th', { class: 'number' }, 'Change')];
  const summary = `Manifest: ${plural(rows.length, compared ? 'change' : 'declaration')}`;
  return rows.length > 0 && fold('manifest', summary, table('Manifest', headers, rows));
}
