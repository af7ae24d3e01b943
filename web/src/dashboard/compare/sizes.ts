// Where the bytes went between two results.

import { type Child, h } from '../../common/dom';
import { isFact } from '../../size/app_facts';
import { codeName, partsAt, type SizeData } from '../../size/levels';
import type { SizeRow } from '../../size/tree';
import { sizeView } from '../../size/view';
import { type BreakdownRow, loadBreakdown, type Result } from '../api';
import { isSection, sectionName } from '../metrics';

type Sides = [before: BreakdownRow[], after: BreakdownRow[]];

function sectionsOf(result: Result | undefined): BreakdownRow[] {
  const sections = result?.metrics.filter(({ metric }) => isSection(metric)) ?? [];
  return sections.map(({ metric, value }) => [sectionName(metric), Math.round(value), 0]);
}

function loadSides(...ids: [number | undefined, number | undefined]): Promise<Sides> {
  const load = async (id: number | undefined): Promise<BreakdownRow[]> =>
    id === undefined ? [] : loadBreakdown(id);
  return Promise.all([load(ids[0]), load(ids[1])]);
}

function joined(before: readonly BreakdownRow[], after: readonly BreakdownRow[]): SizeRow[] {
  const bytesOf = ([name, exclusive, shared]: BreakdownRow): number =>
    isFact(name) ? 1 : exclusive + shared;
  const rows = new Map<string, SizeRow>();
  for (const row of before) {
    const [name, , shared] = row;
    rows.set(name, { name, before: bytesOf(row), shared_before: shared, after: 0 });
  }
  for (const row of after) {
    const [name, , shared] = row;
    rows.set(name, { ...rows.get(name), name, after: bytesOf(row), shared });
  }
  return [...rows.values()];
}

export async function sizeData(result: Result, base: Result | undefined): Promise<SizeData> {
  const [classes, parts] = await Promise.all([
    loadSides(base?.breakdown, result.breakdown),
    loadSides(base?.parts, result.parts),
  ]);
  const sections: Sides = [sectionsOf(base), sectionsOf(result)];
  const onBothSides = (sides: Sides): boolean => sides.every((rows) => rows.length > 0);
  const compared = [classes, sections, parts].some(onBothSides);
  // A list that only one side has would look like everything added or removed.
  const rowsOf = (sides: Sides): SizeRow[] => {
    if (!compared) return joined([], sides[1]);
    return onBothSides(sides) ? joined(...sides) : [];
  };
  return { compared, classes: rowsOf(classes), sections: rowsOf(sections), parts: rowsOf(parts) };
}

export function sizeCard(data: SizeData): Child {
  const title = partsAt(data, 'entry').length > 0 ? 'App bytes' : `${codeName(data)} bytes`;
  return (
    data.classes.length + data.sections.length + data.parts.length > 0 &&
    h(
      'section',
      { class: 'card stack', attributes: { 'aria-label': title } },
      h('h2', {}, title),
      sizeView(data),
    )
  );
}
