// The ways in which a build's bytes can be listed.

import { formatCount } from '../common/format';
import { CODE, isLabel, type Naming, packageOf, PATHS } from './naming';
import { pathOf, type SizeRow, sumBy, total } from './tree';

export interface SizeData {
  compared: boolean;
  classes: SizeRow[];
  sections: SizeRow[];
  /** The whole app's breakdowns. Each name is "LEVEL:NAME". */
  parts: SizeRow[];
  /** By level, the terminal's counts, where the rows do not suffice to find them. */
  counts?: Record<string, string | undefined>;
}

export interface Level {
  /** As `--by` calls it. */
  id: string;
  title: string;
  /** What its bytes are. */
  measure: string;
  naming: Naming;
  /** They sum to the whole. Packages, classes and methods have the same ones. */
  rows: SizeRow[];
  /** The row of the table that a row counts towards. */
  nameOf: (row: SizeRow) => string;
}

const PART_LEVELS = [
  ['entry', 'Files', 'stored bytes'],
  ['dependency', 'Dependencies', 'uncompressed bytes'],
  ['owner', 'Owners', 'uncompressed bytes'],
  ['resource', 'Resources', 'uncompressed bytes'],
  ['configuration', 'Configurations', 'uncompressed bytes'],
  ['elf-section', 'Native code', 'uncompressed bytes'],
] as const;

const byName = (row: SizeRow): string => row.name;

function byPackage({ name }: SizeRow): string {
  return packageOf(name) || (isLabel(name) ? name : '(default package)');
}

/** The rows of one level, without its name. */
export function partsAt({ parts }: SizeData, level: string): SizeRow[] {
  return parts
    .filter(({ name }) => name.startsWith(`${level}:`))
    .map((row) => ({ ...row, name: row.name.slice(level.length + 1) }));
}

/** Those that have rows. */
export function levelsOf(data: SizeData): Level[] {
  const { classes, sections } = data;
  const code = { measure: 'DEX bytes', naming: CODE, rows: classes };
  const hasMethods = classes.some((row) => row.member !== undefined);
  const levels: Level[] = [
    ...PART_LEVELS.map(([id, title, measure]) => ({
      id,
      title,
      measure,
      naming: PATHS,
      rows: partsAt(data, id),
      nameOf: byName,
    })),
    { ...code, id: 'package', title: 'Packages', nameOf: byPackage },
    { ...code, id: 'class', title: 'Classes', nameOf: byName },
    { ...code, id: 'method', title: 'Methods', nameOf: pathOf, rows: hasMethods ? classes : [] },
    { ...code, id: 'section', title: 'Sections', nameOf: byName, naming: PATHS, rows: sections },
  ];
  return levels.filter(({ rows }) => rows.length > 0);
}

export function isCodeFile(name: string): boolean {
  return name.endsWith('.dex');
}

/** An app opens on its files, unless what changed most is its code. */
export function usualLevel(levels: readonly Level[], compared: boolean): Level | undefined {
  const [files, classes] = ['entry', 'class'].map((id) => levels.find((level) => level.id === id));
  if (!files || !classes) return files ?? classes ?? levels[0];
  const churn = (isCode: boolean): number =>
    total(files.rows.filter(({ name }) => isCodeFile(name) === isCode)).churn;
  return compared && churn(true) >= churn(false) ? classes : files;
}

/** The rows that a level lists. A class whose methods are not given is no method. */
export function listedRows({ id }: Level, rows: readonly SizeRow[]): readonly SizeRow[] {
  return id === 'method' ? rows.filter((row) => row.member !== undefined) : rows;
}

/** Counts as `dexlab diff` does, and in its words: "3 added, 12 grown". */
export function tally(level: Level): { changed: number; text: string } {
  const SHARED_ONLY = 'changed only in shared bytes';
  const counts = { added: 0, removed: 0, grown: 0, shrunk: 0, [SHARED_ONLY]: 0 };
  for (const node of sumBy(listedRows(level, level.rows), level.nameOf)) {
    const growth = node.after - node.before;
    if (growth === 0 || node.prefix.startsWith('(shared overhead: ')) continue;
    if (node.before === 0) ++counts.added;
    else if (node.after === 0) ++counts.removed;
    else if (growth !== node.shared - node.sharedBefore) ++counts[growth > 0 ? 'grown' : 'shrunk'];
    // The page lacks the methods of classes whose own bytes are unchanged.
    else if (level.id !== 'method') ++counts[SHARED_ONLY];
  }
  const words = Object.entries(counts).flatMap(([what, count]) =>
    count > 0 ? `${formatCount(count)} ${what}` : [],
  );
  return {
    changed: counts.added + counts.removed + counts.grown + counts.shrunk,
    text: words.join(', ') || 'none changed',
  };
}
