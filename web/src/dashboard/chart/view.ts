// Metrics by commit.

import './chart.css';
import { emptyNote } from '../../common/controls';
import { type Child, h } from '../../common/dom';
import { Place } from '../../common/location';
import type { Context } from '../context';
import { slotsToName } from './address';
import { benchmarkList, listedBenchmarks } from './benchmarks';
import { chooseBenchmarks } from './choosing';
import { notices } from './notices';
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
  const context = { ...shown, place };
  const state = chartStateOf(context);
  const [only, another] = state.benchmarks;
  if (only === undefined || another !== undefined) return;
  const names = listedBenchmarks(shown);
  const next = (names.indexOf(only) + step + names.length) % names.length;
  chooseBenchmarks(context, state, names.slice(next, next + 1));
});

export async function chartView(context: Context): Promise<Child> {
  shown = context;
  const slots = await slotsToName(context).catch(context.retry);
  const state = chartStateOf(context, slots);
  const loaded = slots && (await loadChart(context, state).catch(context.retry));
  // Without data there are still the controls.
  const chart = loaded ?? { state, columns: [], values: [], panels: [], hasWarmUps: false };
  const missing = state.benchmarks.length === 0 ? 'a benchmark' : 'a metric';
  return h(
    'div',
    { class: 'with-sidebar' },
    benchmarkList(context, state),
    h(
      'div',
      { class: 'panels' },
      slots &&
        unknownCommits(context.place, slots).map((name) =>
          h(
            'p',
            { class: 'card failure' },
            `“${name}” was not measured here, so the range ignores it.`,
          ),
        ),
      toolbar(context, chart),
      notices(context, chart),
      loaded &&
        (state.benchmarks.length === 0 || (state.subjects.length > 0 && state.show.length === 0)) &&
        h('div', { class: 'card' }, emptyNote(`Choose ${missing} to chart.`)),
      chart.panels.map((panel) => panelCard(context, chart, panel)),
    ),
  );
}
