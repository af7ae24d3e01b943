// The self-contained page that `size --html` and `diff --html` write.

import '../common/base.css';
import './size.css';
import { type Child, h } from '../common/dom';
import { formatCount, formatDifference, formatGrowth, formatValue, toneOf } from '../common/format';
import { redraw } from '../common/redraw';
import { themeSwitch } from '../common/theme';
import { codeName, levelsOf, partsAt, type SizeData, tally } from './levels';
import { isLabel } from './naming';
import { type SizeRow, total } from './tree';
import { sizeView } from './view';

/** Written by src/lab/server/size_page.cc. */
interface SizePage extends SizeData {
  name: string;
  old_name: string;
}

function figure(label: string, value: string, detail: string, tone = ''): HTMLElement {
  return h(
    'div',
    { class: 'figure' },
    h('span', { class: 'muted' }, label),
    h('strong', { class: tone }, value),
    h('span', { class: 'muted' }, detail),
  );
}

function bytesFigure(label: string, rows: readonly SizeRow[], compared: boolean): Child {
  if (rows.length === 0) return undefined;
  const { before, after } = total(rows);
  if (!compared) return figure(label, formatValue(after, 'bytes'), `${formatCount(after)} bytes`);
  const growth = after - before;
  return figure(
    label,
    `${formatDifference(growth, 'bytes')} (${formatGrowth(before, after)})`,
    `${formatCount(before)} → ${formatCount(after)} bytes`,
    toneOf(growth),
  );
}

function classFigure(page: SizePage): Child {
  const level = levelsOf(page).find(({ id }) => id === 'class');
  if (!level) return undefined;
  if (page.compared) {
    const { changed, text } = tally(level);
    return figure('Classes changed', formatCount(changed), text);
  }
  const names = new Set(level.rows.map(({ name }) => name).filter((name) => !isLabel(name)));
  return figure('Classes', formatCount(names.size), '');
}

function summary(page: SizePage): Child {
  const { compared, classes, sections } = page;
  return [
    bytesFigure('App size', partsAt(page, 'entry'), compared),
    bytesFigure(`${codeName(page)} size`, sections.length > 0 ? sections : classes, compared),
    classFigure(page),
  ];
}

/** Without their folders, unless only those tell them apart. */
function shortNames(paths: string[]): string[] {
  const names = paths.map((path) => path.replace(/^.*\/(?=.)/, ''));
  return new Set(names).size === names.length ? names : paths;
}

const page = JSON.parse(document.getElementById('data')?.textContent ?? '') as SizePage;
document.title = shortNames(page.compared ? [page.old_name, page.name] : [page.name]).join(' → ');

const card = h('section', { class: 'card' });
const draw = (): void => {
  redraw(card, sizeView(page));
};
addEventListener('hashchange', draw);
draw();
document.body.append(
  h(
    'main',
    { class: 'size-page' },
    h('header', {}, h('h1', {}, document.title), themeSwitch()),
    h('div', { class: 'figures' }, summary(page)),
    card,
  ),
);
