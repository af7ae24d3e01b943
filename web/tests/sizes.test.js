// The treemap and its table.

import assert from 'node:assert/strict';
import {
  button,
  eventually,
  expectTexts,
  mainPathTest,
  open,
  pageTest,
  rows,
  tooltip,
} from './harness.js';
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

mainPathTest('the size difference names classes, packages and sections', async (page) => {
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
  await tile(page, 'com.example').click({ position: { x: 20, y: 8 } });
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
  await button(page, 'Name').click();
  await expectTexts(names(page).last(), ['p.C10']);
  await button(page, 'Bytes').click();
  await expectTexts(names(page).first(), ['p.C39']);
  await button(page, 'Bytes').click();
  await expectTexts(names(page).first(), ['p.C10']);
});

pageTest('changes sort from the largest growth, or from the largest shrinkage', async (page) => {
  await openSizes(page);
  await button(page, 'Change').click();
  await expectTexts(page.locator('[aria-sort=descending]'), ['Change']);
  await expectTexts(names(page), /Wizard,.*Client$/);
  await button(page, 'Change').click();
  await expectTexts(names(page), /Client,.*Wizard$/);
  await expectTexts(page.locator('.map-legend'), /^Area is the DEX bytes that changed/);
});

mainPathTest(
  'a search looks beyond the zoom and the list, and clearing it goes back',
  async (page) => {
    const search = page.getByLabel('Search names');
    await openSizes(page, { zoom: 'com.example.ui.' });
    await search.fill('  1,234  +12  org.library.Parser#parse(java.lang.String, int)');
    await expectTexts(names(page), ['org.library.Parser']);
    await search.fill('stringdata');
    await expectTexts(names(page), ['StringData']);
    await search.fill('');
    await expectTexts(names(page), ['com.example.ui.Wizard']);

    await openSizes(page, { zoom: 'com.example.ui.', search: 'example' });
    await button(page, 'Show all matches').click();
    await eventually(() => names(page).count(), 4);
  },
);

pageTest('a row opens, and so does the tile of those that are too small to draw', async (page) => {
  const small = Array.from({ length: 300 }, (_, i) => [`p.q.Small${i}`, 1 + (i % 7), 0]);
  const classes = [['p.q.Large', 50_000, 0], ['r.Other', 90_000, 0], ...small];
  const runs = [{ commit: commit(0), results: [{ ...app(0), classes }] }];
  await open(page, 'compare', {}, await serve(await addRuns('small.db', runs)));
  await tile(page, '300 more').click();
  await expectTexts(page.locator('.breadcrumbs'), /^All\W*p\W*q without the 1 largest/);
  await expectTexts(names(page).first(), ['p.q.Small104']);
  await tile(page, 'Small0').waitFor();
  await button(page, 'All').click();
  await rows(page, 'Sizes').first().click();
  await expectTexts(page.locator('.breadcrumbs button'), ['All', 'r']);
});
