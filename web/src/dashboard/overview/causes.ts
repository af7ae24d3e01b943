// Where a step happened, in a line: the phase, package, class or file that holds most of it.

import { type Child, fill, h, wrappable } from '../../common/dom';
import { formatDifference } from '../../common/format';
import { levelsOf, usualLevel } from '../../size/levels';
import { isLabel } from '../../size/naming';
import { buildTree, type SizeNode } from '../../size/tree';
import { loadAllSlots, loadResults, type Result, type Slot } from '../api';
import { findSlot } from '../commits';
import { change, movedPhases, pairPhases } from '../compare/phases';
import { sizeData } from '../compare/sizes';
import { type Base, basesOf, counterpart } from '../compare/verdicts';
import type { Context } from '../context';
import { DEX_SIZE, isAppSize, WALL_TIME } from '../metrics';
import type { Finding } from './ranking';

interface Cause {
  kind: string;
  name: string;
  amount: string;
}

/** By the two commits and the series. A new drawing starts from these, so nothing jumps. */
const known = new Map<string, Cause | undefined>();

function phaseCause(result: Result, base: Base, sign: number): Cause | undefined {
  if (!result.timing || !base.result.timing) return undefined;
  const root = pairPhases(base.result.timing, result.timing, base.verdict);
  const [phase] = movedPhases(root);
  if (!phase || phase === root) return undefined;
  if (sign * phase.effect <= Math.max(0, (sign * change(root.wall)) / 2)) return undefined;
  const amount = formatDifference(phase.effect, 'ns');
  return { kind: 'Phase', name: phase.path.join(' › '), amount };
}

async function sizeCause(
  result: Result,
  base: Base,
  metric: string,
  sign: number,
): Promise<Cause | undefined> {
  const data = await sizeData(result, base.result);
  const levels = levelsOf(data).filter(
    ({ id }) => id === 'class' || (id === 'entry' && metric !== DEX_SIZE),
  );
  const level = data.compared ? usualLevel(levels, true) : undefined;
  if (!level) return undefined;
  const movement = ({ before, after }: SizeNode): number => sign * (after - before);
  const root = buildTree(level.naming, level.rows, '', () => true);
  // The smallest part of the tree that holds most of the change.
  let node = root;
  for (let next: SizeNode | undefined = root; next;) {
    node = next;
    const [largest] = [...node.children.values()].sort((a, b) => movement(b) - movement(a));
    next = largest && movement(largest) > Math.max(0, movement(root) / 2) ? largest : undefined;
  }
  if (node === root) return undefined;
  const [group, single] = level.id === 'class' ? ['Package', 'Class'] : ['Folder', 'File'];
  return {
    kind: isLabel(node.prefix) ? '' : level.naming.isGroup(node.prefix) ? group : single,
    name: level.naming.display(node.prefix),
    amount: formatDifference(sign * movement(node), 'bytes'),
  };
}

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
    : sizeCause(result.standing ?? result, base, series.metric, sign);
}

export function hasCause({ series: { metric } }: Finding): boolean {
  return [WALL_TIME, DEX_SIZE, 'output_size'].includes(metric) || isAppSize(metric);
}

/** It fills in once the results have loaded. */
export function causeLine(context: Context, slot: Slot, finding: Finding): Child {
  const key = [slot.hash, finding.step.previous, finding.series.id].join(' ');
  const line = h('p', { class: 'cause' });
  const show = (cause: Cause | undefined): void => {
    known.set(key, cause);
    if (!cause) fill(line);
    else fill(line, `${cause.kind} `, h('strong', {}, wrappable(cause.name)), ` ${cause.amount}`);
  };
  show(known.get(key));
  findCause(context, slot, finding).then(show, context.retry);
  return line;
}
