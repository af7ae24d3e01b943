// A box that chooses a commit by any words of its hash, title, author, branch or version.

import { matcher } from '../../common/controls';
import { fill, h } from '../../common/dom';
import type { Slot } from '../api';
import { badges, shortHash, titleOf } from '../commits';

const MOST_SUGGESTIONS = 50;

function searchText({ hash, title, author, branch, version, kind }: Slot): string {
  return [hash, title, author, branch, version, kind].join(' ');
}

export function commitPicker(
  label: string,
  slots: readonly Slot[],
  chosen: Slot | undefined,
  onPick: (slot: Slot) => void,
): HTMLElement {
  const id = `${label}-choices`;
  const value = chosen ? `${shortHash(chosen.hash)}  ${chosen.title}` : '';
  const list = h('ul', { attributes: { id, role: 'listbox', hidden: true } });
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
    const matches = matcher(input.value === value ? '' : input.value);
    suggestions = slots
      .filter((slot) => matches(searchText(slot)))
      .slice(-MOST_SUGGESTIONS)
      .reverse();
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
    onblur: close,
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
