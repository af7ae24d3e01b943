// Form controls. Each takes its state and reports changes; only folds keep state of their own.

import { type Child, h } from './dom';
import { withScrollHints } from './scrolling';

export type Options<T extends string> = readonly (readonly [value: T, label: string])[];

/** A row of buttons of which one is pressed. */
export function segmented<T extends string>(
  label: string,
  options: Options<T>,
  selected: T,
  onSelect: (value: T) => void,
): HTMLElement {
  return h(
    'div',
    { class: 'segmented', attributes: { role: 'group', 'aria-label': label } },
    options.map(([value, text]) =>
      h(
        'button',
        {
          key: `${label}:${value}`,
          attributes: { 'aria-pressed': value === selected },
          onclick: () => {
            onSelect(value);
          },
        },
        text,
      ),
    ),
  );
}

export function toggle(
  key: string,
  content: Child,
  pressed: boolean,
  onToggle: () => void,
): HTMLElement {
  const attributes = { 'aria-pressed': pressed };
  return h('button', { class: 'chip', key, attributes, onclick: onToggle }, content);
}

/** Without `action` it is disabled, but keeps the focus, which a disabled button would drop. */
export function actionButton(
  label: string,
  content: Child,
  action: (() => void) | undefined,
  classes?: string,
): HTMLElement {
  const title = content === label ? undefined : label;
  const attributes = { 'aria-label': label, title, 'aria-disabled': action === undefined };
  return h(
    'button',
    { class: classes, key: label, attributes, onclick: () => action?.() },
    content,
  );
}

/** A button that looks like a link. */
export function textButton(key: string, text: string, onclick: () => void): HTMLElement {
  return h('button', { class: 'plain text-button', key, onclick }, text);
}

const openFolds = new Set<string>();

/** Content behind a summary. It stays open, by its key, for as long as the page does. */
export function fold(key: string, summary: Child, content: Child): HTMLElement {
  // The toggle event comes later, and could come after the next drawing.
  const onclick = (): void => {
    if (details.open) openFolds.delete(key);
    else openFolds.add(key);
  };
  const details = h(
    'details',
    { attributes: { open: openFolds.has(key) } },
    h('summary', { key: `fold:${key}`, onclick }, summary),
    content,
  );
  return details;
}

export function dropdown(
  label: string,
  options: Options<string>,
  selected: string,
  onSelect: (value: string) => void,
): HTMLElement {
  const select = h(
    'select',
    {
      key: label,
      attributes: { 'aria-label': label },
      onchange: () => {
        onSelect(select.value);
      },
    },
    options.map(([value, text]) =>
      h('option', { attributes: { value, selected: value === selected } }, text),
    ),
  );
  return h('label', { class: 'field' }, h('span', {}, label), select);
}

export function searchBox(
  label: string,
  value: string,
  onInput: (text: string) => void,
): HTMLInputElement {
  const input = h('input', {
    key: label,
    attributes: { type: 'search', value, placeholder: label, 'aria-label': label },
    oninput: () => {
      onInput(input.value);
    },
  });
  input.spellcheck = false;
  return input;
}

/** A test for names that hold every word of `query`, in any case. */
export function matcher(query: string): (name: string) => boolean {
  const words = query.toLowerCase().split(/\s+/).filter(Boolean);
  return (name) => {
    const lowered = name.toLowerCase();
    return words.every((word) => lowered.includes(word));
  };
}

/** A table that scrolls sideways on a narrow screen. */
export function table(label: string, headers: Child, rows: Child): HTMLElement {
  const frame = h(
    'div',
    { class: 'table-frame', key: `table:${label}` },
    h(
      'table',
      { attributes: { 'aria-label': label } },
      h('thead', {}, h('tr', {}, headers)),
      h('tbody', {}, rows),
    ),
  );
  return withScrollHints(frame);
}

/** The class of the cells that a narrow screen does without. */
export const DETAIL = 'detail';

export function numberHeader(text: Child, classes = ''): HTMLElement {
  return h('th', { class: `number ${classes}` }, text);
}

export function numberCell(content: Child, classes = ''): HTMLElement {
  return h('td', { class: `number ${classes}` }, content);
}

export function emptyNote(text: Child): HTMLElement {
  return h('p', { class: 'empty' }, text);
}
