// A narrow screen, and fingers.

import assert from 'node:assert/strict';
import { eventually, expectTexts, open, pageTest, tooltip } from './harness.js';
import { EVENTS, hashOf, LAST } from './history.js';
import { columnAt, expectRange, openApp } from './plots.js';

const phone = {
  ownWindow: { viewport: { width: 360, height: 900 }, hasTouch: true, isMobile: true },
};

async function swipe(page, [fromX, y], [toX]) {
  const session = await page.context().newCDPSession(page);
  const touch = (type, ...xs) =>
    session.send('Input.dispatchTouchEvent', { type, touchPoints: xs.map((x) => ({ x, y })) });
  await touch('touchStart', fromX);
  await touch('touchMove', (fromX + toX) / 2);
  await touch('touchMove', toX);
  await touch('touchEnd');
}

pageTest(
  'every view fits a phone, and a list shows that it scrolls',
  async (page) => {
    for (const [view, last] of [
      ['overview', '.cause strong'],
      ['compare', '.tile'],
      ['chart', 'canvas'],
    ]) {
      await open(page, view, { benchmark: 'App', commit: hashOf(EVENTS.classAdded) });
      await page.locator(last).first().waitFor();
      assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), 360, view);
    }
    const list = page.locator('.sidebar ul');
    const marks = () =>
      list.evaluate((element) =>
        ['::before', '::after'].map((side) => getComputedStyle(element, side).content !== 'none'),
      );
    await eventually(marks, [false, true]);
    await list.evaluate((element) => element.scrollTo(0, 9999));
    await eventually(marks, [true, false]);

    await open(page, 'compare', { commit: hashOf(LAST), benchmark: 'Parser' });
    await page.locator('.result').first().waitFor();
    await eventually(marks, [true, false]);
  },
  phone,
);

pageTest(
  'a drag zooms, a tap shows the tooltip, and a second tap opens',
  async (page) => {
    const at = (column, count) => columnAt(page, 'Runtime', column, count);
    await openApp(page, { from: 100, to: 119 });
    await swipe(page, await at(4.5, 20), await at(12.5, 20));
    await expectRange(page, [105, 112]);
    for (const column of [1, 5]) {
      await page.touchscreen.tap(...(await at(column, 8)));
      await eventually(async () => (await tooltip(page)).title, `Change ${105 + column}`);
    }
    await page.touchscreen.tap(...(await at(5, 8)));
    await expectTexts(page.locator('h1'), ['Change 110']);

    await open(page, 'compare', { commit: hashOf(EVENTS.shrunk), benchmark: 'App' });
    const tile = page.locator('.tile[aria-label^="Client "]');
    await tile.scrollIntoViewIfNeeded();
    await tile.tap();
    await eventually(async () => (await tooltip(page)).title, 'com.example.net.Client');
    await expectTexts(page.locator('.breadcrumbs button'), ['All']);
    await tile.tap();
    await expectTexts(page.locator('.breadcrumbs button'), ['All', 'com', 'example', 'net']);
  },
  phone,
);
