// Metrics by commit.

import './chart.css';
import { emptyNote } from '../../common/controls';
import { type Child, h } from '../../common/dom';
import { go, Place } from '../../common/location';
import type { Context } from '../context';
import { slotsToName } from './address';
import { benchmarkList, listedBenchmarks } from './benchmarks';
import { loadChart } from './model';
import { panelCard } from './panel';
import { unknownCommits } from './range';
import { chartStateOf } from './state';
import { toolbar } from './toolbar';

let shown: Context | undefined;

/** Left and Right step through the benchmarks while exactly one is chosen. */
addEventListener('keydown', (event) => {
  const place = Place.current();
  const step = event.key === 'ArrowLeft' ? -1 : event.key === 'ArrowRight' ? 1 : 0;
  const isTaken =
    event.defaultPrevented ||
    event.altKey ||
    event.metaKey ||
    document.activeElement?.matches('select, [type=search]');
  if (!shown || place.view !== 'chart' || step === 0 || isTaken) return;
  const [only, another] = chartStateOf({ ...shown, place }).benchmarks;
  if (only === undefined || another !== undefined) return;
  const names = listedBenchmarks(shown);
  go({ benchmark: names.at((names.indexOf(only) + step) % names.length) });
});

export async function chartView(context: Context): Promise<Child> {
  shown = context;
  const slots = await slotsToName(context);
  const state = chartStateOf(context, slots);
  const chart = await loadChart(context, state);
  const missing = state.subjects.length === 0 ? 'a benchmark' : 'a metric';
  return h(
    'div',
    { class: 'with-sidebar' },
    benchmarkList(context, state),
    h(
      'div',
      { class: 'panels' },
      unknownCommits(context.place, slots).map((name) =>
        h(
          'p',
          { class: 'card failure' },
          `“${name}” was not measured here, so the range ignores it.`,
        ),
      ),
      toolbar(context, chart),
      chart.panels.length === 0 &&
        h('div', { class: 'card' }, emptyNote(`Choose ${missing} to chart.`)),
      chart.panels.map((panel) => panelCard(context, chart, panel)),
    ),
  );
}
