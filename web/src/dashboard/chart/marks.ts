// What is painted on a panel besides its lines.

import type uPlot from 'uplot';
import { themeValue } from '../../common/theme';
import { scatterOf, type VerticalScale } from './axes';
import { type Chart, hasFailed, type Panel, type Point, presentPoints, type Trace } from './model';
import { NONDETERMINISM } from './state';

/** In pixels a column. Where there are fewer, dots would blur into a band. */
const ROOM_FOR_DOTS = 6;

type Position = readonly [x: number, y: number];

/** Positions in CSS pixels from the corner of the plotting area. */
export class Geometry {
  constructor(
    readonly plot: uPlot,
    private readonly scale: VerticalScale,
  ) {}

  x(column: number): number {
    return this.plot.valToPos(column, 'x');
  }

  at(trace: Trace, point: Point, value = point.value): Position {
    return [this.x(point.column), this.plot.valToPos(this.scale.plotted(trace, value), 'y')];
  }

  get width(): number {
    return this.plot.bbox.width / devicePixelRatio;
  }

  get height(): number {
    return this.plot.bbox.height / devicePixelRatio;
  }
}

class Brush {
  constructor(private readonly context: CanvasRenderingContext2D) {}

  line(from: Position, to: Position, color: string, dashes: number[] = []): void {
    this.context.beginPath();
    this.context.moveTo(...from);
    this.context.lineTo(...to);
    this.stroke(color, dashes);
  }

  dot(center: Position, radius: number, fill: string, outline?: string): void {
    this.context.beginPath();
    this.context.arc(...center, radius, 0, 2 * Math.PI);
    this.context.fillStyle = fill;
    this.context.fill();
    if (outline) this.stroke(outline, []);
  }

  cross([x, y]: Position, color: string): void {
    this.line([x - 3, y - 3], [x + 3, y + 3], color);
    this.line([x - 3, y + 3], [x + 3, y - 3], color);
  }

  diamond([x, y]: Position, color: string): void {
    this.context.beginPath();
    this.context.moveTo(x - 7, y);
    for (const corner of [
      [x, y - 7],
      [x + 7, y],
      [x, y + 7],
    ] as const)
      this.context.lineTo(...corner);
    this.context.closePath();
    this.stroke(color, []);
  }

  private stroke(color: string, dashes: number[]): void {
    this.context.strokeStyle = color;
    this.context.lineWidth = 1.5;
    this.context.setLineDash(dashes);
    this.context.stroke();
  }
}

/** Whether a commit of the line lacks a value between two points. */
function spansGap(chart: Chart, from: Point, to: Point): boolean {
  return chart.columns.slice(from.column + 1, to.column).some((slot) => !slot.aside);
}

function paintTrace(
  brush: Brush,
  geometry: Geometry,
  chart: Chart,
  panel: Panel,
  trace: Trace,
): void {
  const color = themeValue(trace.color);
  const [surface, alarm] = [themeValue('--surface'), themeValue('--worse')];
  const faint = `${color}55`;
  const roomy = geometry.width / chart.columns.length >= ROOM_FOR_DOTS;
  const marksHashes = panel.exact && chart.state.marks.includes(NONDETERMINISM);
  const points = presentPoints(trace);
  for (const point of points) {
    const { previous, column } = point;
    if (!previous || previous.column < 0) continue;
    const ends = [geometry.at(trace, previous), geometry.at(trace, point)] as const;
    if (chart.columns[column]?.aside) brush.line(...ends, faint);
    else if (spansGap(chart, previous, point)) brush.line(...ends, color, [4, 4]);
  }
  for (const point of points) {
    const center = geometry.at(trace, point);
    for (const sample of scatterOf(chart, panel, point)) {
      const at = geometry.at(trace, point, sample);
      if (panel.exact) brush.dot(at, 3, alarm);
      else brush.dot(at, 1.75, faint);
    }
    if (marksHashes && trace.values[point.column]?.nondeterministic) {
      brush.dot(center, 5.5, 'transparent', alarm);
    }
    if (trace.values[point.column]?.conflicts?.[trace.series.id]) {
      brush.diamond(center, themeValue('--warning'));
    }
    if (chart.columns[point.column]?.aside) brush.dot(center, 3, surface, color);
    else if (roomy || points.length === 1) brush.dot(center, points.length < 20 ? 3.5 : 2, color);
  }
  trace.values.forEach((values, column) => {
    if (hasFailed(values)) brush.cross([geometry.x(column), geometry.height - 6], alarm);
  });
}

/** Dots, dashes over gaps, runs beside the line, samples, nondeterminism, conflicts and failures. */
export function paintMarks(geometry: Geometry, chart: Chart, panel: Panel): void {
  const { ctx: context, bbox } = geometry.plot;
  context.save();
  context.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, bbox.left, bbox.top);
  const brush = new Brush(context);
  for (const trace of panel.traces) paintTrace(brush, geometry, chart, panel, trace);
  context.restore();
}
