// Finds rows by any words of their names, or by a line that was copied from the terminal.

import { matcher } from '../common/controls';
import type { Level } from './levels';
import { CODE } from './naming';
import type { RowTest } from './tree';

/** What stands before the name in a row of `dexlab size` or `dexlab diff`. */
const LEADING_FIGURES = /^\s*(?:(?:[+\-−]?[\d,.]+%?|[+\-−]|added|removed|new|gone)\s+)+(?=\S)/;
/** What follows the name in a line of `check` or `explain`: any sizes, then a signed change. */
const TRAILING_FIGURES = /(?<=\S):?\s+(?:[\d,]+\s+)*\(?[+\-−]\d.*$/;

function withoutDecoration(query: string): string {
  return query.replace(LEADING_FIGURES, '').replace(TRAILING_FIGURES, '').replace(/[…`]/g, ' ');
}

/** The class in "a.b.C#f(int)" or "a.b.C.f(int)", if the query names a method so. */
function ownerIn(query: string): string | undefined {
  return (/([^\s#]+)#/.exec(query) ?? /([^\s(]+)\.[^\s.(]+\(/.exec(query))?.[1];
}

/** The terminal writes "f(java.lang.String)" as "f(String)". */
function withShortTypes(member: string): string {
  return member.replace(/(?<=[( ])[^( ]*\./g, '');
}

function codeSearch(query: string, { id, rows }: Level): RowTest {
  const matches = matcher(query.replaceAll('#', '.'));
  const namesParameters = query.includes('(');
  const isMatch: RowTest = ({ name, member }) =>
    member === undefined
      ? matches(name)
      : matches(`${name}.${member}`) ||
        (namesParameters && matches(`${name}.${withShortTypes(member)}`));
  if (id === 'method') return (row) => row.member !== undefined && isMatch(row);
  // Where methods are not listed, one that matches stands for its whole class.
  const names = new Set(rows.filter(isMatch).map((row) => row.name));
  const owner = ownerIn(query);
  if (names.size > 0 || owner === undefined) return (row) => names.has(row.name);
  // A history has no methods, and a comparison has none for a class that stayed as it was.
  return ({ name }) => name === owner || name.endsWith(`.${owner}`);
}

export function searchFor(typed: string, level: Level): RowTest {
  if (typed.trim() === '') return () => true;
  const query = withoutDecoration(typed);
  if (level.naming === CODE) return codeSearch(query, level);
  const matches = matcher(query);
  return ({ name }) => {
    const versions = level.versions?.get(name)?.text ?? '';
    // The terminal writes "1.2.0 to 1.9.0". A search for "to" alone must not find every upgrade.
    return matches(`${name} ${/\sto\s/.test(query) ? versions.replace('→', 'to') : versions}`);
  };
}

export function hasMatches(query: string, level: Level): boolean {
  return level.rows.some(searchFor(query, level));
}

/** `home` if the search finds something there, and otherwise the level at which it does. */
export function levelToSearch(query: string, home: Level, levels: readonly Level[]): Level {
  const named = (id: string): Level[] => levels.filter((level) => level.id === id);
  const finest = ownerIn(query) === undefined ? [] : [...named('method'), ...named('class')];
  const candidates = new Set([...finest, home, ...named('class'), ...levels]);
  return [...candidates].find((level) => hasMatches(query, level)) ?? home;
}
