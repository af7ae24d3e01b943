// Pairs each result with the base's, and with what the lab makes of the two.

import { loadVerdicts, type Result, type Slot, type Verdict } from '../api';
import type { Context } from '../context';

export interface Base {
  result: Result;
  /** Absent on a static site, unless the base is the result's baseline. */
  verdict: Verdict | undefined;
  /** The metrics that have no noise, so that any difference is a change. */
  exactMetrics: string[];
}

type Named = Pick<Result, 'benchmark' | 'toolchain'>;

function counterpart<T extends Named>(all: readonly T[], of: Named): T | undefined {
  return all.find((one) => one.benchmark === of.benchmark && one.toolchain === of.toolchain);
}

export async function basesOf(
  { index, machine }: Context,
  [commit, results]: [Slot, Result[]],
  [base, baseResults]: [Slot, Result[]],
): Promise<Map<Result, Base>> {
  const bases = new Map<Result, Base>();
  for (const result of results) {
    const before = counterpart(baseResults, result);
    if (!before) continue;
    let verdict = result.verdict?.base === before.id ? result.verdict : undefined;
    if (!verdict && !index.is_static && result.status === 'ok' && before.status === 'ok') {
      verdict = (await loadVerdicts(machine, base, commit))[result.id];
    }
    const series = counterpart(machine.subjects, result)?.series ?? [];
    const exactMetrics = series.filter(({ exact }) => exact).map(({ metric }) => metric);
    bases.set(result, { result: before, verdict, exactMetrics });
  }
  return bases;
}
