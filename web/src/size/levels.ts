// The ways in which a build's bytes can be listed.

import { formatCount } from '../common/format';
import { CODE, isLabel, isOverhead, type Naming, packageOf, PATHS } from './naming';
import { pathOf, type SizeNode, type SizeRow, sumBy, total } from './tree';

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
  /** By a row's name. Only dependencies have them. */
  versions?: Map<string, Versions>;
}

export interface Versions {
  /** "1.9.0" or "1.2.0 → 1.9.0". */
  text: string;
  /** Also if only one of the two builds has a version. */
  changed: boolean;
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

function versionsOf(data: SizeData): Map<string, Versions> {
  const sides = new Map<string, [before: string[], after: string[]]>();
  for (const { name, before, after } of partsAt(data, 'version')) {
    const space = name.lastIndexOf(' ');
    const versions = sides.get(name.slice(0, space)) ?? [[], []];
    sides.set(name.slice(0, space), versions);
    if (before) versions[0].push(name.slice(space + 1));
    if (after || !data.compared) versions[1].push(name.slice(space + 1));
  }
  const describe = (both: string[][]): Versions => {
    const distinct = [...new Set(both.map((versions) => versions.join(', ')))];
    return { text: distinct.filter(Boolean).join(' → '), changed: distinct.length > 1 };
  };
  return new Map([...sides].map(([dependency, both]) => [dependency, describe(both)]));
}

/** What the code is. Every class file has a constant pool, and no DEX file has one. */
export function codeName({ sections }: SizeData): 'DEX' | 'Class file' {
  return sections.some(({ name }) => name === 'ConstantPool') ? 'Class file' : 'DEX';
}

/** Those that have rows. */
export function levelsOf(data: SizeData): Level[] {
  const { classes, sections } = data;
  const measure = codeName(data) === 'DEX' ? 'DEX bytes' : 'class file bytes';
  const code = { measure, naming: CODE, rows: classes };
  const hasMethods = classes.some((row) => row.member !== undefined);
  const levels: Level[] = [
    ...PART_LEVELS.map(([id, title, measure]) => ({
      id,
      title,
      measure,
      naming: PATHS,
      rows: partsAt(data, id),
      nameOf: byName,
      ...(id === 'dependency' && { versions: versionsOf(data) }),
    })),
    { ...code, id: 'package', title: 'Packages', nameOf: byPackage },
    { ...code, id: 'class', title: 'Classes', nameOf: byName },
    { ...code, id: 'method', title: 'Methods', nameOf: pathOf, rows: hasMethods ? classes : [] },
    { ...code, id: 'section', title: 'Sections', nameOf: byName, naming: PATHS, rows: sections },
  ];
  return levels.filter(({ rows }) => rows.length > 0);
}

export function isCodeFile(name: string): boolean {
  return /\.(dex|class)$|(^|!)(classes|libs\/[^/]*)\.jar$/.test(name);
}

/** The dependency that did most to change the code's size, if its version changed too. */
export function leadingUpgrade(levels: readonly Level[]): SizeNode | undefined {
  const [dependencies, classes] = ['dependency', 'class'].map((id) =>
    levels.find((level) => level.id === id),
  );
  if (!dependencies || !classes) return undefined;
  const code = total(classes.rows);
  const movement = ({ before, after }: SizeNode): number =>
    Math.sign(code.after - code.before) * (after - before);
  const [largest] = sumBy(dependencies.rows, byName)
    .filter(({ prefix }) => !isLabel(prefix))
    .sort((a, b) => movement(b) - movement(a));
  if (!largest || !dependencies.versions?.get(largest.prefix)?.changed) return undefined;
  // One that moved far more than all the code did so through its other files.
  const fits = movement(largest) > movement(code) / 4 && movement(largest) <= 2 * code.churn;
  return fits ? largest : undefined;
}

/** An app opens on its files. If its code changed most, it opens on an upgrade or its classes. */
export function usualLevel(levels: readonly Level[], compared: boolean): Level | undefined {
  const [files, dependencies, classes] = ['entry', 'dependency', 'class'].map((id) =>
    levels.find((level) => level.id === id),
  );
  if (!classes) return files ?? levels[0];
  const churn = (isCode: boolean): number =>
    total(files?.rows.filter(({ name }) => isCodeFile(name) === isCode) ?? []).churn;
  if (files && (!compared || churn(true) < churn(false))) return files;
  return compared && leadingUpgrade(levels) ? dependencies : classes;
}

/** The rows that a level lists. A class whose methods are not given is no method. */
export function listedRows({ id }: Level, rows: readonly SizeRow[]): readonly SizeRow[] {
  return id === 'method' ? rows.filter((row) => row.member !== undefined) : rows;
}

/** Counts as `dexlab diff` does, and in its words: "3 added, 12 grown". */
export function tally(level: Level): { changed: number; text: string } {
  const SHARED_ONLY = 'changed only in shared bytes';
  const VERSION_ONLY = 'changed only in version';
  const counts = { added: 0, removed: 0, grown: 0, shrunk: 0, [VERSION_ONLY]: 0, [SHARED_ONLY]: 0 };
  for (const node of sumBy(listedRows(level, level.rows), level.nameOf)) {
    const growth = node.after - node.before;
    if (growth === 0 && level.versions?.get(node.prefix)?.changed) ++counts[VERSION_ONLY];
    if (growth === 0 || isOverhead(node.prefix)) continue;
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
