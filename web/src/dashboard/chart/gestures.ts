// Tells a click on a plot from a drag across it, for a mouse and a finger alike.

import { h } from '../../common/dom';

/** In pixels. A hand that clicks moves a little, and a finger more. */
const SHORTEST_DRAG = { mouse: 6, touch: 12 };

export interface Gestures {
  onHover: (event: PointerEvent) => void;
  onClick: (event: MouseEvent) => void;
  onDragStart: () => void;
  /** In pixels from the left of the area, and within it. Returns whether the drag did anything. */
  onDrag: (left: number, right: number) => boolean;
}

export function watchGestures(area: HTMLElement, gestures: Gestures): void {
  const selection = h('div', { class: 'selection', attributes: { hidden: true } });
  area.append(selection);
  let start: number | undefined;
  let wasDrag = false;

  const offsetOf = ({ clientX }: PointerEvent): number =>
    Math.max(0, Math.min(clientX - area.getBoundingClientRect().left, area.clientWidth));
  const stop = (): void => {
    start = undefined;
    selection.hidden = true;
  };
  area.addEventListener('pointerdown', (event) => {
    wasDrag = false;
    if (event.button !== 0 || !event.isPrimary) return;
    start = offsetOf(event);
    // The drag goes on when the pointer leaves the plot.
    area.setPointerCapture(event.pointerId);
  });
  area.addEventListener('pointermove', (event) => {
    if (start === undefined) {
      if (event.pointerType !== 'touch') gestures.onHover(event);
      return;
    }
    const end = offsetOf(event);
    const width = Math.abs(end - start);
    selection.hidden = width < SHORTEST_DRAG[event.pointerType === 'touch' ? 'touch' : 'mouse'];
    if (selection.hidden) return;
    gestures.onDragStart();
    selection.style.left = `${Math.min(start, end)}px`;
    selection.style.width = `${width}px`;
  });
  area.addEventListener('pointerup', (event) => {
    if (start !== undefined && !selection.hidden) {
      const end = offsetOf(event);
      wasDrag = gestures.onDrag(Math.min(start, end), Math.max(start, end));
    }
    stop();
  });
  area.addEventListener('pointercancel', stop);
  area.addEventListener('click', (event) => {
    if (!wasDrag) gestures.onClick(event);
  });
}
