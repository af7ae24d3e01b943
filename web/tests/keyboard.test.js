// The focus is never dropped, and a treemap is one tab stop.

import assert from 'node:assert/strict';
import { button, eventually, expectTexts, focused, mainPathTest, open } from './harness.js';
import { pageTest, region, rows, tooltip } from './harness.js';
import { EVENTS, hashOf, LAST } from './history.js';
import { expectPanels, openApp } from './plots.js';

const isInMain = (page) => page.evaluate(() => document.activeElement.closest('main') !== null);
const openSizes = (page) =>
  open(page, 'compare', { commit: hashOf(EVENTS.shrunk), benchmark: 'App', area: 'size' });

mainPathTest('a treemap is one tab stop, in which the arrow keys move', async (page) => {
  const crumbs = page.locator('.breadcrumbs button');
  await openSizes(page);
  await page.locator('.tile').first().waitFor();
  await crumbs.focus();
  for (const [key, title] of [
    ['Tab', 'com.example'],
    ['ArrowRight', 'org.library'],
    ['ArrowLeft', 'com.example'],
    ['ArrowDown', 'com.example.net'],
    ['ArrowRight', 'com.example.ui'],
  ]) {
    await page.keyboard.press(key);
    await eventually(async () => (await tooltip(page)).title, title);
  }
  await page.keyboard.press('Enter');
  await expectTexts(crumbs, ['All', 'com', 'example', 'ui']);
  await page.locator('.tile').first().waitFor();
  await page.keyboard.press('Backspace');
  await expectTexts(crumbs, ['All', 'com', 'example']);
  await page.keyboard.press('Tab');
  assert.equal(await focused(page), 'Name');
});

pageTest('a control that is used up, or goes away, does not drop the focus', async (page) => {
  await openApp(page);
  await button(page, 'All commits').press('Enter');
  await expectTexts(page.locator('output'), [`${LAST + 1} of ${LAST + 1}`]);
  assert.equal(await focused(page), 'All commits');

  await openApp(page, { show: ['dex_size', 'section.Code'] });
  await button(page, 'Code').press('Enter');
  await expectPanels(page, ['DEX size']);
  assert.equal(await focused(page), 'Sections…');

  await page.locator('.plot canvas').waitFor();
  await page.locator('.plot').press('Enter');
  await page.locator('h1').waitFor();
  assert.ok(await isInMain(page));

  await openSizes(page);
  await rows(page, 'Sizes').getByRole('button').first().press('Enter');
  assert.match(await focused(page), /^Treemap/);

  await open(page, 'overview');
  await region(page, 'Regressions').getByText('Why').first().press('Enter');
  await page.locator('.flame').waitFor();
  assert.ok(await isInMain(page));
});
