// What the dashboard shows before there are any results.

import { h } from '../common/dom';

const WAYS_TO_START = [
  ['Measure this checkout', 'dexlab init\ndexlab run'],
  ['Measure past commits', 'dexlab sweep HEAD~20..HEAD'],
  ['Bring results from R8, JMH, hyperfine and others', 'dexlab import results.json'],
] as const;

export function welcome(): HTMLElement {
  return h(
    'section',
    { class: 'card welcome' },
    h('h1', {}, 'No results yet'),
    h('p', { class: 'muted' }, 'This page fills in by itself once the history has some.'),
    WAYS_TO_START.map(([purpose, commands]) => [h('h2', {}, purpose), h('pre', {}, commands)]),
  );
}
