// Choosing benchmarks and metrics so that what is ticked is drawn.

import { type Changes, go } from '../../common/location';
import type { Subject } from '../api';
import type { Context } from '../context';
import { headlines, WALL_TIME } from '../metrics';
import { type ChartState, listParameter, WARM_UP } from './state';

/** An address that lists metrics but no marks has none, so the two are written together. */
export function showing(state: ChartState, show: readonly string[]): Changes {
  return { show: listParameter(show), marks: listParameter(state.marks) };
}

export function hasShownMetric({ show }: ChartState, { series }: Subject): boolean {
  return series.some(
    ({ metric }) => show.includes(metric) || (metric === WALL_TIME && show.includes(WARM_UP)),
  );
}

/** The toolchains and metrics that the address must add for each of `names` to have a line. */
export function roomFor({ machine, place }: Context, state: ChartState, names: string[]): Changes {
  const [toolchains, show] = [new Set(state.toolchains), new Set(state.show)];
  for (const name of names) {
    const all = machine.subjects.filter(({ benchmark }) => benchmark === name);
    const chosen = all.filter(({ toolchain }) => state.toolchains.includes(toolchain));
    const subjects = chosen.length > 0 ? chosen : all;
    for (const { toolchain } of subjects) toolchains.add(toolchain);
    if (subjects.some((subject) => hasShownMetric(state, subject))) continue;
    for (const { metric } of subjects.flatMap(({ series }) => headlines(series))) show.add(metric);
  }
  return {
    ...(toolchains.size > state.toolchains.length && { toolchain: [...toolchains] }),
    // Without `show`, the metrics follow the benchmarks anyway.
    ...(show.size > state.show.length && place.all('show').length > 0 && showing(state, [...show])),
  };
}

export function chooseBenchmarks(context: Context, state: ChartState, names: string[]): void {
  const added = names.filter((name) => names.length === 1 || !state.benchmarks.includes(name));
  go({ benchmark: listParameter(names), ...roomFor(context, state, added) });
}
