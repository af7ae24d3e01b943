// The chart's range, and pointing at it with the mouse and the keyboard.

import assert from 'node:assert/strict';
import { button, eventually, expectTexts, mainPathTest, pageTest, tooltip } from './harness.js';
import { EVENTS, LAST, short } from './history.js';
import { columnAt, expectPanels, expectRange, expectTooltip, openApp } from './plots.js';

pageTest('the four range buttons extend by the width and retract by half', async (page) => {
  const press = async (name, range) => {
    await button(page, name).click();
    await expectRange(page, range);
  };
  await openApp(page);
  await expectRange(page, [165, LAST]);
  assert.ok(await button(page, 'Show more newer commits').isDisabled());
  await press('Show more older commits', [90, LAST]);
  await press('Show fewer newer commits', [90, 164]);
  await press('Show fewer older commits', [127, 164]);
  await press('Show more newer commits', [127, 202]);
  await press('All commits', [0, LAST]);
  assert.ok(await button(page, 'Show more older commits').isDisabled());
  await press('Latest commits', [165, LAST]);

  await openApp(page, { from: 5, to: 6 });
  await expectRange(page, [5, 6]);
  assert.ok(await button(page, 'Show fewer older commits').isDisabled());
  assert.ok(await button(page, 'Show fewer newer commits').isDisabled());
});

pageTest('a range in the URL is kept within the history', async (page) => {
  for (const [range, expected] of [
    [{ from: -10 }, [LAST - 9, LAST]],
    [{ from: -9999, to: 9999 }, [0, LAST]],
    [{ from: 50, to: 20 }, [20, 20]],
    [{ from: 'x', to: '' }, [LAST - 74, LAST]],
  ]) {
    await openApp(page, range);
    await expectRange(page, expected);
  }
});

mainPathTest('dragging zooms, and does not open a commit', async (page) => {
  await openApp(page, { from: 100, to: 119 });
  await page.mouse.move(...(await columnAt(page, 'DEX size', 4.5, 20)));
  await page.mouse.down();
  await page.mouse.move(...(await columnAt(page, 'DEX size', 12.5, 20)), { steps: 3 });
  await page.mouse.up();
  await expectRange(page, [105, 112]);
});

mainPathTest('a drag that leaves the plot zooms to where it ends', async (page) => {
  for (const [end, range] of [
    [async () => [(await columnAt(page, 'Runtime', 15.5, 20))[0], 5], [110, 115]],
    [() => [5, 5], [100, 109]],
  ]) {
    await openApp(page, { from: 100, to: 119 });
    await expectRange(page, [100, 119]);
    await page.mouse.move(...(await columnAt(page, 'Runtime', 9.5, 20)));
    await page.mouse.down();
    await page.mouse.move(...(await end()), { steps: 3 });
    await page.mouse.up();
    await expectRange(page, range);
  }
});

mainPathTest('a click that moves a little is still a click', async (page) => {
  for (const pixels of [1, 9]) {
    await openApp(page, { from: 10, to: 12 });
    const [x, y] = await columnAt(page, 'Runtime', 1, 3);
    await page.mouse.move(x, y);
    await page.mouse.down();
    await page.mouse.move(x + pixels, y + 1);
    await page.mouse.up();
    await expectTexts(page.locator('h1'), ['Change 11']);
  }
});

pageTest('the first chart reads only the latest pages', async (page) => {
  const pages = new Set();
  page.on('request', (request) => pages.add(/main\/(\d+)\//.exec(request.url())?.[1]));
  await openApp(page);
  await expectPanels(page, ['Runtime', 'DEX size']);
  assert.deepEqual([...pages].filter(Boolean).sort(), ['1', '2']);
});

mainPathTest('the tooltip describes the commit', async (page) => {
  const { shrunk } = EVENTS;
  await openApp(page, { from: shrunk - 1, to: shrunk + 1 });
  await expectTooltip(page, 'DEX size', 1, 3, {
    title: `Change ${shrunk}`,
    Benchmark: 'App',
    'DEX size': '1,006,500 bytes ▼ −0.59%',
    Step: '▼ −0.59%Accepted: Dropped the old protocol',
    Author: 'Author One',
    Hash: short(shrunk),
    Index: String(shrunk),
  });
  assert.match((await tooltip(page)).Date, /^Feb 25, 2026\D+00:00$/);
  await page.mouse.move(0, 0);
  await eventually(() => tooltip(page), {});
});

pageTest('a click opens the comparison, and with Ctrl the commit', async (page) => {
  await openApp(page, { from: 10, to: 12 });
  const middle = await columnAt(page, 'Runtime', 1, 3);
  await page.evaluate(() => (window.open = (url) => (window.opened = url)));
  await page.keyboard.down('Control');
  await page.mouse.click(...middle);
  await page.keyboard.up('Control');
  assert.equal(await page.evaluate(() => window.opened), 'https://example.invalid/commit/11');
  await page.mouse.click(...middle);
  await expectTexts(page.locator('h1'), ['Change 11']);
});

pageTest('the keyboard moves between points and lines, and opens one', async (page) => {
  const pointed = async () => {
    const { Index, Benchmark } = await tooltip(page);
    return [Index, Benchmark];
  };
  await openApp(page, { benchmark: 'Lib*', from: 10, to: 40 });
  await page.locator('.plot canvas').waitFor();
  await button(page, 'Runtime variance').focus();
  for (const [key, expected] of [
    ['Tab', ['40', 'LibDex']],
    ['ArrowLeft', ['39', 'LibDex']],
    ['Shift+ArrowLeft', ['29', 'LibDex']],
    ['ArrowDown', ['29', 'LibMerge']],
    ['Escape', [undefined, undefined]],
    ['ArrowRight', ['30', 'LibMerge']],
  ]) {
    await page.keyboard.press(key);
    await eventually(pointed, expected);
  }
  await page.keyboard.press('Enter');
  await expectTexts(page.locator('h1'), ['Change 30']);
  await expectTexts(page.locator('.result[aria-current=true] > span'), ['LibMerge']);
});

pageTest('a control keeps the focus when it changes the view', async (page) => {
  await openApp(page);
  await button(page, 'CPU time').press('Space');
  await expectPanels(page, ['Runtime', 'CPU time', 'DEX size']);
  await page.keyboard.press('Space');
  await expectPanels(page, ['Runtime', 'DEX size']);
});
