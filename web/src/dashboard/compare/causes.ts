// Where a change happened: the phase, dependency, package, class or file that did most of it.

import { type Child, h, wrappable } from '../../common/dom';
import { formatDifference } from '../../common/format';
import { leadingUpgrade, levelsOf, type SizeData, usualLevel } from '../../size/levels';
import { isLabel } from '../../size/naming';
import { buildTree, type SizeNode } from '../../size/tree';
import type { Result } from '../api';
import { DEX_SIZE, isAppSize, WALL_TIME } from '../metrics';
import { change, movedPhases, pairPhases } from './phases';
import type { Base } from './verdicts';

export interface Cause {
  kind: string;
  name: string;
  amount: string;
}

export function hasCause(metric: string): boolean {
  return [WALL_TIME, DEX_SIZE, 'output_size'].includes(metric) || isAppSize(metric);
}

export function phaseCause(result: Result, base: Base, sign: number): Cause | undefined {
  if (!result.timing || !base.result.timing) return undefined;
  const root = pairPhases(base.result.timing, result.timing, base.verdict);
  const [phase] = movedPhases(root);
  if (!phase || phase === root) return undefined;
  if (sign * phase.effect <= Math.max(0, (sign * change(root.wall)) / 2)) return undefined;
  const amount = formatDifference(phase.effect, 'ns');
  return { kind: 'Phase', name: phase.path.join(' › '), amount };
}

export function sizeCause(data: SizeData, metric: string, sign: number): Cause | undefined {
  const levels = levelsOf(data).filter(
    ({ id }) => id === 'class' || id === 'dependency' || (id === 'entry' && metric !== DEX_SIZE),
  );
  const level = data.compared ? usualLevel(levels, true) : undefined;
  if (!level) return undefined;
  if (level.versions) {
    const upgrade = leadingUpgrade(levels);
    if (!upgrade || sign * (upgrade.after - upgrade.before) <= 0) return undefined;
    return {
      kind: 'Dependency',
      name: `${upgrade.prefix} ${level.versions.get(upgrade.prefix)?.text ?? ''}`,
      amount: formatDifference(upgrade.after - upgrade.before, 'bytes'),
    };
  }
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

export function causeText({ kind, name, amount }: Cause): Child {
  return [`${kind} `, h('strong', {}, wrappable(name)), ` ${amount}`];
}
