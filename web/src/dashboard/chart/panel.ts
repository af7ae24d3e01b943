// One metric's plot. Panels share their columns, and each has an axis of its own.

/*! Includes uPlot, copyright Leon Sorokin, under the MIT licence. */
import uPlot from 'uplot';
import 'uplot/dist/uPlot.min.css';
import { fill, h, onSize } from '../../common/dom';
import { isSpelledOut } from '../../common/format';
import { THEME_CHANGE, themeValue } from '../../common/theme';
import { loadSteps } from '../api';
import type { Context } from '../context';
import { isSection } from '../metrics';
import { annotations, swatch } from './annotations';
import { axesOf, verticalScale, type VerticalScale } from './axes';
import { Cursor } from './cursor';
import { Geometry, paintMarks } from './marks';
import { type Chart, type Panel, usesStatistic } from './model';
import { absence } from './notices';
import { STEPS } from './state';

const LONGEST_LEGEND = 8;

/** uPlot breaks a line at null, and passes over undefined. */
function plotData({ columns }: Chart, panel: Panel, scale: VerticalScale): uPlot.AlignedData {
  const lines = panel.traces.map((trace) =>
    columns.map((slot, column) => {
      const point = trace.points[column];
      return slot.aside ? undefined : point ? scale.plotted(trace, point.value) : null;
    }),
  );
  return [columns.map((_, column) => column), ...lines];
}

async function addSteps({ machine }: Context, panel: Panel): Promise<void> {
  await Promise.all(
    panel.traces.map(async (trace) => {
      trace.steps = new Map(
        (await loadSteps(machine, trace.series)).map((step) => [step.commit, step]),
      );
    }),
  );
}

function createPlot(context: Context, chart: Chart, panel: Panel, frame: HTMLElement): uPlot {
  const scale = verticalScale(chart, panel);
  const [under, over] = [h('div', { class: 'annotations' }), h('div', { class: 'annotations' })];
  const isHover = (type: string): boolean => type === 'mousemove' || type === 'mouseleave';
  const plot = new uPlot(
    {
      width: frame.clientWidth,
      height: frame.clientHeight,
      padding: [4, 8, 0, 0],
      legend: { show: false },
      scales: {
        x: { time: false, range: () => [-0.5, chart.columns.length - 0.5] },
        y: { range: () => scale.range },
      },
      axes: axesOf(chart, scale),
      series: [
        {},
        ...panel.traces.map(({ color }) => ({
          stroke: () => themeValue(color),
          width: chart.columns.length > 300 ? 1 : 1.5,
          points: { show: false },
          pxAlign: false,
        })),
      ],
      cursor: {
        y: false,
        points: { show: false },
        // uPlot's own dragging knows no fingers, and swallows a click that moves.
        drag: { x: false, y: false, click: () => undefined },
        bind: { mousedown: () => null, dblclick: () => null },
        sync: { key: 'columns', filters: { pub: isHover } },
      },
      hooks: {
        draw: [
          () => {
            paintMarks(geometry, chart, panel);
            const { bands, labels } = annotations(geometry, chart, panel);
            fill(under, bands);
            fill(over, labels);
          },
        ],
      },
    },
    plotData(chart, panel, scale),
    frame,
  );
  const geometry = new Geometry(plot, scale);
  plot.under.append(under);
  plot.over.prepend(over);
  new Cursor(context, chart, panel, geometry).attach(frame);
  return plot;
}

function heading({ state }: Chart, panel: Panel): HTMLElement {
  const { title, unit, traces } = panel;
  const details = [
    usesStatistic(panel) && state.statistic.replace(/^./, (letter) => letter.toUpperCase()),
    isSpelledOut(unit) && unit,
    traces[0]?.series.higher_is_better && 'higher is better',
  ];
  const legend = traces.map(({ color, name }) => h('span', {}, swatch(color), name));
  return h(
    'header',
    {},
    h('h2', {}, title),
    h('span', { class: 'muted' }, details.filter(Boolean).join(' · ')),
    legend.length <= LONGEST_LEGEND && h('div', { class: 'legend' }, legend),
  );
}

export function panelCard(context: Context, chart: Chart, panel: Panel): HTMLElement {
  const card = h('section', { class: 'card panel' }, heading(chart, panel));
  card.ariaLabel = panel.title;
  if (!panel.traces.some((trace) => trace.points.some(Boolean))) {
    card.append(absence(panel));
    return card;
  }

  const label = `${panel.title} by commit. Arrow keys choose a point, and Enter opens it.`;
  const frame = h('div', {
    class: 'plot',
    key: `plot:${panel.title}`,
    attributes: { tabindex: 0, role: 'application', 'aria-label': label },
  });
  let plot: uPlot | undefined;
  const repaint = (): void => plot?.redraw(false);
  onSize(
    frame,
    (size) => {
      if (plot) plot.setSize(size);
      else plot = createPlot(context, chart, panel, frame);
      addEventListener(THEME_CHANGE, repaint);
    },
    () => {
      removeEventListener(THEME_CHANGE, repaint);
      plot?.destroy();
      plot = undefined;
    },
  );
  card.append(frame);
  // Steps come from the whole history, so the lines do not wait for them.
  const hasSteps = chart.state.line === 'main' && !panel.warmUp && !isSection(panel.metric);
  if (hasSteps && chart.state.marks.includes(STEPS)) {
    addSteps(context, panel).then(repaint, context.retry);
  }
  return card;
}
