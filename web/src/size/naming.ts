// How the names of a breakdown divide into a tree.

export interface Naming {
  /** Each part keeps the separator that follows it, so that package "a." differs from class "a". */
  split: (path: string) => string[];
  /** A part or a whole path, as people write it. */
  display: (path: string) => string;
  /** Whether a path is that of a package or a folder. */
  isGroup: (path: string) => boolean;
}

/** Bytes that no class or file owns have a label in parentheses for a name. */
export function isLabel(name: string): boolean {
  return name.startsWith('(');
}

export function isOverhead(name: string): boolean {
  return name.startsWith('(shared overhead: ');
}

/** "(shared overhead: padding)" has two parts. */
function splitLabel(label: string): string[] {
  return label.split(/(?<=^[^:]*: )/);
}

function displayLabel(label: string): string {
  return label.replace(/: $/, ')');
}

/** "a.b.C#f(int)" */
export const CODE: Naming = {
  split(path) {
    if (isLabel(path)) return splitLabel(path);
    const memberStart = path.indexOf('#') + 1 || path.length;
    const owner = path.slice(0, memberStart).split(/(?<=\.)/);
    return memberStart < path.length ? [...owner, path.slice(memberStart)] : owner;
  },
  display: (path) => displayLabel(path).replace(/[.#]$/, '').replace('#(', ' (').replace('#', '.'),
  isGroup: (path) => path.endsWith('.'),
};

/** "base.apk!lib/x86/libx.so" */
export const PATHS: Naming = {
  split: (path) => (isLabel(path) ? splitLabel(path) : path.split(/(?<=[/!])/)),
  display: (path) => displayLabel(path).replace(/(?<=.)[/!]$/, ''),
  isGroup: (path) => /[/!]$/.test(path),
};

/** The path of what holds `path`, or '' for the top. */
export function parentOf(naming: Naming, path: string): string {
  return naming.split(path).slice(0, -1).join('');
}

/** The prefix of the package that holds a class or its member, or '' for none. */
export function packageOf(path: string): string {
  return isLabel(path) ? '' : parentOf(CODE, path.split('#')[0] ?? '');
}
