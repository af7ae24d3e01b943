// What the reader was doing outlasts a new result, a theme switch, another benchmark and a failure.

import assert from 'node:assert/strict';
import { bringToFront, button, eventually, expectTexts, focused, link } from './harness.js';
import { mainPathTest, open, pageTest, rows, tooltip } from './harness.js';
import { commit, hashOf, size } from './history.js';
import { expectPanels, expectRange, openApp } from './plots.js';
import { addRuns, serve } from './programs.js';

const NAMES = Array.from({ length: 30 }, (_, i) => `B${i}`);

function run(number) {
  const classes = Array.from({ length: 40 }, (_, i) => [`p.C${i}`, 100 + i * number, 0]);
  const metrics = [size('dex_size', 4000 + 780 * number)];
  const results = NAMES.map((benchmark, i) => ({ benchmark, metrics, ...(i < 2 && { classes }) }));
  return { commit: commit(number), results };
}

let measured = 3;
const server = await serve(await addRuns('continuity.db', [0, 1, 2].map(run)));

/** Waits until the page has drawn its view again. */
async function addResult(page) {
  await page.evaluate(() => (window.oldView = document.querySelector('main > :last-child')));
  await addRuns('continuity.db', [run(measured++)]);
  await bringToFront(page);
  await eventually(() => page.evaluate(() => window.oldView.isConnected), false);
}

const scrolled = (page) => page.evaluate(() => Math.round(scrollY));

mainPathTest('a new result keeps folds, scroll, the search and its caret', async (page) => {
  await open(page, 'overview', {}, server);
  await page.getByText('27 more changes').first().click();
  await page.getByLabel('Filter benchmarks').fill('B1');
  await page.keyboard.press('ArrowLeft');
  await page.evaluate(() => scrollTo(0, 300));
  await addResult(page);
  assert.equal(await scrolled(page), 300);
  await eventually(() => page.locator('article').count(), measured - 1);
  assert.equal(await page.locator('details[open]').count(), 1);
  await page.keyboard.type('2');
  assert.equal(await page.getByLabel('Filter benchmarks').inputValue(), 'B21');
});

mainPathTest(
  'a new result keeps a half-typed commit, and the rows that were shown',
  async (page) => {
    await open(page, 'compare', { commit: hashOf(2) }, server);
    await button(page, 'Show more (14 left)').click();
    await page.locator('.sidebar ul').evaluate((list) => list.scrollTo(0, 120));
    await page.getByRole('combobox', { name: 'Base' }).fill('ange 0');
    await addResult(page);
    await expectTexts(page.getByRole('option').first(), /Change 0$/);
    assert.equal(await page.getByRole('combobox', { name: 'Base' }).inputValue(), 'ange 0');
    assert.equal(await rows(page, 'Sizes').count(), 39);
    assert.equal(await page.locator('.sidebar ul').evaluate((list) => list.scrollTop), 120);
  },
);

pageTest('a new result keeps the point that the keyboard is on', async (page) => {
  await open(page, 'chart', {}, server);
  await page.locator('.plot canvas').waitFor();
  await page.locator('.plot').press('Home');
  await addResult(page);
  await eventually(async () => (await tooltip(page)).Index, '0');
  await page.keyboard.press('ArrowRight');
  await eventually(async () => (await tooltip(page)).Index, '1');
});

pageTest('another benchmark, and another tab, keep the search', async (page) => {
  await open(page, 'compare', { commit: hashOf(2) }, server);
  await page.getByLabel('Search names').fill('C17');
  await page.locator('.result').nth(1).click();
  await expectTexts(page.locator('.result[aria-current=true] > span'), ['B1']);
  await expectTexts(rows(page, 'Sizes'), /^p\.C17 [^,]*$/);
  await page.getByLabel('Search names').fill('C18');
  await link(page, 'Overview').click();
  await page.locator('a.benchmark').first().waitFor();
  await link(page, 'Compare').click();
  await expectTexts(rows(page, 'Sizes'), /^p\.C18 [^,]*$/);
});

pageTest(
  'a theme switch repaints the chart, and replaces nothing',
  async (page) => {
    const picture = () =>
      page
        .locator('canvas')
        .first()
        .evaluate((canvas) => canvas.toDataURL());
    await openApp(page, { marks: '' });
    await expectRange(page, [165, 239]);
    const [light, plot] = [await picture(), await page.locator('.plot').first().elementHandle()];
    await button(page, 'Switch between light and dark').click();
    await eventually(async () => (await picture()) === light, false);
    assert.ok(await plot.evaluate((element) => element.isConnected));
  },
  { ownWindow: {} },
);

pageTest(
  'a failed request keeps the controls, and is tried again',
  async (page) => {
    const values = /main\/\d+\/\d+\.json/;
    await page.route(values, (route) => route.abort());
    await openApp(page);
    await expectTexts(page.getByRole('alert'), /could not be loaded/);
    await button(page, 'CPU time').click();
    await eventually(() => button(page, 'CPU time').getAttribute('aria-pressed'), 'true');
    await page.unroute(values);
    await expectPanels(page, ['Runtime', 'CPU time', 'DEX size']);
    await expectTexts(page.getByRole('alert'), []);
    assert.equal(await focused(page), 'CPU time');

    await open(page, 'compare', { commit: hashOf(5) });
    await expectTexts(page.locator('h1'), ['Change 5']);
    await page.route(/results/, (route) => route.abort());
    await page.getByRole('combobox', { name: 'Commit' }).fill('Change 9');
    await page.keyboard.press('Enter');
    await expectTexts(page.getByRole('alert'), /could not be loaded/);
    assert.equal(await focused(page), 'Commit');
    await page.unroute(/results/);
    await expectTexts(page.locator('h1'), ['Change 9']);
  },
  { ownWindow: {}, failingRequests: true },
);
