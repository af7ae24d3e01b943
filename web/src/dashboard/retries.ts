// Says that a request has failed, and tries again at growing intervals.

import { textButton } from '../common/controls';
import { h } from '../common/dom';

const FIRST_MILLISECONDS = 1000;
const MOST_MILLISECONDS = 15_000;

export class Retries {
  private readonly cause = h('p');
  readonly banner = h(
    'div',
    { class: 'card failure banner', attributes: { role: 'alert', hidden: true } },
    h('h2', {}, 'The results could not be loaded'),
    this.cause,
  );
  private timer: number | undefined;
  private delay = FIRST_MILLISECONDS;
  private lastFailure = 0;

  constructor(private readonly again: () => void) {
    this.banner.append(
      location.protocol === 'file:'
        ? 'Browsers do not let a page read local files. Open this folder through a web server.'
        : h('p', {}, 'The page keeps trying. ', textButton('retry', 'Try now', again)),
    );
  }

  report(error: unknown): void {
    const cause = error instanceof Error ? error.message : String(error);
    // A screen reader would announce even the same text again.
    if (this.cause.textContent !== cause) this.cause.textContent = cause;
    this.banner.hidden = false;
    if (this.timer !== undefined || location.protocol === 'file:') return;
    const isNew = Date.now() - this.lastFailure > 2 * MOST_MILLISECONDS;
    this.delay = isNew ? FIRST_MILLISECONDS : Math.min(2 * this.delay, MOST_MILLISECONDS);
    this.lastFailure = Date.now();
    this.timer = setTimeout(() => {
      this.timer = undefined;
      this.again();
    }, this.delay);
  }

  clear(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    if (this.banner.contains(document.activeElement)) {
      document.querySelector<HTMLElement>('nav [aria-current]')?.focus({ preventScroll: true });
    }
    this.banner.hidden = true;
  }
}
