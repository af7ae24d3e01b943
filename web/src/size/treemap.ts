// The treemap: packages nest for as long as their tiles have room.

/*! Includes d3-hierarchy, copyright Mike Bostock, under the ISC licence. */

import { hierarchy, treemap, treemapSquarify } from 'd3-hierarchy';
import { type Child, fill, h, onSize } from '../common/dom';
import { formatCount, formatDifference, formatGrowth, formatShare } from '../common/format';
import { formatSignedCount, formatValue } from '../common/format';
import { changeFill, paletteVariable } from '../common/theme';
import { facts, withTooltip } from '../common/tooltip';
import { displayName, emptyNode, isClass, type SizeNode } from './tree';

export type Area = 'change' | 'size';

export interface TreemapOptions {
  compared: boolean;
  area: Area;
  /** The bytes of the whole build, for percentages. */
  total: number;
  onZoom: (prefix: string) => void;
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
const SMALLEST_TILE = 160;

function weightOf({ found }: SizeNode, area: Area): number {
  return area === 'change' ? found.churn : Math.max(found.before, found.after);
}

function leafCount(node: SizeNode, area: Area): number {
  if (node.children.size === 0) return Math.sign(weightOf(node, area));
  return [...node.children.values()].reduce((count, child) => count + leafCount(child, area), 0);
}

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
function layOut(parent: SizeNode, box: Box, area: Area): [SizeNode, Box][] {
  const weight = (node: SizeNode): number => weightOf(node, area);
  const nodes = [...parent.children.values()].filter(weight).sort((a, b) => weight(b) - weight(a));
  const smallest = (weight(parent) * SMALLEST_TILE) / (box.width * box.height);
  const tiny = nodes.filter((node) => weight(node) < smallest);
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

function describe(node: SizeNode, parent: SizeNode, options: TreemapOptions): Child {
  const bytes = (count: number): string => `${formatCount(count)} B`;
  const { before, after, shared, found } = node;
  const isPartlyFound = found.before !== before || found.after !== after;
  return [
    h('strong', {}, node.prefix === parent.prefix ? node.label : displayName(node.prefix)),
    options.compared
      ? facts([
          ['Before', bytes(before)],
          ['After', bytes(after)],
          ['Change', `${formatSignedCount(after - before)} B (${formatGrowth(before, after)})`],
          isPartlyFound && ['In the matches', `${formatSignedCount(found.after - found.before)} B`],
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

function tiles(parent: SizeNode, room: Box, options: TreemapOptions, group?: number): Child {
  return layOut(parent, room, options.area).map(([node, box], index) => {
    const { x, y, width, height } = box;
    const opened = node.children.size > 0 && fits(box, SMALLEST_PARENT);
    const hue = `var(${isClass(node.prefix) ? paletteVariable(group ?? index) : '--muted'})`;
    const color = options.compared
      ? changeFill(node.before, node.after)
      : `color-mix(in srgb, ${hue} 42%, var(--surface))`;
    const amount = options.compared
      ? formatDifference(node.after - node.before, 'bytes')
      : formatValue(node.after, 'bytes');
    const tile = h(
      'button',
      {
        class: opened ? 'tile opened' : 'tile',
        style: {
          left: `${x}px`,
          top: `${y}px`,
          width: `${width}px`,
          height: `${height}px`,
          '--fill': color,
        },
        // The keyboard steps through the top level, and zooms to reach the rest.
        attributes: {
          'aria-label': `${node.label} ${amount}`,
          tabindex: group === undefined ? 0 : -1,
        },
        onclick: () => {
          options.onZoom(node.children.size > 0 ? node.prefix : parent.prefix);
        },
      },
      fits(box, SMALLEST_LABELLED) && [
        h('span', {}, node.label),
        (opened ? width > 150 : height > 34 && width > 56) && h('small', {}, amount),
      ],
    );
    const inside = {
      x: x + INSET,
      y: y + HEADER_HEIGHT,
      width: width - 2 * INSET,
      height: height - HEADER_HEIGHT - INSET,
    };
    return [
      withTooltip(tile, () => describe(node, parent, options)),
      opened && tiles(node, inside, options, group ?? index),
    ];
  });
}

export function treemapOf(root: SizeNode, options: TreemapOptions): HTMLElement {
  const map = h('div', {
    class: 'treemap',
    // A few tiles need little room.
    style: { 'max-height': `${80 + 50 * Math.sqrt(leafCount(root, options.area))}px` },
    attributes: { role: 'group', 'aria-label': 'Treemap' },
  });
  onSize(map, (size) => {
    fill(map, tiles(root, { x: 0, y: 0, ...size }, options));
  });
  return map;
}
