// The chart's address names commits, since their indices shift as older ones are measured.

import type { Changes, Place } from '../../common/location';
import { loadAllSlots, loadSlots, type Slot } from '../api';
import { referenceTo } from '../commits';
import type { Context } from '../context';
import { COMMIT_PARAMETERS } from './range';
import { chartStateOf, lineOf } from './state';

function namesCommits(place: Place): boolean {
  return COMMIT_PARAMETERS.some((name) => place.get(name));
}

/** The slots that the address may refer to. A chart of the latest commits needs none. */
export async function slotsToName(context: Context): Promise<Slot[]> {
  const { index, machine, place } = context;
  if (!namesCommits(place)) return [];
  if (lineOf(context) === 'main') return loadAllSlots(machine);
  const count = Math.ceil(machine.length.releases / index.page_size);
  const pages = Array.from({ length: count }, (_, page) => loadSlots(machine, 'releases', page));
  return (await Promise.all(pages)).flat();
}

/** Replaces indices, as the buttons and old addresses give them, and names the usual benchmark. */
export async function pinChart(context: Context): Promise<Changes> {
  const { index, machine, place } = context;
  const { benchmarks, line, range } = chartStateOf(context);
  const nameAt = async (wanted: number): Promise<string | undefined> => {
    const slots = await loadSlots(machine, line, Math.floor(wanted / index.page_size));
    const slot = slots.find((each) => each.index === wanted && !each.aside);
    return slot && referenceTo(slot);
  };
  const [from, to] = [place.integer('from'), place.integer('to')];
  // "From the start" and "the latest N" keep their meaning.
  const isIndex = from !== undefined && (from > 0 || to !== undefined);
  return {
    ...(place.all('benchmark').length === 0 && { benchmark: benchmarks }),
    ...(isIndex && { from: undefined, first: await nameAt(range.from) }),
    ...(to !== undefined && { to: undefined, last: await nameAt(range.to) }),
  };
}
