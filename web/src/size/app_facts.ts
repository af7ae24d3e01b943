// What an app says of itself: its dependencies' versions and its manifest. These rows have no bytes;
// `before` and `after` say whether each build has them.

import { fold, table } from '../common/controls';
import { type Child, h } from '../common/dom';
import { plural } from '../common/format';
import { partsAt, type SizeData } from './levels';
import type { SizeRow } from './tree';

export function isFact(name: string): boolean {
  return /^(version|manifest):/.test(name);
}

/** Declarations that a manifest has once, so that a new value replaces the old one. */
const SINGLE = /^(package|debuggable|version\S*|\S*SdkVersion) /;

/** Pairs and orders them as `dexlab diff` does. */
function manifestChanges(facts: readonly SizeRow[]): [declaration: string, how: string][] {
  const added = facts.filter((row) => row.after && !row.before).map(({ name }) => name);
  const [changed, removed]: [string[], string[]] = [[], []];
  for (const { name } of facts.filter((row) => row.before && !row.after)) {
    const key = SINGLE.exec(name)?.[0];
    const successor = key && added.find((other) => other.startsWith(key));
    if (successor) {
      changed.push(`${name} → ${successor.slice(key.length)}`);
      added.splice(added.indexOf(successor), 1);
    } else {
      removed.push(name);
    }
  }
  return Object.entries({ changed, added, removed }).flatMap(([how, names]) =>
    names.map((name): [string, string] => [name, how]),
  );
}

/** The whole manifest of one build, or what differs between two. */
export function manifestFold(data: SizeData): Child {
  const { compared } = data;
  const facts = partsAt(data, 'manifest');
  const lines = compared ? manifestChanges(facts) : facts.map(({ name }) => [name]);
  const rows = lines.map(([declaration, how]) =>
    h(
      'tr',
      {},
      h('td', { class: 'code name' }, declaration),
      how && h('td', { class: 'number' }, how),
    ),
  );
  const headers = [h('th', {}, 'Declaration'), compared && h('th', { class: 'number' }, 'Change')];
  const summary = `Manifest: ${plural(rows.length, compared ? 'change' : 'declaration')}`;
  return rows.length > 0 && fold('manifest', summary, table('Manifest', headers, rows));
}
