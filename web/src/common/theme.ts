// Light or dark: the system's choice until the reader makes one.

import { h, svg } from './dom';

const STORAGE_KEY = 'dexlab-theme';
const PALETTE_SIZE = 10;

function storedTheme(): string | null {
  try {
    return localStorage.getItem(STORAGE_KEY);
  } catch {
    return null; // Storage is refused in sandboxed frames, where CI systems show artifacts.
  }
}

function storeTheme(theme: string): void {
  try {
    localStorage.setItem(STORAGE_KEY, theme);
  } catch {
    // The choice then lasts as long as the page.
  }
}

/** Sent to the window, for what is painted on a canvas. */
export const THEME_CHANGE = 'themechange';

/** Applies the theme and returns the button that switches it. */
export function themeSwitch(): HTMLElement {
  const root = document.documentElement;
  const systemIsDark = matchMedia('(prefers-color-scheme: dark)');
  const preferred = (): string => storedTheme() ?? (systemIsDark.matches ? 'dark' : 'light');
  const apply = (theme: string): void => {
    root.dataset.theme = theme;
    dispatchEvent(new Event(THEME_CHANGE));
  };
  root.dataset.theme = preferred();
  systemIsDark.addEventListener('change', () => {
    apply(preferred());
  });
  const label = 'Switch between light and dark';
  return h(
    'button',
    {
      class: 'icon-button',
      key: 'theme',
      attributes: { 'aria-label': label, title: label },
      onclick: () => {
        const theme = root.dataset.theme === 'dark' ? 'light' : 'dark';
        storeTheme(theme);
        apply(theme);
      },
    },
    svg(
      'svg',
      { viewBox: '0 0 16 16', width: 16, height: 16, 'aria-hidden': true },
      svg('circle', { cx: 8, cy: 8, r: 6.5, fill: 'none', stroke: 'currentColor' }),
      svg('path', { d: 'M8 1.5a6.5 6.5 0 0 1 0 13z', fill: 'currentColor' }),
    ),
  );
}

/** The name of the CSS variable that holds the colour of the nth line or group. */
export function paletteVariable(index: number): string {
  return `--series-${index % PALETTE_SIZE}`;
}

/** A CSS variable's value in the current theme, for drawing on a canvas. */
export function themeValue(variable: string): string {
  return getComputedStyle(document.documentElement).getPropertyValue(variable).trim();
}

/** A fill that is neutral for no change, and deepens to red for growth or green for shrinkage. */
export function changeFill(before: number, after: number): string {
  const share = Math.abs(after - before) / Math.max(before, after, Number.MIN_VALUE);
  // The root spreads out the small changes, which are the common ones, and the least has a tint.
  const strength = share === 0 ? 0 : Math.round(12 + 88 * Math.sqrt(share));
  const tint = after > before ? '--grown' : '--shrunk';
  return `color-mix(in srgb, var(${tint}) ${strength}%, var(--unchanged))`;
}
