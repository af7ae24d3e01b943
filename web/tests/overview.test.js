import assert from 'node:assert/strict';
import { button, eventually, expectTexts, link, mainPathTest, open } from './harness.js';
import { pageTest, region, sample } from './harness.js';
import { commit, EVENTS, failure, short, size, steady } from './history.js';
import { expectLegend, expectPanels, expectRange } from './plots.js';
import { addRuns, serve } from './programs.js';

const card = (page, name) =>
  page.locator('a.benchmark').filter({ has: page.getByText(name, { exact: true }) });

mainPathTest('the page opens on failures, regressions and their causes', async (page) => {
  await page.goto(sample.url);
  const [worse, better] = [region(page, 'Regressions'), region(page, 'Improvements')];
  await expectTexts(worse.locator('h3'), [
    `Change ${EVENTS.slower}`,
    `Change ${EVENTS.classAdded}`,
  ]);
  await expectTexts(worse.locator('.finding').last(), /^▲ \+1\.20% App · dexlab-d8: DEX size/);
  await expectTexts(
    worse.locator('.cause'),
    /^Phase Convert › Allocate registers \+(19|20)[.\d]* ms,Class com\.example\.ui\.Wizard \+11\.72 KiB$/,
  );
  await expectTexts(better.locator('h3'), [
    'Change 180',
    `Change ${EVENTS.faster}`,
    `Change ${EVENTS.shrunk}`,
  ]);
  await expectTexts(better.locator('.finding .badge'), ['accepted: Dropped the old protocol']);
  await expectTexts(
    region(page, 'Problems now').locator('.problem'),
    /^Broken · dexlab-d8 failed at 2 commits since \w+ Change 238 exit status 3$/,
  );
  await expectTexts(
    region(page, 'Recent problems').locator('.problem'),
    /wrote different.*,App .* failed at \w+ Change 205/,
  );
  await link(region(page, 'Problems now'), 'Broken · dexlab-d8').click();
  await expectTexts(page.locator('pre'), ['exit status 3 out of registers']);
});

mainPathTest('a regression leads to its chart and to its cause', async (page) => {
  await page.goto(sample.url);
  const slower = region(page, 'Regressions').locator('article').first();
  await link(slower, 'App · dexlab-d8').click();
  await expectPanels(page, ['Runtime']);
  await expectRange(page, [EVENTS.slower - 37, EVENTS.slower + 37]);
  await page.evaluate(() => history.back());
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

/**
 * Commit 10 doubles six times and grows one size a little. Seven later commits each add a few bytes.
 * Commits 14 and 15 are not measured, and F fails from 28 on.
 */
function eventfulRun(number) {
  const growth = (number >= 10 ? 2000 : 0) + (number >= 16 ? 30_000 : 0);
  const bytes = 1e6 + growth + 1500 * Math.max(0, Math.min(number, 25) - 18);
  const results = [...'ABCDEF'].map((benchmark) => ({
    benchmark,
    metrics: [
      steady(number < 10 ? 100 : 200, benchmark, number),
      ...(benchmark === 'A' ? [size('dex_size', bytes)] : []),
    ],
  }));
  if (number >= 28) results[5] = { benchmark: 'F', ...failure };
  return { commit: commit(number), results: number === 14 || number === 15 ? [] : results };
}
const runs = Array.from({ length: 30 }, (_, number) => eventfulRun(number));
const eventful = await serve(await addRuns('eventful.db', runs));

pageTest('the surest and largest regression comes first, however old', async (page) => {
  await open(page, 'overview', {}, eventful);
  const titles = region(page, 'Regressions').locator('h3:visible');
  await expectTexts(titles, /^Change 10,One of 3 commits(,Change \d+){3}$/);
  await page.getByText('4 more commits').click();
  await eventually(() => titles.count(), 9);
  await button(page, 'Newest first').click();
  await expectTexts(titles, /^Change 25,Change 24,.*,Change 10$/);
});

pageTest('times cannot push a size into the fold', async (page) => {
  await open(page, 'overview', {}, eventful);
  const findings = page.locator('article').first().locator('.finding:visible');
  await expectTexts(findings, /^(▲[^,]*Runtime[^,]*,){3}▲ \+0\.20% A: DEX size[^,]*$/);
  await page.getByText('3 more changes').click();
  await eventually(() => findings.count(), 7);
});

pageTest('a step across unmeasured commits lists its suspects', async (page) => {
  await open(page, 'overview', {}, eventful);
  await expectTexts(page.locator('.suspect'), [
    `${short(16)} Change 16 Author One`,
    `${short(15)} Change 15 Writer Two`,
    `${short(14)} Change 14 Author One`,
  ]);
});

pageTest('a benchmark whose last result failed does not look healthy', async (page) => {
  await open(page, 'overview', {}, eventful);
  await expectTexts(page.locator('a.benchmark.failure'), /^F failed .* from before it failed\.$/);
  await card(page, 'F').click();
  await expectTexts(page.locator('p.failure'), [
    `F: failed at ${short(29)} and the commit before it. exit status 3`,
  ]);
  await open(page, 'chart', { benchmark: 'F', from: 28 }, eventful);
  await expectTexts(page.locator('.panel .empty'), ['No values at these commits: failed.']);

  await page.goto(sample.url);
  await expectTexts(card(page, 'Broken · dexlab-d8'), /failed It has never passed/);
});
