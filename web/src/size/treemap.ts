// The treemap: packages and folders nest for as long as their tiles have room.

/*! Includes d3-hierarchy, copyright Mike Bostock, under the ISC licence. */

import { hierarchy, treemap, treemapSquarify } from 'd3-hierarchy';
import { type Child, fill, h, onSize } from '../common/dom';
import { formatCount, formatDifference, formatGrowth, formatShare } from '../common/format';
import { formatSignedCount, formatValue } from '../common/format';
import { changeFill, paletteVariable } from '../common/theme';
import { facts, showTooltipAt, withTooltip } from '../common/tooltip';
import { isLabel, type Naming } from './naming';
import { type Tile, TileKeys } from './tile_keys';
import { type Area, emptyNode, rankedChildren, type SizeNode, weightOf } from './tree';

export interface TreemapOptions {
  compared: boolean;
  area: Area;
  naming: Naming;
  /** The bytes of the whole build, for percentages. */
  total: number;
  /** What a click on a node does, if anything. */
  opener: (node: SizeNode) => (() => void) | undefined;
  /** Shows the children of `parent` without the `shown` largest. */
  onRest: (parent: SizeNode, shown: number) => void;
  onZoomOut: () => void;
}

interface Box {
  x: number;
  y: number;
  width: number;
  height: number;
}

const HEADER_HEIGHT = 20;
const INSET = 3;
const SMALLEST_PARENT = { width: 72, height: 60 };
const SMALLEST_LABELLED = { width: 36, height: 18 };
/** In square pixels. Smaller tiles are drawn as one. */
const SMALLEST_TILE = 140;
/** So many tiles of the top level are drawn however small, so that opening the rest gets further. */
const FEWEST_TOP_TILES = 12;

function leafCount(node: SizeNode, area: Area): number {
  if (node.children.size === 0) return Math.sign(weightOf(node, area));
  return [...node.children.values()].reduce((count, child) => count + leafCount(child, area), 0);
}

/** It has its parent's prefix. */
function lump(nodes: readonly SizeNode[], parent: SizeNode): SizeNode {
  const rest = emptyNode(`${formatCount(nodes.length)} more`, parent.prefix);
  for (const node of nodes) {
    for (const field of ['before', 'after', 'shared', 'churn'] as const) rest[field] += node[field];
    for (const field of ['before', 'after', 'churn'] as const)
      rest.found[field] += node.found[field];
  }
  return rest;
}

/** The children of `parent` that have weight, largest first, each with its part of `box`. */
function layOut(parent: SizeNode, box: Box, area: Area, fewest: number): [SizeNode, Box][] {
  const weight = (node: SizeNode): number => weightOf(node, area);
  const nodes = rankedChildren(parent, area).map(([, node]) => node);
  const smallest = (weight(parent) * SMALLEST_TILE) / (box.width * box.height);
  const tiny = nodes.slice(fewest).filter((node) => weight(node) < smallest);
  if (tiny.length > 1) nodes.splice(-tiny.length, tiny.length, lump(tiny, parent));

  const level = hierarchy(parent, (node) => (node === parent ? nodes : null));
  level.sum((node) => (node === parent ? 0 : weight(node)));
  const layout = treemap<SizeNode>()
    .tile(treemapSquarify.ratio(1.8))
    .size([box.width, box.height])
    .paddingInner(2)
    .round(true);
  return (layout(level).children ?? []).map(({ data, x0, y0, x1, y1 }) => [
    data,
    { x: box.x + x0, y: box.y + y0, width: x1 - x0, height: y1 - y0 },
  ]);
}

function describe(node: SizeNode, title: string, options: TreemapOptions): Child {
  const bytes = (count: number): string => `${formatCount(count)} B`;
  const signed = (count: number): string => `${formatSignedCount(count)} B`;
  const { before, after, shared, churn, found } = node;
  const growth = after - before;
  const isPartlyFound = found.before !== before || found.after !== after;
  return [
    h('strong', {}, title),
    options.compared
      ? facts([
          ['Before', bytes(before)],
          ['After', bytes(after)],
          ['Change', `${signed(growth)} (${formatGrowth(before, after)})`],
          churn > Math.abs(growth) && [
            'Made of',
            `${signed((growth + churn) / 2)} and ${signed((growth - churn) / 2)}`,
          ],
          isPartlyFound && ['In the matches', signed(found.after - found.before)],
        ])
      : facts([
          ['Size', `${bytes(after)} (${formatShare(after, options.total)})`],
          shared > 0 && ['Exclusive', bytes(after - shared)],
          shared > 0 && ['Shared', bytes(shared)],
          isPartlyFound && ['In the matches', bytes(found.after)],
        ]),
  ];
}

