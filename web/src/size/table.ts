// The sortable table under the treemap.

import { DETAIL, numberCell, table } from '../common/controls';
import { type Child, h } from '../common/dom';
import { formatCount, formatGrowth, formatShare, formatSignedCount } from '../common/format';
import { toneOf } from '../common/format';
import { isOverhead } from './naming';
import type { SizeNode } from './tree';

interface Column {
  id: string;
  title: string;
  /** Rows are sorted by this. */
  rank: (node: SizeNode) => number;
  text: (node: SizeNode) => string;
  toned?: boolean;
  detail?: boolean;
}

export interface TableOptions {
  compared: boolean;
  total: number;
  /**
   * A column's id, for the largest first or the names from A; with a minus, the other way round.
   * Anything else puts the largest size first, or the largest change in either direction.
   */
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
        rank: difference,
        text: (node) => formatSignedCount(difference(node)),
        toned: true,
      },
      {
        id: 'percent',
        title: '%',
        rank: (node) => difference(node) / Math.max(node.before, 0.5),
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

type Order = 'ascending' | 'descending' | 'other';

function sortedBy(
  nodes: readonly SizeNode[],
  columns: readonly [Column, ...Column[]],
  { sort = '', compared }: TableOptions,
): { sorted: SizeNode[]; id: string; order: Order } {
  const [id, sign] = sort.startsWith('-') ? [sort.slice(1), -1] : [sort, 1];
  const byName = (a: SizeNode, b: SizeNode): number => (a.prefix < b.prefix ? -1 : 1);
  const by = (rank: Column['rank']): SizeNode[] =>
    [...nodes].sort((a, b) => rank(b) - rank(a) || byName(a, b));
  if (id === 'name') {
    const sorted = [...nodes].sort((a, b) => sign * byName(a, b));
    return { sorted, id, order: sign > 0 ? 'ascending' : 'descending' };
  }
  const column = columns.find((each) => each.id === id);
  if (column) {
    const sorted = by((node) => sign * column.rank(node));
    return { sorted, id, order: sign > 0 ? 'descending' : 'ascending' };
  }
  // As in the terminal, the overhead follows the rows that a reader can act on.
  const sorted = by((node) => Math.abs(columns[0].rank(node))).sort(
    (a, b) => Number(isOverhead(a.prefix)) - Number(isOverhead(b.prefix)),
  );
  return { sorted, id: columns[0].id, order: compared ? 'other' : 'descending' };
}

export function sizeTable(nodes: readonly SizeNode[], options: TableOptions): Child {
  const columns = columnsFor(nodes, options);
  const { sorted, id: sortedId, order } = sortedBy(nodes, columns, options);
  const header = ({ id, title, detail }: Pick<Column, 'id' | 'title' | 'detail'>): HTMLElement => {
    const onclick = (): void => {
      const firstOrder = id === 'name' ? 'ascending' : 'descending';
      options.onSort(id === sortedId && order === firstOrder ? `-${id}` : id);
    };
    return h(
      'th',
      {
        class: id === 'name' ? '' : `number ${detail ? DETAIL : ''}`,
        attributes: { 'aria-sort': id === sortedId ? order : undefined },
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
      [header({ id: 'name', title: 'Name' }), columns.map(header)],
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
