// A box that chooses a commit from those that a search finds.

import { fill, h } from '../../common/dom';
import { withScrollHints } from '../../common/scrolling';
import type { Slot } from '../api';
import { badges, shortHash, titleOf } from '../commits';
import { searchCommits } from './commit_search';

const MOST_SUGGESTIONS = 50;

export function commitPicker(
  label: string,
  slots: readonly Slot[],
  chosen: Slot | undefined,
  onPick: (slot: Slot) => void,
): HTMLElement {
  const id = `${label}-choices`;
  const value = chosen ? `${shortHash(chosen.hash)}  ${chosen.title}` : '';
  // A list that scrolls would otherwise be a tab stop, and vanish as it gets the focus.
  const list = withScrollHints(
    h('ul', { attributes: { id, role: 'listbox', tabindex: -1, hidden: true } }),
  );
  let suggestions: Slot[] = [];
  let active = 0;

  const close = (): void => {
    list.hidden = true;
    input.ariaExpanded = 'false';
    input.value = value;
  };
  const pick = (slot: Slot | undefined): void => {
    if (!slot) return;
    close();
    onPick(slot);
  };
  const option = (slot: Slot, i: number): HTMLElement =>
    h(
      'li',
      {
        attributes: { id: `${id}-${i}`, role: 'option', 'aria-selected': i === active },
        onclick: () => {
          pick(slot);
        },
      },
      h('code', { class: 'muted' }, shortHash(slot.hash)),
      h('span', {}, titleOf(slot)),
      badges(slot),
    );
  const show = (index: number): void => {
    active = Math.max(0, Math.min(index, suggestions.length - 1));
    fill(
      list,
      suggestions.length > 0 ? suggestions.map(option) : h('li', {}, 'No commit matches.'),
    );
    list.hidden = false;
    input.ariaExpanded = 'true';
    input.setAttribute('aria-activedescendant', `${id}-${active}`);
    list.children[active]?.scrollIntoView({ block: 'nearest' });
  };
  const suggest = (): void => {
    const query = input.value === value ? '' : input.value;
    suggestions = searchCommits(slots, query).slice(0, MOST_SUGGESTIONS);
    show(0);
  };

  const input = h('input', {
    key: label,
    attributes: {
      type: 'search',
      role: 'combobox',
      value,
      placeholder: 'Hash, title or author',
      autocomplete: 'off',
      spellcheck: 'false',
      'aria-label': label,
      'aria-controls': id,
      'aria-expanded': false,
    },
    onclick: () => {
      if (!list.hidden) return;
      input.select();
      suggest();
    },
    oninput: suggest,
    onblur: () => {
      // Going to another window, perhaps to copy a hash, keeps what was typed.
      if (document.activeElement !== input) close();
    },
    onkeydown: (event) => {
      if (event.key === 'Escape') close();
      else if (event.key === 'Enter' && !list.hidden) pick(suggestions[active]);
      else if (event.key !== 'ArrowDown' && event.key !== 'ArrowUp') return;
      else if (list.hidden) suggest();
      else show(active + (event.key === 'ArrowDown' ? 1 : -1));
      event.preventDefault();
    },
  });
  // A press on the list would take the focus from the box, and so close it before the click.
  list.addEventListener('mousedown', (event) => {
    event.preventDefault();
  });
  return h('div', { class: 'field picker' }, h('span', {}, label), h('div', {}, input, list));
}
