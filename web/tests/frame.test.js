// What holds for every view.

import assert from 'node:assert/strict';
import { join } from 'node:path';
import { bringToFront, button, eventually, expectTexts, link, open } from './harness.js';
import { pageTest, region, sample, tooltip } from './harness.js';
import { app, commit, hashOf, LAST, MARKUP_NAME, MARKUP_TITLE } from './history.js';
import { expectLegend, expectPanels, expectRange, expectTooltip, openApp } from './plots.js';
import { addRuns, scratch, serve } from './programs.js';

pageTest(
  'without data the page says how to get some, and then follows the history',
  async (page) => {
    const server = await serve(join(scratch, "it's growing.db"));
    await page.clock.install();
    await open(page, 'chart', {}, server);
    await expectTexts(page.locator('.welcome'), /dexlab run.*dexlab sweep.*dexlab import/);
    const db = `--db '${scratch}/it'\\''s growing.db'`;
    for (const commands of await page.locator('pre').allInnerTexts())
      assert.ok(commands.endsWith(db), commands);

    await addRuns("it's growing.db", [{ commit: commit(0), results: [app(0)] }]);
    await page.clock.fastForward(15_000);
    await expectRange(page, [0, 0]);
    await addRuns("it's growing.db", [{ commit: commit(1), results: [app(1)] }]);
    await bringToFront(page);
    await expectRange(page, [0, 1]);
  },
  { ownWindow: {} },
);

pageTest('uncommitted work is shown at once, with or without a main line', async (page) => {
  const dirty = (time) => ({
    commit: commit(1),
    dirty: true,
    results: [app(1)],
    time: commit(1).time + time,
  });
  const server = await serve(await addRuns('dirty.db', [dirty(1), dirty(2)]));
  await open(page, 'chart', {}, server);
  await expectRange(page, [0, 1]);

  await addRuns('dirty.db', [{ commit: commit(1), results: [app(1)] }]);
  await bringToFront(page);
  await expectTexts(region(page, 'Runtime').locator('.aside-band.dirty'), ['', '']);
  await link(page, 'Overview').click();
  await link(page, 'Newest run').click();
  await expectTexts(page.locator('.byline .badge'), ['uncommitted changes']);
  await eventually(() => page.getByRole('combobox', { name: 'Base' }).inputValue(), /Change 1$/);
});

pageTest('the tabs return to where each view was left', async (page) => {
  await openApp(page, { benchmark: 'Parser' });
  await expectPanels(page, ['score']);
  await link(page, 'Overview').click();
  await region(page, 'Regressions').waitFor();
  await link(page, 'Compare').click();
  await page.getByRole('combobox', { name: 'Commit' }).waitFor();
  await link(page.getByRole('navigation', { name: 'Views' }), 'Chart').click();
  await expectPanels(page, ['score']);
});

pageTest('the menu chooses a machine', async (page) => {
  await openApp(page);
  await page.getByLabel('Machine').selectOption('laptop');
  await expectTexts(page.locator('.sidebar label'), ['Local']);
  await link(page, 'Overview').click();
  await expectTexts(page.locator('a.benchmark h3'), ['Local']);
  await open(page, 'overview', { machine: 'gone' });
  await expectTexts(page.locator('p.failure'), ['There is no machine “gone”. This is builder.']);
});

pageTest(
  'the theme follows the system until it is switched, and is remembered',
  async (page) => {
    const isDark = () =>
      page.evaluate(
        () => Number(/\d+/.exec(getComputedStyle(document.body).backgroundColor)[0]) < 128,
      );
    await openApp(page);
    await eventually(isDark, true);
    await page.emulateMedia({ colorScheme: 'light' });
    await eventually(isDark, false);
    await button(page, 'Switch between light and dark').click();
    await eventually(isDark, true);
    await page.reload();
    await expectPanels(page, ['Runtime', 'DEX size']);
    assert.ok(await isDark());
  },
  { ownWindow: { colorScheme: 'dark' } },
);

pageTest('titles, authors, names and addresses from the history stay text', async (page) => {
  const expectNoMarkup = async () => {
    assert.equal(await page.locator('img, b:not(.interval b), [href^=javascript]').count(), 0);
  };
  await page.goto(sample.url);
  await expectTexts(page.locator('h1'), [MARKUP_TITLE]);
  await expectNoMarkup();
  await openApp(page, { benchmark: MARKUP_NAME, from: LAST });
  await expectLegend(page, [MARKUP_NAME]);
  await expectTooltip(page, 'Runtime', 0, 1, { title: MARKUP_TITLE, Author: MARKUP_NAME });
  await expectNoMarkup();
  await open(page, 'compare', { commit: hashOf(LAST), benchmark: MARKUP_NAME });
  await page.locator('.tile').hover();
  await eventually(async () => (await tooltip(page)).title, MARKUP_NAME);
  await page.getByRole('combobox', { name: 'Base' }).click();
  await page.getByRole('option').filter({ hasText: MARKUP_TITLE }).waitFor();
  await expectNoMarkup();
});

pageTest(
  'a server that has gone is reported',
  async (page) => {
    const server = await serve(
      await addRuns('lost.db', [{ commit: commit(0), results: [app(0)] }]),
    );
    await open(page, 'overview', {}, server);
    await expectTexts(page.locator('.changes .empty'), /^None/);
    await server.stop();
    await link(page, 'Chart').click();
    await expectTexts(page.getByRole('alert'), /could not be loaded/);
  },
  { failingRequests: true },
);
