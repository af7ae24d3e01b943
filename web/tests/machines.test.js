// Times belong to a machine, and sizes to a commit.

import assert from 'node:assert/strict';
import { button, eventually, expectTexts, open, pageTest, region, rows } from './harness.js';
import { commit, hashOf, short, size, steady } from './history.js';
import { expectLabels, expectTooltip } from './plots.js';
import { addRuns, dexlab, serve } from './programs.js';

const GROWN = 3;
const DISPUTED = 4;

function run(number, machine, stray = 0) {
  const classes = [
    ['a.Main', 10_000, 0],
    ...(number >= GROWN ? [['a.Added', 1000, 0]] : []),
    ...(stray > 0 ? [['a.Stray', stray, 0]] : []),
  ];
  const bytes = classes.reduce((sum, [, own]) => sum + own, 0);
  const metrics = [steady(machine === 'odd' ? 100 : 300, number), size('dex_size', bytes)];
  return { commit: commit(number), machine, results: [{ benchmark: 'App', classes, metrics }] };
}

const history = await addRuns('machines.db', [
  ...[0, 1, 2, 3, 4, 5].map((number) => run(number, number % 2 ? 'odd' : 'even')),
  run(DISPUTED, 'odd', 500),
]);
const server = await serve(history);

pageTest('a size has one line over all machines, and a time only its own', async (page) => {
  for (const machine of ['even', 'odd']) {
    await open(page, 'chart', { machine }, server);
    await expectTooltip(page, 'DEX size', GROWN, 6, { 'DEX size': '11,000 bytes ▲ +10.0%' });
    await expectLabels(page, 'DEX size', ['▲ +10.0%']);
    await open(page, 'overview', { machine }, server);
    await expectTexts(page.locator('.changes h3'), [`Change ${GROWN}`]);
    await expectTexts(page.locator('.cause'), ['Class a.Added +1,000 B']);
    await expectTexts(page.locator('.suspect'), []);
  }
  await open(page, 'chart', { machine: 'odd' }, server);
  await expectTooltip(page, 'Runtime', 2, 6, { Runtime: 'not measured' });
});

pageTest('sizes are compared with the parent on any machine, as explain does', async (page) => {
  const [explained] = JSON.parse(
    dexlab('explain', hashOf(GROWN), '--db', history, '--json'),
  ).benchmarks;
  assert.equal(explained.baseline, hashOf(GROWN - 1));
  await open(page, 'compare', { machine: 'odd', commit: hashOf(GROWN) }, server);
  await eventually(() => page.getByRole('combobox', { name: 'Base' }).inputValue(), /Change 2$/);
  await expectTexts(rows(page, 'Metrics'), /^Runtime .* no base .*,DEX size .* ▲ \+10\.0%/);
  await button(page, `Compare the times with ${short(1)}`).click();
  await expectTexts(rows(page, 'Metrics').first(), /% to /);
});

pageTest('runs that disagree on a size are named, and the smallest stands', async (page) => {
  const sides = '11,000 B in run 5 on even and 11,500 B in run 7 on odd';
  assert.ok(dexlab('detect', '--db', history).replace(/\s+/g, ' ').includes(sides));
  const sentence = [`The runs of ${short(DISPUTED)} disagree on App: DEX size, with ${sides}.`];
  const conflicts = region(page, 'Conflicts').locator('.conflict');
  await open(page, 'overview', { machine: 'odd' }, server);
  await expectTexts(conflicts, sentence);
  await open(page, 'chart', { machine: 'odd' }, server);
  await expectTooltip(page, 'DEX size', DISPUTED, 6, {
    'DEX size': '11,000 bytes',
    Conflict: sides,
  });
  await open(page, 'compare', { machine: 'odd', commit: hashOf(DISPUTED + 1) }, server);
  await expectTexts(conflicts, sentence);
  await expectTexts(rows(page, 'Metrics').last(), /0 B 0% exact/);
  await expectTexts(page.locator('.tally'), ['Classes: none changed']);
});
