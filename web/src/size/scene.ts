// What the size view shows, as the address chooses it.

import type { Place } from '../common/location';
import { type Level, usualLevel } from './levels';
import { levelToSearch, searchFor } from './search';
import { type Area, buildTree, pathOf, rankedChildren } from './tree';
import type { RowTest, SizeNode, SizeRow } from './tree';

export interface Scene {
  level: Level;
  area: Area;
  query: string;
  /** How many of the largest children of the zoom are left out. */
  skip: number;
  /** Its prefix is the zoom. */
  root: SizeNode;
  /** Whether a row is within the zoom and matches the search. */
  isFound: RowTest;
  /** Whether the search also finds something outside the zoom. */
  hasMatchesOutside: boolean;
}

function chosenLevel(place: Place, levels: readonly Level[], usual: Level): Level {
  const named = levels.find(({ id }) => id === place.get('by'));
  return named ?? levelToSearch(place.get('search') ?? '', usual, levels);
}

/** Undefined without levels. */
export function sceneOf(
  place: Place,
  levels: readonly Level[],
  compared: boolean,
): Scene | undefined {
  const usual = usualLevel(levels, compared);
  if (!usual) return undefined;
  const level = chosenLevel(place, levels, usual);
  const { naming, rows } = level;
  const area = compared ? place.choice('area', ['change', 'size']) : 'size';
  const query = place.get('search') ?? '';
  const isMatch = searchFor(query, level);
  // Another benchmark may lack the place that was zoomed to.
  const wanted = place.get('zoom') ?? '';
  const exists = rows.some((row) => pathOf(row).startsWith(wanted));
  const zoom = exists ? wanted : '';
  let isInside = (row: SizeRow): boolean => pathOf(row).startsWith(zoom);
  let root = buildTree(naming, rows.filter(isInside), zoom, isMatch);

  const ranked = rankedChildren(root, area);
  const wantedSkip = place.integer('skip') ?? 0;
  const skip = exists && wantedSkip > 0 && wantedSkip < ranked.length ? wantedSkip : 0;
  if (skip > 0) {
    const kept = new Set(ranked.slice(skip).map(([part]) => part));
    const depth = zoom ? naming.split(zoom).length : 0;
    isInside = (row) =>
      pathOf(row).startsWith(zoom) && kept.has(naming.split(pathOf(row))[depth] ?? '');
    root = buildTree(naming, rows.filter(isInside), zoom, isMatch);
  }
  return {
    level,
    area,
    query,
    skip,
    root,
    isFound: (row) => isMatch(row) && isInside(row),
    hasMatchesOutside: query !== '' && rows.some((row) => isMatch(row) && !isInside(row)),
  };
}
