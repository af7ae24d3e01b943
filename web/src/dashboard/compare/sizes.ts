// Where the bytes went between two results.

import { type Child, h } from '../../common/dom';
import type { SizeRow } from '../../size/tree';
import { sizeView } from '../../size/view';
import { type ClassSize, loadClasses, type Result } from '../api';
import { isSection, sectionName } from '../metrics';

function sectionsOf(result: Result | undefined): ClassSize[] {
  const sections = result?.metrics.filter(({ metric }) => isSection(metric)) ?? [];
  return sections.map(({ metric, value }) => [sectionName(metric), Math.round(value), 0]);
}

function classesOf(result: Result | undefined): Promise<ClassSize[]> {
  return result?.breakdown === undefined ? Promise.resolve([]) : loadClasses(result.breakdown);
}

function joined(before: readonly ClassSize[], after: readonly ClassSize[]): SizeRow[] {
  const rows = new Map<string, SizeRow>();
  for (const [name, exclusive, shared] of before) {
    rows.set(name, { name, before: exclusive + shared, after: 0 });
  }
  for (const [name, exclusive, shared] of after) {
    rows.set(name, { ...rows.get(name), name, after: exclusive + shared, shared });
  }
  return [...rows.values()];
}

export async function sizeCard(result: Result, base: Result | undefined): Promise<Child> {
  const classes = await Promise.all([classesOf(base), classesOf(result)]);
  const sections: typeof classes = [sectionsOf(base), sectionsOf(result)];
  const onBothSides = (sides: typeof classes): boolean => sides.every((rows) => rows.length > 0);
  const compared = onBothSides(classes) || onBothSides(sections);
  // A list that only one side has would look like everything added or removed.
  const rowsOf = (sides: typeof classes): SizeRow[] => {
    if (!compared) return joined([], sides[1]);
    return onBothSides(sides) ? joined(...sides) : [];
  };
  const data = { compared, classes: rowsOf(classes), sections: rowsOf(sections) };
  return (
    data.classes.length + data.sections.length > 0 &&
    h(
      'section',
      { class: 'card stack', attributes: { 'aria-label': 'DEX bytes' } },
      h('h2', {}, 'DEX bytes'),
      sizeView(data),
    )
  );
}
