// The lines above the treemap: where it is zoomed to, and how to read it.

import { textButton } from '../common/controls';
import { type Child, h } from '../common/dom';
import { formatCount, formatDifference, formatValue } from '../common/format';
import type { Scene } from './scene';
import { partLabel } from './tree';

export function breadcrumbs(
  { level: { naming }, root, skip }: Scene,
  compared: boolean,
  onZoom: (prefix: string) => void,
): HTMLElement {
  const crumb = (prefix: string, label: string): HTMLElement =>
    textButton(`zoom:${prefix}`, label, () => {
      onZoom(prefix);
    });
  const { found } = root;
  const isPartlyFound = found.before !== root.before || found.after !== root.after;
  const matched = compared
    ? formatDifference(found.after - found.before, 'bytes')
    : formatValue(found.after, 'bytes');
  const parts = root.prefix ? naming.split(root.prefix) : [];
  return h(
    'nav',
    { class: 'breadcrumbs', attributes: { 'aria-label': 'Zoom' } },
    crumb('', 'All'),
    parts.map((part, i) => {
      const above = parts.slice(0, i).join('');
      return crumb(above + part, partLabel(naming, above, part));
    }),
    skip > 0 && h('strong', {}, `without the ${formatCount(skip)} largest`),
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

export function legend({ level: { measure }, area }: Scene, compared: boolean): HTMLElement {
  const key = (variable: string, text: string): Child =>
    h('span', {}, h('i', { style: { background: `var(${variable})` } }), text);
  const areas = {
    change: `Area is the ${measure} that changed: growth plus shrinkage.`,
    size: compared ? `Area is the ${measure} of the larger version.` : `Area is the ${measure}.`,
  };
  return h(
    'p',
    { class: 'map-legend muted' },
    h('span', {}, areas[area]),
    compared && [
      key('--grown', 'Grew'),
      key('--shrunk', 'Shrank'),
      h('span', {}, 'The deeper the colour, the larger the change for its size.'),
    ],
  );
}
