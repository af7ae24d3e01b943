// What every view is drawn from.

import { type Child, h } from '../common/dom';
import { type Changes, Place } from '../common/location';
import type { Index, Machine, Subject } from './api';

export interface Context {
  index: Index;
  machine: Machine;
  place: Place;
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

export function errorNote(error: unknown): HTMLElement {
  const cause = error instanceof Error ? error.message : String(error);
  return h(
    'div',
    { class: 'card failure', attributes: { role: 'alert' } },
    h('h2', {}, 'The results could not be loaded'),
    h('p', {}, cause),
    location.protocol === 'file:' &&
      h(
        'p',
        {},
        'Browsers do not let a page read local files. Open this folder through a web server.',
      ),
  );
}
