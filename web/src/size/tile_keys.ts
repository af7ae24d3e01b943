// A treemap is one tab stop. The arrow keys move a mark through its tiles.

import { hideTooltip } from '../common/tooltip';

export interface Tile {
  element: HTMLElement;
  /** The same in the next drawing. */
  name: string;
  parent: Tile | undefined;
  describe: () => void;
  open: (() => void) | undefined;
}

/** Outlasts a drawing, so that a new result leaves the mark where it was. */
let markedName: string | undefined;

export class TileKeys {
  private tiles: Tile[] = [];

  constructor(
    private readonly map: HTMLElement,
    private readonly zoomOut: () => void,
  ) {
    map.addEventListener('focus', () => {
      this.mark(this.marked);
    });
    map.addEventListener('blur', hideTooltip);
    map.addEventListener('keydown', (event) => {
      if (!event.altKey && !event.metaKey && this.handle(event.key)) event.preventDefault();
    });
  }

  /** Parents come before their children. */
  setTiles(tiles: Tile[]): void {
    this.tiles = tiles;
    if (this.map === document.activeElement) this.mark(this.marked);
  }

  private get marked(): Tile | undefined {
    return this.tiles.find(({ name }) => name === markedName) ?? this.tiles[0];
  }

  private mark(tile: Tile | undefined): void {
    if (!tile) return;
    this.marked?.element.classList.remove('marked');
    markedName = tile.name;
    tile.element.classList.add('marked');
    this.map.setAttribute('aria-activedescendant', tile.element.id);
    if (this.map.matches(':focus-visible')) tile.describe();
  }

  private handle(key: string): boolean {
    const { marked } = this;
    if (!marked) return false;
    const siblings = this.tiles.filter(({ parent }) => parent === marked.parent);
    const place = siblings.indexOf(marked);
    const moves = new Map([
      ['ArrowRight', siblings[place + 1]],
      ['ArrowLeft', siblings[place - 1]],
      ['ArrowDown', this.tiles.find(({ parent }) => parent === marked)],
      ['ArrowUp', marked.parent],
      ['Home', siblings[0]],
      ['End', siblings.at(-1)],
    ]);
    if (moves.has(key)) this.mark(moves.get(key) ?? marked);
    else if (key === 'Enter' || key === ' ') marked.open?.();
    else if (key === 'Backspace') this.zoomOut();
    else if (key === 'Escape') hideTooltip();
    else return false;
    return true;
  }
}
