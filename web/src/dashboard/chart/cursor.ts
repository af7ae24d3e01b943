// Pointing at a panel with the mouse, a finger or the keyboard.

import { h } from '../../common/dom';
import { go } from '../../common/location';
import { hideTooltip, isDescribed, isTap, showTooltip } from '../../common/tooltip';
import { commitUrl, referenceTo } from '../commits';
import { type Context, linkTo } from '../context';
import { describePoint } from './describe';
import { watchGestures } from './gestures';
import type { Geometry } from './marks';
import type { Chart, Panel, Trace } from './model';
import { NO_RANGE } from './range';

/** In pixels. */
const FINGER_RADIUS = 8;

/** By the panel's title. It outlasts a drawing, so that a new result leaves the cursor in place. */
const lastPointed = new Map<string, { slot: number; series: number }>();

export class Cursor {
  private readonly ring = h('div', { class: 'cursor-ring', attributes: { hidden: true } });
  private column: number;
  private trace: Trace | undefined;

  constructor(
    private readonly context: Context,
    private readonly chart: Chart,
    private readonly panel: Panel,
    private readonly geometry: Geometry,
  ) {
    const last = lastPointed.get(panel.title);
    const column = chart.columns.findIndex(({ id }) => id === last?.slot);
    this.column = column < 0 ? chart.columns.length - 1 : column;
    this.trace = panel.traces.find(({ series }) => series.id === last?.series) ?? panel.traces[0];
  }

  /** `frame` is the element around the plot that takes the focus. */
  attach(frame: HTMLElement): void {
    const { over } = this.geometry.plot;
    over.append(this.ring);
    watchGestures(over, {
      onHover: (event) => {
        this.pointAt(event);
        this.show();
      },
      onClick: (event) => {
        this.click(event);
      },
      onDragStart: this.hide,
      onDrag: (left, right) => this.zoom(left, right),
    });
    over.addEventListener('pointerleave', ({ pointerType }) => {
      if (pointerType !== 'touch') this.hide();
    });
    frame.addEventListener('blur', this.hide);
    frame.addEventListener('focus', () => {
      if (frame.matches(':focus-visible')) this.show();
    });
    frame.addEventListener('keydown', (event) => {
      if (this.handleKey(event)) event.preventDefault();
    });
    // The frame may have the focus from the last drawing. uPlot lays itself out in a microtask.
    queueMicrotask(() => {
      if (frame.matches(':focus-visible')) this.show();
    });
  }

  /** A finger cannot hover, so its first tap only describes. It need not hit the same pixel twice. */
  private click(event: MouseEvent): void {
    const { over } = this.geometry.plot;
    const distance =
      event.clientX - over.getBoundingClientRect().left - this.geometry.x(this.column);
    const isSecondTap = isTap() && isDescribed(over);
    const [column, trace] = [this.column, this.trace];
    this.pointAt(event);
    if (isSecondTap && Math.abs(distance) < FINGER_RADIUS) this.column = column;
    if (isTap() && !(isSecondTap && column === this.column && trace === this.trace)) this.show();
    else this.open(event);
  }

  /** A drag within one commit is a click that slipped. */
  private zoom(left: number, right: number): boolean {
    const [from, to] = [left, right].map((x) => this.geometry.plot.posToVal(x, 'x')) as [
      number,
      number,
    ];
    const covered = this.chart.columns.slice(Math.max(0, Math.ceil(from)), Math.floor(to) + 1);
    const touched = this.chart.columns.slice(Math.max(0, Math.round(from)), Math.round(to) + 1);
    const chosen = covered.length > 1 ? covered : touched;
    const [first, last] = [chosen[0], chosen.at(-1)];
    if (first && last && first.index < last.index) {
      go({ ...NO_RANGE, from: first.index, to: last.index });
    }
    return chosen.length > 1;
  }

  private pointAt({ clientX, clientY }: MouseEvent): void {
    const { plot } = this.geometry;
    const { left, top } = plot.over.getBoundingClientRect();
    this.moveTo(Math.round(plot.posToVal(clientX - left, 'x')));
    const distance = (trace: Trace): number => {
      const point = trace.points[this.column];
      const [, y] = point ? this.geometry.at(trace, point) : [0, this.geometry.height];
      return point || trace.values[this.column] ? Math.abs(top + y - clientY) : Infinity;
    };
    this.trace = this.panel.traces.reduce((a, b) => (distance(b) < distance(a) ? b : a));
  }

  private moveTo(column: number): void {
    this.column = Math.max(0, Math.min(column, this.chart.columns.length - 1));
  }

  private handleKey(event: KeyboardEvent): boolean {
    const { traces } = this.panel;
    const columnSteps: Record<string, number | undefined> = {
      ArrowLeft: -1,
      ArrowRight: 1,
      Home: -Infinity,
      End: Infinity,
    };
    const columnStep = columnSteps[event.key];
    if (event.altKey) return false;
    if (columnStep) {
      this.moveTo(this.column + columnStep * (event.shiftKey ? 10 : 1));
      this.show();
    } else if (event.key === 'ArrowUp' || event.key === 'ArrowDown') {
      const next = traces.findIndex((t) => t === this.trace) + (event.key === 'ArrowUp' ? -1 : 1);
      this.trace = traces.at(next % traces.length);
      this.show();
    } else if (event.key === 'Enter') {
      this.open(event);
    } else if (event.key === 'Escape') {
      this.hide();
    } else {
      return false;
    }
    return true;
  }

  private show(): void {
    const { trace, column, geometry } = this;
    const slot = this.chart.columns[column];
    if (!trace || !slot) return;
    const point = trace.points[column];
    const [x, y] = point ? geometry.at(trace, point) : [geometry.x(column), geometry.height - 6];
    this.ring.hidden = false;
    this.ring.style.translate = `${x}px ${y}px`;
    this.ring.style.color = `var(${trace.color})`;
    const { left, top } = geometry.plot.over.getBoundingClientRect();
    const text = describePoint(this.context, this.panel, trace, slot, column);
    showTooltip(geometry.plot.over, left + x, top + y, text);
    lastPointed.set(this.panel.title, { slot: slot.id, series: trace.series.id });
  }

  private readonly hide = (): void => {
    this.ring.hidden = true;
    hideTooltip();
  };

  private open({ ctrlKey, metaKey }: MouseEvent | KeyboardEvent): void {
    const slot = this.chart.columns[this.column];
    if (!this.trace || !slot) return;
    const url = commitUrl(slot);
    if ((ctrlKey || metaKey) && url) {
      open(url, '_blank', 'noreferrer');
      return;
    }
    const { benchmark, toolchain } = this.trace.subject;
    location.hash = linkTo(this.context, 'compare', {
      commit: referenceTo(slot),
      benchmark,
      toolchain,
    });
  }
}
