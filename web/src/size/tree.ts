// Flat rows of sizes, arranged as packages, classes and members.

export interface SizeRow {
  /** A dotted class name, a section, or a label in parentheses for bytes that no class owns. */
  name: string;
  /** The method, for a row that covers only part of a class. */
  member?: string;
  /** Absent unless two builds are compared. */
  before?: number;
  after: number;
  /** The part of `after` that is shared with other classes. */
  shared?: number;
}

export interface SizeData {
  compared: boolean;
  classes: SizeRow[];
  sections: SizeRow[];
}

export interface SizeNode {
  label: string;
  /** The start of the path of every row in this node, such as "a.b." or "a.b.C#". */
  prefix: string;
  before: number;
  after: number;
  shared: number;
  /** Bytes grown plus bytes shrunk, which do not cancel as they do in `after - before`. */
  churn: number;
  /** The same, of the rows that a search found. The other figures are always of the whole node. */
  found: { rows: number; before: number; after: number; churn: number };
  children: Map<string, SizeNode>;
}

export function isClass(name: string): boolean {
  return !name.startsWith('(');
}

/**
 * Each part keeps the separator that follows it, so package "a." differs from class "a".
 * A label such as "(shared overhead: padding)" has two parts.
 */
export function pathParts(path: string): string[] {
  if (!isClass(path)) return path.split(/(?<=^[^:]*: )/);
  const memberStart = path.indexOf('#') + 1 || path.length;
  const owner = path.slice(0, memberStart).split(/(?<=\.)/);
  return memberStart < path.length ? [...owner, path.slice(memberStart)] : owner;
}

export function pathOf(row: SizeRow): string {
  return row.member === undefined ? row.name : `${row.name}#${row.member}`;
}

export function withoutSeparator(path: string): string {
  return path.replace(/[.#]$/, '').replace(/: $/, ')');
}

/** A path as Java writes it. */
export function displayName(path: string): string {
  return withoutSeparator(path).replace('#(', ' (').replace('#', '.');
}

export function emptyNode(label: string, prefix: string): SizeNode {
  const found = { rows: 0, before: 0, after: 0, churn: 0 };
  return { label, prefix, before: 0, after: 0, shared: 0, churn: 0, found, children: new Map() };
}

function addRow(node: SizeNode, { before = 0, after, shared = 0 }: SizeRow, found: boolean): void {
  node.shared += shared;
  node.found.rows += Number(found);
  for (const sums of found ? [node, node.found] : [node]) {
    sums.before += before;
    sums.after += after;
    sums.churn += Math.abs(after - before);
  }
}

export type RowTest = (row: SizeRow) => boolean;

function childOf(parent: SizeNode, part: string): SizeNode {
  let child = parent.children.get(part);
  if (!child) {
    child = emptyNode(withoutSeparator(part), parent.prefix + part);
    if (!isClass(parent.prefix)) child.label = part.replace(/\)$/, '');
    parent.children.set(part, child);
  }
  return child;
}

/**
 * Drops the nodes in which nothing was found, and joins each package that is left with nothing but
 * one package with it: "com" becomes "com.google".
 */
function prune(node: SizeNode): void {
  for (const [part, child] of node.children) {
    if (child.found.rows === 0) {
      node.children.delete(part);
      continue;
    }
    prune(child);
    const [only] = child.children.values();
    if (child.children.size === 1 && only?.prefix.endsWith('.')) {
      node.children.set(part, { ...only, label: `${child.label}.${only.label}` });
    }
  }
}

/** The tree below `prefix`, with which the path of every row must start. */
export function buildTree(
  rows: readonly SizeRow[],
  prefix: string,
  isFound: RowTest = () => true,
): SizeNode {
  const root = emptyNode('', prefix);
  const depth = prefix ? pathParts(prefix).length : 0;
  for (const row of rows) {
    const found = isFound(row);
    let node = root;
    addRow(node, row, found);
    for (const part of pathParts(pathOf(row)).slice(depth)) {
      node = childOf(node, part);
      addRow(node, row, found);
    }
  }
  prune(root);
  return root;
}

/** One childless node for each name that `nameOf` gives a row that is found. */
export function sumBy(
  rows: readonly SizeRow[],
  nameOf: (row: SizeRow) => string,
  isFound: RowTest = () => true,
): SizeNode[] {
  const root = emptyNode('', '');
  for (const row of rows) addRow(childOf(root, nameOf(row)), row, isFound(row));
  return [...root.children.values()].filter((node) => node.found.rows > 0);
}

/** The prefix of the package that holds a class, or '' for none. */
export function packageOf(name: string): string {
  return isClass(name)
    ? pathParts(name.split('#')[0] ?? '')
        .slice(0, -1)
        .join('')
    : '';
}
