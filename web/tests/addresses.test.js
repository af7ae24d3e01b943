// An address means the same after the history has grown.

import assert from 'node:assert/strict';
import { button, eventually, expectTexts, open, pageTest } from './harness.js';
import { app, commit, hashOf } from './history.js';
import { expectRange, openApp } from './plots.js';
import { addRuns, serve } from './programs.js';

const runsAt = (numbers, changes) =>
  numbers.map((number) => ({ commit: commit(number), results: [app(number)], ...changes }));
const parameters = (page) => Object.fromEntries(new URLSearchParams(page.url().split('?')[1]));

pageTest('a shared address keeps its commits and its machine', async (page) => {
  const server = await serve(await addRuns('shared.db', runsAt([10, 11, 12, 13, 14, 15])));
  await open(page, 'chart', {}, server);
  await button(page, 'Show fewer newer commits').click();
  const named = { machine: 'builder', benchmark: 'App', first: hashOf(10), last: hashOf(12) };
  await eventually(() => parameters(page), named);
  const chart = page.url();
  await open(page, 'compare', {}, server);
  await expectTexts(page.locator('h1'), ['Change 15']);
  const comparison = page.url();

  await addRuns('shared.db', [...runsAt([7, 8, 9, 16]), ...runsAt([17], { machine: 'laptop' })]);
  await page.goto('about:blank');
  await page.goto(chart);
  await expectRange(page, [3, 5]); // Commits 10 to 12, after the three older ones.
  await page.goto(comparison);
  await expectTexts(page.locator('h1'), ['Change 15']);
});

pageTest('an old address opens, and becomes one that names commits', async (page) => {
  await openApp(page, { from: 40, to: 59 });
  await expectRange(page, [40, 59]);
  const { first, last, from, to } = parameters(page);
  assert.deepEqual([first, last, from, to], [hashOf(40), hashOf(59), undefined, undefined]);

  const onBranch = runsAt([1], { line: 'branch', branch: 'fix' });
  const server = await serve(await addRuns('old.db', [...runsAt([0]), ...onBranch]));
  await open(page, 'compare', { commit: `${hashOf(1)}@2` }, server);
  await expectTexts(page.locator('.byline .badge'), ['fix']);
  assert.equal(parameters(page).commit, `${hashOf(1)}@branch:fix`);
});

pageTest('an old address that lists marks among the metrics keeps them', async (page) => {
  const pressed = page.locator('.chip-rows [aria-pressed=true]');
  await openApp(page, { show: ['wall_time', 'variance'] });
  await expectTexts(pressed, ['dexlab-d8', 'Runtime', 'Runtime variance']);
  await button(page, 'CPU time').click();
  await expectTexts(pressed, ['dexlab-d8', 'Runtime', 'CPU time', 'Runtime variance']);
});

pageTest('a commit that the address names and the history lacks is pointed out', async (page) => {
  await openApp(page, { first: 'gone' });
  await expectTexts(page.locator('p.failure'), /“gone” was not measured here/);
});
