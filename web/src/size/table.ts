// The sortable table under the treemap.

import { DETAIL, numberCell, table } from '../common/controls';
import { type Child, h } from '../common/dom';
import { formatCount, formatGrowth, formatShare, formatSignedCount } from '../common/format';
import { toneOf } from '../common/format';
import type { SizeNode } from './tree';

interface Column {
  id: string;
  title: string;
  /** Rows are sorted by this, largest first. */
  rank: (node: SizeNode) => number;
  text: (node: SizeNode) => string;
  toned?: boolean;
  detail?: boolean;
}

export interface TableOptions {
  compared: boolean;
  total: number;
  /** A column's id; anything else sorts by the first column of numbers. */
  sort: string | undefined;
  limit: number;
  onSort: (column: string) => void;
  onMore: () => void;
  nameCell: (node: SizeNode) => Child;
}

const difference = (node: SizeNode): number => node.after - node.before;

function bytesColumn(id: string, title: string, bytes: (node: SizeNode) => number): Column {
  return { id, title, rank: bytes, text: (node) => formatCount(bytes(node)), detail: true };
}

function columnsFor(nodes: readonly SizeNode[], options: TableOptions): [Column, ...Column[]] {
  if (options.compared) {
    return [
      {
        id: 'change',
        title: 'Change',
        rank: (node) => Math.abs(difference(node)),
        text: (node) => formatSignedCount(difference(node)),
        toned: true,
      },
      {
        id: 'percent',
        title: '%',
        rank: (node) => Math.abs(difference(node)) / Math.max(node.before, 0.5),
        text: (node) => formatGrowth(node.before, node.after),
        toned: true,
      },
      bytesColumn('before', 'Before', (node) => node.before),
      bytesColumn('after', 'After', (node) => node.after),
    ];
  }
  const size = { ...bytesColumn('bytes', 'Bytes', (node) => node.after), detail: false };
  const ownership = [
    bytesColumn('exclusive', 'Exclusive', (node) => node.after - node.shared),
    bytesColumn('shared', 'Shared', (node) => node.shared),
  ];
  return [
    size,
    { ...size, id: 'percent', title: '%', text: (node) => formatShare(node.after, options.total) },
    ...(nodes.some((node) => node.shared > 0) ? ownership : []),
  ];
}

export function sizeTable(nodes: readonly SizeNode[], options: TableOptions): Child {
  const columns = columnsFor(nodes, options);
  const byName = options.sort === 'name';
  const sorting = columns.find((column) => column.id === options.sort) ?? columns[0];
  const sorted = [...nodes].sort(
    (a, b) => (byName ? 0 : sorting.rank(b) - sorting.rank(a)) || (a.prefix < b.prefix ? -1 : 1),
  );
  const header = (
    { id, title, detail }: Pick<Column, 'id' | 'title' | 'detail'>,
    order: string | undefined,
  ): HTMLElement => {
    const onclick = (): void => {
      options.onSort(id);
    };
    return h(
      'th',
      {
        class: id === 'name' ? '' : `number ${detail ? DETAIL : ''}`,
        attributes: { 'aria-sort': order },
      },
      h('button', { class: 'plain', key: `sort:${id}`, onclick }, title),
    );
  };
  const row = (node: SizeNode): HTMLElement =>
    h(
      'tr',
      {},
      h('td', { class: 'code name' }, options.nameCell(node)),
      columns.map(({ text, toned, detail }) =>
        numberCell(text(node), toned ? toneOf(difference(node)) : detail ? DETAIL : ''),
      ),
    );
  const hidden = sorted.length - options.limit;
  return [
    table(
      'Sizes',
      [
        header({ id: 'name', title: 'Name' }, byName ? 'ascending' : undefined),
        columns.map((column) =>
          header(column, !byName && column === sorting ? 'descending' : undefined),
        ),
      ],
      sorted.slice(0, options.limit).map(row),
    ),
    hidden > 0 &&
      h(
        'button',
        { class: 'more', key: 'more-sizes', onclick: options.onMore },
        `Show more (${formatCount(hidden)} left)`,
      ),
  ];
}