function fits(box: Box, smallest: { width: number; height: number }): boolean {
  return box.width >= smallest.width && box.height >= smallest.height;
}

function isOpened(node: SizeNode, box: Box): boolean {
  return node.children.size > 0 && fits(box, SMALLEST_PARENT);
}

function tileElement(node: SizeNode, box: Box, group: number, compared: boolean): HTMLElement {
  const { x, y, width, height } = box;
  const opened = isOpened(node, box);
  const hue = `var(${isLabel(node.prefix) ? '--muted' : paletteVariable(group)})`;
  const amount = compared
    ? formatDifference(node.after - node.before, 'bytes')
    : formatValue(node.after, 'bytes');
  const style = {
    left: `${x}px`,
    top: `${y}px`,
    width: `${width}px`,
    height: `${height}px`,
    '--fill': compared
      ? changeFill(node.before, node.after)
      : `color-mix(in srgb, ${hue} 42%, var(--surface))`,
  };
  const attributes = { role: 'treeitem', 'aria-label': `${node.label} ${amount}` };
  return h(
    'div',
    { class: opened ? 'tile opened' : 'tile', style, attributes },
    fits(box, SMALLEST_LABELLED) && [
      h('span', {}, node.label),
      (opened ? width > 150 : height > 34 && width > 56) && h('small', {}, amount),
    ],
  );
}

function tilesOf(root: SizeNode, whole: Box, options: TreemapOptions): Tile[] {
  const tiles: Tile[] = [];
  const add = (parent: SizeNode, room: Box, depth: number, above?: Tile, group?: number): void => {
    layOut(parent, room, options.area, above ? 0 : FEWEST_TOP_TILES).forEach(([node, box], i) => {
      const isRest = node.prefix === parent.prefix;
      const openRest = (): void => {
        options.onRest(parent, i);
      };
      const open = isRest ? openRest : options.opener(node);
      const text = (): Child =>
        describe(node, isRest ? node.label : options.naming.display(node.prefix), options);
      const element = tileElement(node, box, group ?? i, options.compared);
      element.id = `tile-${tiles.length}`;
      element.ariaLevel = String(depth);
      element.classList.toggle('opens', open !== undefined);
      if (open) element.addEventListener('click', open);
      const tile = {
        element: withTooltip(element, text, open !== undefined),
        name: `${isRest ? 'rest' : 'node'}:${node.prefix}`,
        parent: above,
        open,
        describe: () => {
          showTooltipAt(element, text());
        },
      };
      tiles.push(tile);
      if (!isOpened(node, box)) return;
      const inside = {
        x: box.x + INSET,
        y: box.y + HEADER_HEIGHT,
        width: box.width - 2 * INSET,
        height: box.height - HEADER_HEIGHT - INSET,
      };
      add(node, inside, depth + 1, tile, group ?? i);
    });
  };
  add(root, whole, 1);
  return tiles;
}

export function treemapOf(root: SizeNode, options: TreemapOptions): HTMLElement {
  const label = 'Treemap. Arrow keys choose a tile, Enter opens it, and Backspace goes back up.';
  const map = h('div', {
    class: 'treemap',
    key: 'treemap',
    // A few tiles need little room.
    style: { 'max-height': `${80 + 50 * Math.sqrt(leafCount(root, options.area))}px` },
    attributes: { role: 'tree', tabindex: 0, 'aria-label': label },
  });
  const keys = new TileKeys(map, options.onZoomOut);
  onSize(map, (size) => {
    const tiles = tilesOf(root, { x: 0, y: 0, ...size }, options);
    fill(
      map,
      tiles.map(({ element }) => element),
    );
    keys.setTiles(tiles);
  });
  return map;
}
