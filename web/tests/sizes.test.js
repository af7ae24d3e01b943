// The treemap and its table.

import assert from 'node:assert/strict';
import { button, eventually, expectTexts, open, pageTest, rows, tooltip } from './harness.js';
import { app, commit, EVENTS, hashOf } from './history.js';
import { addRuns, serve } from './programs.js';

const openSizes = (page, parameters = {}) =>
  open(page, 'compare', {
    commit: hashOf(EVENTS.shrunk),
    base: hashOf(EVENTS.slower),
    benchmark: 'App',
    ...parameters,
  });
const names = (page) => rows(page, 'Sizes').locator('td:first-child');
const tile = (page, name) => page.locator(`.tile[aria-label^="${name} "]`);

pageTest('the size difference names classes, packages and sections', async (page) => {
  await openSizes(page);
  await expectTexts(rows(page, 'Sizes'), [
    'com.example.ui.Wizard +12,000 added 0 12,000',
    'com.example.net.Client −6,000 −2.00% 300,000 294,000',
  ]);
  await button(page, 'Packages').click();
  await expectTexts(rows(page, 'Sizes'), [
    'com.example.ui +12,000 +3.43% 350,000 362,000',
    'com.example.net −6,000 −1.50% 400,500 394,500',
  ]);
  await button(page, 'Sections').click();
  await expectTexts(rows(page, 'Sizes'), ['Code +6,000 +1.00% 600,500 606,500']);
});

pageTest(
  'tiles are red for growth and green for shrinkage, with area by change or size',
  async (page) => {
    const look = (name) =>
      tile(page, name).evaluate((element) => {
        const [red, green] = getComputedStyle(element).backgroundColor.match(/[\d.]+/g);
        return { red: red > green, area: element.offsetWidth * element.offsetHeight };
      });
    await openSizes(page);
    const [wizard, client] = [await look('Wizard'), await look('Client')];
    assert.deepEqual(
      [wizard.red, client.red, Math.round(wizard.area / client.area)],
      [true, false, 2],
    );
    await tile(page, 'Client').hover();
    await eventually(() => tooltip(page), {
      title: 'com.example.net.Client',
      Before: '300,000 B',
      After: '294,000 B',
      Change: '−6,000 B (−2.00%)',
    });
    await button(page, 'Area by size').click();
    await tile(page, 'Parser').waitFor();
    assert.ok((await look('Client')).area > 10 * (await look('Wizard')).area);
  },
);

pageTest('tiles, package names and breadcrumbs zoom, and the URL keeps the place', async (page) => {
  const crumbs = page.locator('.breadcrumbs button');
  await openSizes(page, { area: 'size' });
  await tile(page, 'com.example').press('Enter');
  await expectTexts(crumbs, ['All', 'com', 'example']);
  await tile(page, 'Cache').click();
  await page.reload();
  await expectTexts(names(page), ['com.example.net.Client', 'com.example.net.Cache']);
  await page.goBack();
  await expectTexts(crumbs, ['All', 'com', 'example']);
  await crumbs.first().click();
  await button(page, 'Packages').click();
  await button(names(page), 'org.library').click();
  await expectTexts(page.locator('.tile > span'), ['Parser']);
});

pageTest('the search narrows both the treemap and the table', async (page) => {
  await openSizes(page, { area: 'size' });
  await page.getByLabel('Search names').fill('NET cache');
  await expectTexts(names(page), ['com.example.net.Cache']);
  await expectTexts(page.locator('.tile > span'), ['com.example.net', 'Cache']);
  await page.getByLabel('Search names').fill('zebra');
  await expectTexts(page.locator('.size-view .empty'), ['No name holds “zebra”.']);
});

pageTest('the table sorts by any column, and grows on request', async (page) => {
  const classes = Array.from({ length: 30 }, (_, i) => [`p.C${10 + i}`, 10 * (i + 1), 30 - i]);
  const history = await addRuns('classes.db', [
    { commit: commit(0), results: [{ ...app(0), classes }] },
  ]);
  await open(page, 'compare', {}, await serve(history));
  await expectTexts(rows(page, 'Sizes').first(), ['p.C39 301 5.9% 300 1']);
  await button(page, 'Shared').click();
  await expectTexts(names(page).first(), ['p.C10']);
  await button(page, 'Exclusive').click();
  await expectTexts(names(page).first(), ['p.C39']);
  await button(page, 'Name').click();
  await expectTexts(names(page).last(), ['p.C34']);
  await button(page, 'Show more (5 left)').click();
  await expectTexts(names(page).last(), ['p.C39']);
});
