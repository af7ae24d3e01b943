// Flat rows of sizes, arranged as a tree: packages, classes and members, or folders and files.

import { isLabel, type Naming } from './naming';

export interface SizeRow {
  /** A dotted class name, a section, a path, or a label in parentheses. */
  name: string;
  /** The method, for a row that covers only part of a class. */
  member?: string;
  /** Absent unless two builds are compared. */
  before?: number;
  after: number;
  /** The parts of `after` and of `before` that are shared with other classes. */
  shared?: number;
  shared_before?: number;
}

export type Area = 'change' | 'size';

export interface SizeNode {
  label: string;
  /** The start of the path of every row in this node, such as "a.b." or "a.b.C#". */
  prefix: string;
  before: number;
  after: number;
  shared: number;
  sharedBefore: number;
  /** Bytes grown plus bytes shrunk, which do not cancel as they do in `after - before`. */
  churn: number;
  /** The same, of the rows that a search found. The other figures are always of the whole node. */
  found: { rows: number; before: number; after: number; churn: number };
  children: Map<string, SizeNode>;
}

export type RowTest = (row: SizeRow) => boolean;

export function pathOf(row: SizeRow): string {
  return row.member === undefined ? row.name : `${row.name}#${row.member}`;
}

export function emptyNode(label: string, prefix: string): SizeNode {
  const found = { rows: 0, before: 0, after: 0, churn: 0 };
  const sums = { before: 0, after: 0, shared: 0, sharedBefore: 0, churn: 0 };
  return { label, prefix, ...sums, found, children: new Map() };
}

function addRow(node: SizeNode, row: SizeRow, found: boolean): void {
  const { before = 0, after } = row;
  node.shared += row.shared ?? 0;
  node.sharedBefore += row.shared_before ?? 0;
  node.found.rows += Number(found);
  for (const sums of found ? [node, node.found] : [node]) {
    sums.before += before;
    sums.after += after;
    sums.churn += Math.abs(after - before);
  }
}

/** How a part of a path reads alone, after the parts that make `prefix`. */
export function partLabel(naming: Naming, prefix: string, part: string): string {
  return isLabel(prefix) ? part.replace(/\)$/, '') : naming.display(part);
}

function childOf(naming: Naming, parent: SizeNode, part: string): SizeNode {
  let child = parent.children.get(part);
  if (!child) {
    child = emptyNode(partLabel(naming, parent.prefix, part), parent.prefix + part);
    parent.children.set(part, child);
  }
  return child;
}

/**
 * Drops the nodes in which nothing was found, and joins each package that is left with nothing but
 * one package with it: "com" becomes "com.google".
 */
function prune(naming: Naming, node: SizeNode): void {
  for (const [part, child] of node.children) {
    if (child.found.rows === 0) {
      node.children.delete(part);
      continue;
    }
    prune(naming, child);
    const [only] = child.children.values();
    if (child.children.size === 1 && only && naming.isGroup(only.prefix)) {
      node.children.set(part, { ...only, label: part + only.label });
    }
  }
}

/** The tree below `prefix`, with which the path of every row must start. */
export function buildTree(
  naming: Naming,
  rows: readonly SizeRow[],
  prefix: string,
  isFound: RowTest,
): SizeNode {
  const root = emptyNode('', prefix);
  const depth = prefix ? naming.split(prefix).length : 0;
  for (const row of rows) {
    const found = isFound(row);
    let node = root;
    addRow(node, row, found);
    for (const part of naming.split(pathOf(row)).slice(depth)) {
      node = childOf(naming, node, part);
      addRow(node, row, found);
    }
  }
  prune(naming, root);
  return root;
}

/** One childless node for each name that `nameOf` gives a row that is found. */
export function sumBy(
  rows: readonly SizeRow[],
  nameOf: (row: SizeRow) => string,
  isFound: RowTest = () => true,
): SizeNode[] {
  const nodes = new Map<string, SizeNode>();
  for (const row of rows) {
    const name = nameOf(row);
    const node = nodes.get(name) ?? emptyNode(name, name);
    nodes.set(name, node);
    addRow(node, row, isFound(row));
  }
  return [...nodes.values()].filter((node) => node.found.rows > 0);
}

export function total(rows: readonly SizeRow[]): SizeNode {
  const all = emptyNode('', '');
  for (const row of rows) addRow(all, row, true);
  return all;
}

export function weightOf({ found }: SizeNode, area: Area): number {
  return area === 'change' ? found.churn : Math.max(found.before, found.after);
}

/** The children that have an area, each with its part of the path, largest first. */
export function rankedChildren(parent: SizeNode, area: Area): [string, SizeNode][] {
  return [...parent.children]
    .filter(([, node]) => weightOf(node, area) > 0)
    .sort(([, a], [, b]) => weightOf(b, area) - weightOf(a, area));
}
