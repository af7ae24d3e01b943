// Pairs each result with the base's, and with what the lab makes of the two.

import { type Conflict, loadVerdicts, type Result, type Slot, type Verdict } from '../api';
import type { Context } from '../context';

export interface Base {
  result: Result;
  /** Absent on a static site, unless the base is the result's baseline. */
  verdict: Verdict | undefined;
  conflicts: Conflict[] | undefined;
}

type Named = Pick<Result, 'benchmark' | 'toolchain'>;

export function counterpart<T extends Named>(all: readonly T[], of: Named): T | undefined {
  return all.find((one) => one.benchmark === of.benchmark && one.toolchain === of.toolchain);
}

export async function basesOf(
  { index, machine }: Context,
  [commit, results]: [Slot, Result[]],
  [base, baseResults]: [Slot, Result[]],
): Promise<Map<Result, Base>> {
  const bases = new Map<Result, Base>();
  for (const result of results) {
    const found = counterpart(baseResults, result);
    if (!found) continue;
    const before = found.standing ?? found;
    let verdict = result.verdict?.base === before.id ? result.verdict : undefined;
    if (!verdict && !index.is_static && result.status === 'ok' && before.status === 'ok') {
      verdict = (await loadVerdicts(machine, base, commit))[result.id];
    }
    bases.set(result, { result: before, verdict, conflicts: found.conflicts });
  }
  return bases;
}
