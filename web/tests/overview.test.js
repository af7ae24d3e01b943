import assert from 'node:assert/strict';
import { expectTexts, link, pageTest, region, sample } from './harness.js';
import { EVENTS } from './history.js';
import { expectLegend, expectPanels, expectRange } from './plots.js';

const card = (page, name) =>
  page.locator('a.benchmark').filter({ has: page.getByText(name, { exact: true }) });

pageTest('the page opens on failures, regressions and improvements', async (page) => {
  await page.goto(sample.url);
  const [worse, better] = [region(page, 'Regressions'), region(page, 'Improvements')];
  await expectTexts(worse.locator('h3'), [
    `Change ${EVENTS.classAdded}`,
    `Change ${EVENTS.slower}`,
  ]);
  await expectTexts(worse.locator('.finding').first(), /^▲ \+1\.20% App · dexlab-d8: DEX size/);
  await expectTexts(better.locator('h3'), [
    `Change ${EVENTS.shrunk}`,
    'Change 180',
    `Change ${EVENTS.faster}`,
  ]);
  await expectTexts(better.locator('.finding .badge'), ['accepted: Dropped the old protocol']);
  await expectTexts(page.locator('.problem'), ['Broken · dexlab-d8 failed exit status 3']);
  await link(page, 'Broken · dexlab-d8').click();
  await expectTexts(page.locator('pre'), ['exit status 3 out of registers']);
});

pageTest('a regression leads to its chart and to its cause', async (page) => {
  await page.goto(sample.url);
  const slower = region(page, 'Regressions').locator('article').nth(1);
  await link(slower, 'App · dexlab-d8').click();
  await expectPanels(page, ['Runtime']);
  await expectRange(page, [EVENTS.slower - 37, EVENTS.slower + 37]);
  await page.goBack();
  await link(slower, 'Why').click();
  await expectTexts(page.locator('[aria-label=Phases] td').first(), [
    'Convert › Allocate registers',
  ]);
});

pageTest(
  'each benchmark has sparklines, can be found by name, and opens its chart',
  async (page) => {
    await page.goto(sample.url);
    const app = card(page, 'App · dexlab-d8');
    await expectTexts(app.locator('.trend'), /^Runtime 1\d\d(\.\d)? ms,DEX size 982\.9 KiB$/);
    const line = await app.locator('.sparkline path').first().getAttribute('d');
    assert.equal(line.split('L').length, 50 - EVENTS.skipped.length - 1);

    await page.getByLabel('Filter benchmarks').fill('lib');
    await page.reload();
    await expectTexts(page.locator('a.benchmark h3'), [
      'LibDex · dexlab-d8',
      'LibMerge · dexlab-d8',
    ]);
    await card(page, 'LibMerge · dexlab-d8').click();
    await expectLegend(page, ['LibMerge']);
  },
);
