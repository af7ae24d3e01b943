// Where the bytes go, or went: a zoomable treemap over a searchable table. Used by the page that
// `size --html` and `diff --html` write, and by the dashboard.

import { emptyNote, searchBox, segmented, textButton } from '../common/controls';
import { type Child, h, wrappable } from '../common/dom';
import { type Changes, note, Place, step } from '../common/location';
import { redraw } from '../common/redraw';
import { hideTooltip } from '../common/tooltip';
import { manifestFold } from './app_facts';
import { breadcrumbs, legend } from './captions';
import { isCodeFile, type Level, levelsOf, listedRows, type SizeData, tally } from './levels';
import { CODE, isLabel, packageOf, parentOf } from './naming';
import { type Scene, sceneOf } from './scene';
import { hasMatches, levelToSearch } from './search';
import { sizeTable } from './table';
import { type SizeNode, sumBy, total } from './tree';
import { treemapOf } from './treemap';

const ROWS_AT_FIRST = 25;
const AREAS = [
  ['change', 'Area by change'],
  ['size', 'Area by size'],
] as const;
const NO_ZOOM = { zoom: undefined, skip: undefined };

/** These outlast a view, so that a new result or another benchmark does not reset them. */
let rowLimit = ROWS_AT_FIRST;
let beforeSearch: { level: string; address: Changes } | undefined;

class SizeView {
  readonly element = h('div', { class: 'size-view' });
  private readonly body = h('div');
  private readonly levels: Level[];
  private readonly classesWithMethods: Set<string>;
  private readonly tallies = new Map<Level, string>();
  private scene: Scene | undefined;

  constructor(private readonly data: SizeData) {
    this.levels = levelsOf(data);
    this.classesWithMethods = new Set(data.classes.flatMap((row) => (row.member ? row.name : [])));
    const box = searchBox('Search names', Place.current().get('search') ?? '', this.search);
    this.element.append(box, this.body);
    this.draw();
  }

  /** A search covers the whole build. Clearing it returns to where it began. */
  private readonly search = (text: string): void => {
    if (!this.scene) return;
    const place = Place.current();
    if (!place.get('search')) beforeSearch = undefined;
    const { level, address } = (beforeSearch ??= {
      level: this.scene.level.id,
      address: { by: place.get('by'), zoom: place.get('zoom'), skip: place.get('skip') },
    });
    const home = this.levels.find(({ id }) => id === level) ?? this.scene.level;
    if (text === '') note({ ...address, search: undefined });
    else note({ ...NO_ZOOM, search: text, by: levelToSearch(text, home, this.levels).id });
    this.draw();
  };

  private change(changes: Changes): void {
    step(changes);
    if (!('sort' in changes)) [rowLimit, beforeSearch] = [ROWS_AT_FIRST, undefined];
    this.draw();
  }

  private readonly zoomTo = (prefix: string, changes: Changes = {}): void => {
    this.change({ ...NO_ZOOM, zoom: prefix || undefined, ...changes });
  };

  private listBy(level: Level): void {
    const keepsZoom = level.rows === this.scene?.level.rows;
    this.change({ ...(!keepsZoom && NO_ZOOM), by: level.id });
  }

