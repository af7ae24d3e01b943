// The text on a panel: changes of size, detected steps, and who made a try run. These are elements
// over the canvas, so that they can be searched for and read aloud.

import { type Child, h } from '../../common/dom';
import { formatChange, percentChange, toneOf } from '../../common/format';
import type { Geometry } from './marks';
import { type Chart, type Panel, presentPoints, stepAt } from './model';

/** In percent. */
const SMALLEST_LABELLED_CHANGE = 0.1;
const LABEL = { width: 78, height: 17 };

interface Label {
  x: number;
  y: number;
  percent: number;
  class: string;
  /** Which way it moves first to make room: −1 for up. */
  away: number;
  /** A CSS variable, which tells whose change it is. */
  color?: string;
}

function sizeLabels(geometry: Geometry, chart: Chart, panel: Panel): Label[] {
  return panel.traces.flatMap((trace) =>
    presentPoints(trace).flatMap((point) => {
      if (!point.previous) return [];
      const percent = percentChange(point.previous.value, point.value);
      // The allowance is for rounding, which can leave a change of exactly 0.1% a hair below it.
      const small = Math.abs(percent) < SMALLEST_LABELLED_CHANGE - 1e-9;
      if (small && !chart.columns[point.column]?.aside) return [];
      const [x, y] = geometry.at(trace, point);
      const tone = small ? 'muted' : toneOf(percent, trace.series.higher_is_better);
      const color = panel.traces.length > 1 ? trace.color : undefined;
      const [top, away] = percent < 0 ? [y + 5, 1] : [y - 5 - LABEL.height, -1];
      return { x, y: top, percent, class: `change ${tone}`, color, away };
    }),
  );
}

/** A band from the last commit at the old level to the first at the new, and its label. */
function stepMarks(geometry: Geometry, chart: Chart, panel: Panel): [HTMLElement, Label][] {
  return panel.traces.flatMap((trace) =>
    presentPoints(trace).flatMap((point): [HTMLElement, Label][] => {
      const step = stepAt(trace, chart.columns[point.column]);
      if (!step) return [];
      const percent = percentChange(step.before, step.after);
      const tone =
        step.note === undefined && !step.cause
          ? toneOf(percent, trace.series.higher_is_better)
          : 'muted';
      const left = geometry.x(Math.max(point.previous?.column ?? -0.5, -0.5));
      const x = geometry.x(point.column);
      const style = { left: `${left}px`, width: `${x - left}px` };
      const color = panel.traces.length > 1 ? trace.color : undefined;
      const label = { x, y: 0, percent, class: `step ${tone}`, color, away: 1 };
      return [[h('div', { class: `step-band ${tone}`, style }), label]];
    }),
  );
}

/**
 * Where labels would overlap, the largest change gets the place, and the others move by up to
 * `reach` rows. Only one that finds no room at all is left out.
 */
function placed(labels: Label[], geometry: Geometry, reach: number): HTMLElement[] {
  const kept: Label[] = [];
  for (const label of labels.sort((a, b) => Math.abs(b.percent) - Math.abs(a.percent))) {
    label.x = Math.max(LABEL.width / 2, Math.min(label.x, geometry.width - LABEL.width / 2));
    const neighbours = kept.filter((other) => Math.abs(other.x - label.x) < LABEL.width);
    const start = Math.max(0, Math.min(label.y, geometry.height - LABEL.height));
    const rows = Array.from({ length: reach + 1 }, (_, i) => i * label.away * (LABEL.height + 1));
    const y = rows
      .flatMap((shift) => [start + shift, start - shift])
      .filter((top) => top >= 0 && top + LABEL.height <= geometry.height)
      .find((top) => neighbours.every((other) => Math.abs(other.y - top) >= LABEL.height));
    if (y !== undefined) kept.push({ ...label, y });
  }
  return kept
    .sort((a, b) => a.x - b.x)
    .map(({ x, y, percent, color, ...label }) =>
      h(
        'span',
        { class: `plot-label ${label.class}`, style: { left: `${x}px`, top: `${y}px` } },
        color && swatch(color),
        formatChange(percent),
      ),
    );
}

function initials(author: string): string {
  return (author.match(/(?<![\p{L}\p{N}])[\p{L}\p{N}]/gu) ?? []).slice(0, 2).join('').toUpperCase();
}

function asideBands(geometry: Geometry, { columns }: Chart): Child {
  const width = geometry.width / columns.length;
  return columns.map(({ aside, kind, author }, column) => {
    if (!aside) return undefined;
    const style = { left: `${geometry.x(column - 0.5)}px`, width: `${width}px` };
    return h('div', { class: `aside-band ${kind}`, style }, kind === 'try' && initials(author));
  });
}

export function swatch(color: string): HTMLElement {
  return h('i', { class: 'swatch', style: { background: `var(${color})` } });
}

/** Bands go under the lines, and labels over them. */
export function annotations(
  geometry: Geometry,
  chart: Chart,
  panel: Panel,
): { bands: Child; labels: Child } {
  // Every change of a size has a label already, so its steps would only repeat them.
  const steps = panel.exact ? [] : stepMarks(geometry, chart, panel);
  const labels = panel.exact ? sizeLabels(geometry, chart, panel) : steps.map(([, label]) => label);
  return {
    bands: [asideBands(geometry, chart), steps.map(([band]) => band)],
    labels: placed(labels, geometry, panel.traces.length + 1),
  };
}
