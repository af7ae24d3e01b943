// What the dashboard shows before there are any results.

import { h } from '../common/dom';
import type { Index } from './api';

function shellWord(text: string): string {
  return /^[\w./@%+=:,-]+$/.test(text) ? text : `'${text.replaceAll("'", String.raw`'\''`)}'`;
}

export function welcome({ history }: Index): HTMLElement {
  const title = h('h1', {}, 'No results yet');
  if (history === undefined) {
    const text = 'The history had none when this site was exported.';
    return h('section', { class: 'card welcome' }, title, h('p', { class: 'muted' }, text));
  }
  const db = `--db ${shellWord(history)}`;
  const waysToStart = [
    ['Measure this checkout', `dexlab init\ndexlab run ${db}`],
    ['Measure past commits', `dexlab sweep HEAD~20..HEAD ${db}`],
    ['Bring results from R8, JMH, hyperfine and others', `dexlab import results.json ${db}`],
  ] as const;
  return h(
    'section',
    { class: 'card welcome' },
    title,
    h('p', { class: 'muted' }, 'This page fills in by itself once the history has some.'),
    waysToStart.map(([purpose, commands]) => [h('h2', {}, purpose), h('pre', {}, commands)]),
  );
}
