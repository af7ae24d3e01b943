// What every view is drawn from.

import type { Child } from '../common/dom';
import { type Changes, Place } from '../common/location';
import type { Index, Machine, Series, Subject } from './api';

export interface Context {
  index: Index;
  machine: Machine;
  place: Place;
  /** Reports a failed request. The view is drawn again by itself until all its requests succeed. */
  retry: (error: unknown) => undefined;
}

export type View = (context: Context) => Promise<Child>;

/** What an address must add or replace to mean the same once the history has grown. */
export type Pin = (context: Context) => Promise<Changes>;

/** The address of a view on the same machine. */
export function linkTo({ machine }: Context, view: string, changes: Changes = {}): string {
  return new Place(view).with({ machine: machine.name, ...changes }).href;
}

export function toolchainsOf(machine: Machine): string[] {
  return [...new Set(machine.subjects.map((subject) => subject.toolchain))];
}

type Named = Pick<Subject, 'benchmark' | 'toolchain'>;

/** The benchmark, and the toolchain too unless `all` have the same one. */
export function nameAmong(all: readonly Named[], { benchmark, toolchain }: Named): string {
  const needsToolchain = all.some((other) => other.toolchain !== toolchain);
  return needsToolchain ? `${benchmark} · ${toolchain}` : benchmark;
}

export function machineName({ index }: Context, id: number): string {
  return index.machines.find((machine) => machine.id === id)?.name ?? 'another machine';
}

/** By the ids of the series. */
export function ownersOfSeries({
  subjects,
}: Machine): Map<number, { subject: Subject; series: Series }> {
  return new Map(
    subjects.flatMap((subject) => subject.series.map((series) => [series.id, { subject, series }])),
  );
}