  /** Where opening a path leads: into it if it has parts, and otherwise to what holds it. */
  private destination({ level }: Scene, path: string): [zoom: string, level: string] {
    const { id, naming } = level;
    if (id === 'entry' && isCodeFile(path) && this.data.classes.length > 0) return ['', 'package'];
    const owner = path.replace(/#$/, '');
    if (naming === CODE && this.classesWithMethods.has(owner)) return [`${owner}#`, 'method'];
    const isGroup = naming.isGroup(path) || (isLabel(path) && path.endsWith(': '));
    return [isGroup ? path : parentOf(naming, path), id];
  }

  private opener(scene: Scene, path: string, from: 'tile' | 'row'): (() => void) | undefined {
    const [zoom, level] = this.destination(scene, path);
    // A package's row would otherwise open on itself.
    const by = from === 'row' && scene.level.id === 'package' && zoom ? 'class' : level;
    if (zoom === scene.root.prefix && by === scene.level.id) return undefined;
    if (zoom === '' && by === scene.level.id) return undefined;
    return () => {
      this.zoomTo(zoom, { by });
      if (from === 'row') this.showMap();
    };
  }

  /** The row that was opened is gone, and may have been far below the treemap. */
  private showMap(): void {
    this.body.querySelector<HTMLElement>('.treemap')?.focus({ preventScroll: true });
    this.body.querySelector('.breadcrumbs')?.scrollIntoView({ block: 'nearest' });
  }

  private choices({ level, area }: Scene): HTMLElement {
    const options = this.levels.map(({ id, title }) => [id, title] as const);
    return h(
      'div',
      { class: 'toolbar' },
      segmented('List', options, level.id, (by) => {
        this.listBy(this.levels.find(({ id }) => id === by) ?? level);
      }),
      this.data.compared &&
        segmented('Area', AREAS, area, (area) => {
          this.change({ area });
        }),
    );
  }

  private matchesElsewhere({ query, level, root, hasMatchesOutside }: Scene): Child {
    if (hasMatchesOutside) {
      const all = textButton('all-matches', 'Show all matches', () => {
        this.zoomTo('');
      });
      return h('p', { class: 'muted elsewhere' }, 'There are matches outside this zoom. ', all);
    }
    if (root.found.rows > 0) return undefined;
    const others = this.levels
      .filter((other) => other !== level && hasMatches(query, other))
      .map((other) =>
        textButton(`found:${other.id}`, other.title, () => {
          this.listBy(other);
        }),
      );
    return (
      others.length > 0 && h('p', { class: 'muted elsewhere' }, 'There are matches in', others)
    );
  }

  private treemap(scene: Scene): Child {
    const { level, area, root, skip, query } = scene;
    if (area === 'change' && root.found.churn === 0) {
      return emptyNote(query ? 'No match changed in size.' : 'Nothing here changed in size.');
    }
    const map = treemapOf(root, {
      compared: this.data.compared,
      area,
      naming: level.naming,
      total: total(level.rows).after,
      opener: (node) => this.opener(scene, node.prefix, 'tile'),
      onRest: (parent, shown) => {
        this.zoomTo(parent.prefix, { skip: (parent === root ? skip + shown : shown) || undefined });
      },
      onZoomOut: () => {
        this.zoomTo(skip > 0 ? root.prefix : parentOf(level.naming, root.prefix));
      },
    });
    return [map, legend(scene, this.data.compared)];
  }

  private nameCell(scene: Scene, { prefix }: SizeNode): Child {
    const { naming, versions } = scene.level;
    const holder = naming === CODE ? packageOf(prefix) : parentOf(naming, prefix);
    const dimmed = naming.isGroup(prefix) || isLabel(prefix) ? '' : holder;
    const name = [
      h('span', { class: 'muted' }, wrappable(dimmed)),
      wrappable(naming.display(prefix).slice(dimmed.length)),
    ];
    const open = this.opener(scene, prefix, 'row');
    const version = versions?.get(prefix)?.text;
    return [
      open ? h('button', { class: 'plain', key: `row:${prefix}`, onclick: open }, name) : name,
      version && h('span', { class: 'muted version' }, ` ${version}`),
    ];
  }

  private table(scene: Scene): Child {
    const { level, area, query, isFound } = scene;
    const nodes = sumBy(listedRows(level, level.rows), level.nameOf, isFound);
    const hasChanged = ({ before, after, prefix }: SizeNode): boolean =>
      before !== after || !!level.versions?.get(prefix)?.changed;
    const listsAll = area === 'size' || query !== '';
    const listed = listsAll ? nodes : nodes.filter(hasChanged);
    if (listed.length === 0) return undefined;
    return sizeTable(listed, {
      compared: this.data.compared,
      total: total(level.rows).after,
      sort: Place.current().get('sort'),
      limit: rowLimit,
      onSort: (sort) => {
        this.change({ sort });
      },
      onMore: () => {
        rowLimit *= 4;
        this.draw();
      },
      nameCell: (node) => this.nameCell(scene, node),
    });
  }

  private counts(level: Level): HTMLElement {
    const text = this.data.counts?.[level.id] ?? this.tallies.get(level) ?? tally(level).text;
    this.tallies.set(level, text);
    return h('p', { class: 'tally' }, h('strong', {}, `${level.title}: `), text);
  }

  private draw(): void {
    const { compared } = this.data;
    const scene = (this.scene = sceneOf(Place.current(), this.levels, compared));
    if (!scene) return;
    hideTooltip();
    redraw(
      this.body,
      this.choices(scene),
      compared && this.counts(scene.level),
      breadcrumbs(scene, compared, this.zoomTo),
      scene.root.found.rows === 0
        ? [emptyNote(`No name holds “${scene.query}”.`), this.matchesElsewhere(scene)]
        : [this.matchesElsewhere(scene), this.treemap(scene), this.table(scene)],
      manifestFold(this.data),
    );
  }
}

/** Reads and writes the URL's `by`, `area`, `zoom`, `skip`, `search` and `sort`. */
export function sizeView(data: SizeData): HTMLElement {
  return new SizeView(data).element;
}
