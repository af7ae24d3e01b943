// Where the bytes go, or went: a zoomable treemap over a searchable table. Used by the page that
// `size --html` and `diff --html` write, and by the dashboard.

import { emptyNote, matcher, type Options, searchBox, segmented } from '../common/controls';
import { type Child, h, redraw, wrappable } from '../common/dom';
import { formatDifference, formatValue } from '../common/format';
import { type Changes, note, Place, step } from '../common/location';
import { sizeTable } from './table';
import {
  buildTree,
  displayName,
  isClass,
  packageOf,
  pathOf,
  pathParts,
  sumBy,
  withoutSeparator,
} from './tree';
import type { RowTest, SizeData, SizeNode, SizeRow } from './tree';
import { treemapOf } from './treemap';

type Level = 'class' | 'package' | 'method' | 'section';

const ROWS_AT_FIRST = 25;

const GROUPINGS: Record<Level, (row: SizeRow) => string> = {
  package: (row) => packageOf(row.name) || (isClass(row.name) ? '(default package)' : row.name),
  class: (row) => row.name,
  method: pathOf,
  section: (row) => row.name,
};

function levelsOf({ classes, sections }: SizeData): Options<Level> {
  const levels = [
    ['package', 'Packages', classes.length > 0],
    ['class', 'Classes', classes.length > 0],
    ['method', 'Methods', classes.some((row) => row.member !== undefined)],
    ['section', 'Sections', sections.length > 0],
  ] as const;
  return levels.filter(([, , present]) => present).map(([level, label]) => [level, label]);
}

function zoomButton(prefix: string, label: string, onZoom: (prefix: string) => void): HTMLElement {
  const onclick = (): void => {
    onZoom(prefix);
  };
  return h('button', { class: 'plain', key: `zoom:${prefix}`, onclick }, label);
}

function breadcrumbs(root: SizeNode, compared: boolean, onZoom: (prefix: string) => void): Child {
  const { found } = root;
  const isPartlyFound = found.before !== root.before || found.after !== root.after;
  const matched = compared
    ? formatDifference(found.after - found.before, 'bytes')
    : formatValue(found.after, 'bytes');
  const parts = root.prefix ? pathParts(root.prefix) : [];
  return h(
    'nav',
    { class: 'breadcrumbs', attributes: { 'aria-label': 'Zoom' } },
    zoomButton('', 'All', onZoom),
    parts.map((part, i) =>
      zoomButton(parts.slice(0, i + 1).join(''), withoutSeparator(part), onZoom),
    ),
    h(
      'span',
      { class: 'muted' },
      compared && `${formatValue(root.before, 'bytes')} → `,
      formatValue(root.after, 'bytes'),
      compared && ` (${formatDifference(root.after - root.before, 'bytes')})`,
      isPartlyFound && `; ${matched} in the matches`,
    ),
  );
}

/** Where methods are not listed, one that matches stands for its whole class. */
function searchFor(query: string, zoom: string, level: Level, rows: readonly SizeRow[]): RowTest {
  const matches = matcher(query);
  const isMatch: RowTest = (row) =>
    pathOf(row).startsWith(zoom) && matches(displayName(pathOf(row)));
  if (level === 'method') return isMatch;
  const names = new Set(rows.filter(isMatch).map((row) => row.name));
  return (row) => names.has(row.name);
}

class SizeView {
  readonly element = h('div', { class: 'size-view' });
  private readonly choices = h('div', { class: 'toolbar' });
  private readonly body = h('div');
  private readonly total: number;
  private readonly levels: Options<Level>;
  private limit = ROWS_AT_FIRST;

  constructor(private readonly data: SizeData) {
    const rows = data.classes.length > 0 ? data.classes : data.sections;
    this.total = rows.reduce((sum, row) => sum + row.after, 0);
    this.levels = levelsOf(data);
    const search = searchBox('Search names', Place.current().get('search') ?? '', (text) => {
      note({ search: text || undefined });
      this.draw();
    });
    this.element.append(h('div', { class: 'toolbar' }, search, this.choices), this.body);
    this.draw();
  }

  private change(changes: Changes): void {
    step(changes);
    this.limit = ROWS_AT_FIRST;
    this.draw();
  }

  private readonly zoomTo = (prefix: string): void => {
    this.change({ zoom: prefix || undefined });
    // The tile that had the focus is gone; Tab continues from the breadcrumbs.
    this.body.querySelector<HTMLElement>('nav button:last-of-type')?.focus({ preventScroll: true });
  };

  private draw(): void {
    const { compared, classes, sections } = this.data;
    const place = Place.current();
    const usual = classes.length > 0 ? 'class' : 'section';
    const level = place.choice<Level>('by', [usual, ...this.levels.map(([id]) => id)]);
    const area = compared ? place.choice('area', ['change', 'size']) : 'size';
    const zoom = level === 'section' ? '' : (place.get('zoom') ?? '');
    const query = place.get('search') ?? '';
    const rows = level === 'section' ? sections : classes;
    const isFound = searchFor(query, zoom, level, rows);
    const root = buildTree(
      rows.filter((row) => pathOf(row).startsWith(zoom)),
      zoom,
      isFound,
    );

    redraw(
      this.choices,
      segmented('List', this.levels, level, (by) => {
        this.change({ by });
      }),
      compared &&
        segmented(
          'Area',
          [
            ['change', 'Area by change'],
            ['size', 'Area by size'],
          ],
          area,
          (area) => {
            this.change({ area });
          },
        ),
    );
    let content: Child;
    if (root.found.rows === 0) {
      content = emptyNote(query ? `No name holds “${query}”.` : 'Nothing is here.');
    } else if (area === 'change' && root.found.churn === 0) {
      content = emptyNote('Nothing here changed in size.');
    } else {
      const listed = sumBy(
        level === 'method' ? rows.filter((row) => row.member) : rows,
        GROUPINGS[level],
        isFound,
      );
      content = [
        treemapOf(root, { compared, area, total: this.total, onZoom: this.zoomTo }),
        this.table(area === 'size' ? listed : listed.filter((node) => node.found.churn > 0)),
      ];
    }
    redraw(this.body, breadcrumbs(root, compared, this.zoomTo), content);
  }

  private table(nodes: readonly SizeNode[]): Child {
    return sizeTable(nodes, {
      compared: this.data.compared,
      total: this.total,
      sort: Place.current().get('sort'),
      limit: this.limit,
      onSort: (sort) => {
        this.change({ sort });
      },
      onMore: () => {
        this.limit *= 4;
        this.draw();
      },
      nameCell: ({ prefix, label }) => {
        if (prefix.endsWith('.')) return zoomButton(prefix, label, this.zoomTo);
        const owner = packageOf(prefix);
        return [
          h('span', { class: 'muted' }, wrappable(owner)),
          displayName(prefix).slice(owner.length),
        ];
      },
    });
  }
}

/** Reads and writes the URL's `by`, `area`, `zoom`, `search` and `sort`. */
export function sizeView(data: SizeData): HTMLElement {
  return new SizeView(data).element;
}
