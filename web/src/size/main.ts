// The self-contained page that `size --html` and `diff --html` write.

import '../common/base.css';
import './size.css';
import { type Child, fill, h } from '../common/dom';
import { formatCount, formatDifference, formatGrowth, formatValue, toneOf } from '../common/format';
import { themeSwitch } from '../common/theme';
import { buildTree, isClass, type SizeData, sumBy } from './tree';
import { sizeView } from './view';

/** Written by src/server/size_page.cc. */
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

function summary(page: SizePage): Child {
  const { before, after } = buildTree(page.sections.length > 0 ? page.sections : page.classes, '');
  const total = (label: string, bytes: number): HTMLElement =>
    figure(label, formatValue(bytes, 'bytes'), `${formatCount(bytes)} bytes`);
  const classes = sumBy(
    page.classes.filter((row) => isClass(row.name)),
    (row) => row.name,
  );
  if (!page.compared)
    return [total('DEX size', after), figure('Classes', formatCount(classes.length), '')];

  const changed = classes.filter((node) => node.churn > 0);
  const added = changed.filter((node) => node.before === 0).length;
  const removed = changed.filter((node) => node.after === 0).length;
  const growth = after - before;
  return [
    figure(
      'Change',
      formatDifference(growth, 'bytes'),
      formatGrowth(before, after),
      toneOf(growth),
    ),
    total('Before', before),
    total('After', after),
    figure(
      'Classes changed',
      formatCount(changed.length),
      `${formatCount(added)} added, ${formatCount(removed)} removed`,
    ),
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
  fill(card, sizeView(page));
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
