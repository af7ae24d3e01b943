// Pointing at a panel with the mouse or the keyboard.

import { h } from '../../common/dom';
import { hideTooltip, showTooltip } from '../../common/tooltip';
import { commitUrl, referenceTo } from '../commits';
import { type Context, linkTo } from '../context';
import { describePoint } from './describe';
import type { Geometry } from './marks';
import type { Chart, Panel, Trace } from './model';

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
    this.column = chart.columns.length - 1;
    this.trace = panel.traces[0];
  }

  /** `frame` is the element around the plot that takes the focus. */
  attach(frame: HTMLElement): void {
    const { over } = this.geometry.plot;
    over.append(this.ring);
    over.addEventListener('pointermove', (event) => {
      this.pointAt(event);
      if (event.buttons === 0) this.show();
      else this.hide();
    });
    over.addEventListener('click', (event) => {
      this.pointAt(event);
      this.open(event);
    });
    over.addEventListener('pointerleave', this.hide);
    frame.addEventListener('blur', this.hide);
    frame.addEventListener('focus', () => {
      if (frame.matches(':focus-visible')) this.show();
    });
    frame.addEventListener('keydown', (event) => {
      if (this.handleKey(event)) event.preventDefault();
    });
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
    showTooltip(left + x, top + y, describePoint(this.panel, trace, slot, column));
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
