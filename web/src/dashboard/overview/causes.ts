// Where a step happened, in a line under it.

import { type Child, fill, h } from '../../common/dom';
import { loadAllSlots, loadResults, type Slot } from '../api';
import { findSlot } from '../commits';
import { type Cause, causeText, phaseCause, sizeCause } from '../compare/causes';
import { sizeData } from '../compare/sizes';
import { basesOf, counterpart } from '../compare/verdicts';
import type { Context } from '../context';
import { WALL_TIME } from '../metrics';
import type { Finding } from './ranking';

/** By the two commits and the series. A new drawing starts from these, so nothing jumps. */
const known = new Map<string, Cause | undefined>();

async function findCause(
  context: Context,
  slot: Slot,
  finding: Finding,
): Promise<Cause | undefined> {
  const { machine } = context;
  const { step, subject, series } = finding;
  const previous = findSlot(await loadAllSlots(machine), step.previous);
  if (!previous) return undefined;
  const [results, earlier] = await Promise.all([
    loadResults(machine, slot),
    loadResults(machine, previous),
  ]);
  const result = counterpart(results, subject);
  if (!result) return undefined;
  const base = (await basesOf(context, [slot, [result]], [previous, earlier])).get(result);
  if (!base) return undefined;
  const sign = Math.sign(step.after - step.before);
  return series.metric === WALL_TIME
    ? phaseCause(result, base, sign)
    : sizeCause(await sizeData(result.standing ?? result, base.result), series.metric, sign);
}

/** It fills in once the results have loaded. */
export function causeLine(context: Context, slot: Slot, finding: Finding): Child {
  const key = [slot.hash, finding.step.previous, finding.series.id].join(' ');
  const line = h('p', { class: 'cause' });
  const show = (cause: Cause | undefined): void => {
    known.set(key, cause);
    fill(line, cause && causeText(cause));
  };
  show(known.get(key));
  findCause(context, slot, finding).then(show, context.retry);
  return line;
}
