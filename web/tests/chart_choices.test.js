// The chart's controls for what is drawn.

import assert from 'node:assert/strict';
import {
  button,
  eventually,
  expectTexts,
  mainPathTest,
  open,
  pageTest,
  region,
} from './harness.js';
import { AWKWARD_NAMES, EVENTS, commit, hashOf, LAST, size } from './history.js';
import { columnAt, expectLabels, expectLegend, expectPanels, expectRange } from './plots.js';
import { expectTooltip, inkBetween, openApp } from './plots.js';
import { addRuns, serve } from './programs.js';

const checkbox = (page, name) => page.getByRole('checkbox', { name, exact: true });
const sum = (counts) => counts.reduce((a, b) => a + b);

mainPathTest(
  'checkboxes choose benchmarks, and a parent chooses its sub-benchmarks',
  async (page) => {
    await openApp(page);
    await checkbox(page, 'Lib').click();
    await expectLegend(page, ['App', 'LibDex', 'LibMerge']);
    await checkbox(page, 'LibDex').click();
    await expectLegend(page, ['App', 'LibMerge']);
    assert.ok(await checkbox(page, 'Lib').evaluate((box) => box.indeterminate));
    await expectTexts(page.locator('.sidebar .chosen label'), ['App', 'LibMerge']);

    await button(page, 'Only Parser').click();
    await expectPanels(page, ['score']);
    await expectTexts(page.locator('.panel > header > .muted'), /ops\/s · higher is better/);
    await checkbox(page, 'Parser').click();
    await expectTexts(page.locator('.empty'), ['Choose a benchmark to chart.']);
  },
);

pageTest('the filter narrows the list of benchmarks', async (page) => {
  await openApp(page);
  await page.getByLabel('Filter benchmarks').fill('MERGE');
  await expectTexts(page.locator('.sidebar label'), ['Lib', 'LibMerge']);
});

pageTest(
  'a star in the URL matches benchmarks, and any other character is itself',
  async (page) => {
    await openApp(page, { benchmark: ['Lib*', 'App*$', 'P.rser'] });
    await expectLegend(page, ['LibDex', 'LibMerge', 'AppNoJ$']);
  },
);

pageTest('awkward names survive the URL', async (page) => {
  await openApp(page, { benchmark: '' });
  for (const [i, name] of AWKWARD_NAMES.entries()) {
    await checkbox(page, name).click();
    await expectLegend(page, AWKWARD_NAMES.slice(0, i + 1));
  }
  await page.reload();
  await expectLegend(page, AWKWARD_NAMES);
});

pageTest('Left and Right change the benchmark only while one is chosen', async (page) => {
  await openApp(page, { benchmark: 'LibDex' });
  await expectLegend(page, ['LibDex']);
  await page.keyboard.press('ArrowRight');
  await expectLegend(page, ['LibMerge']);
  await page.keyboard.press('ArrowLeft');
  await expectLegend(page, ['LibDex']);
  await checkbox(page, 'App').click();
  await expectLegend(page, ['LibDex', 'App']);
  const address = page.url();
  await page.keyboard.press('ArrowRight');
  assert.equal(await page.evaluate(() => location.href), address);
});

pageTest('toolchains are drawn side by side and can be switched off', async (page) => {
  await open(page, 'chart', { benchmark: 'App' });
  await expectLegend(page, ['App · d8', 'App · dexlab-d8']);
  await button(page, 'dexlab-d8').click();
  await expectLegend(page, ['App']);
  await expectPanels(page, ['Runtime']);
});

pageTest('each metric has a toggle, and a panel in its own unit', async (page) => {
  await openApp(page);
  await expectPanels(page, ['Runtime', 'DEX size']);
  await button(page, 'Runtime').click();
  await expectPanels(page, ['DEX size']);
  await button(page, 'DEX size').click();
  await expectTexts(page.locator('.empty'), ['Choose a metric to chart.']);
  await button(page, 'Sections…').click();
  await button(page, 'Code').waitFor();
  for (const [chip, panel, value] of [
    ['Warm-up', 'Warm-up', '300 ms'],
    ['CPU time', 'CPU time'],
    ['Peak memory', 'Peak memory'],
    ['Instruction size', 'Instruction size', '200,000 code units'],
    ['Composable size', 'Composable size', '30,000 code units'],
    ['OAT size', 'OAT size', '3,000,000 bytes'],
    ['Resource size', 'Resource size', '500,000 bytes'],
    ['StringData', 'StringData section', '400,000 bytes'],
  ]) {
    await button(page, chip).click();
    await expectPanels(page, [panel]);
    if (value) await expectTooltip(page, panel, 0, 75, { [panel]: value });
    await button(page, chip).click();
    await expectPanels(page, []);
  }
});

pageTest('the statistics sort samples as numbers', async (page) => {
  await openApp(page, { benchmark: 'LibDex' });
  await expectTooltip(page, 'Runtime', 0, 75, { Runtime: '9 ms', Samples: '5, from 9 ms to 1 s' });
  const values = { P50: '30 ms', P90: '640 ms', P95: '820 ms', Max: '1 s', Min: '9 ms' };
  for (const [statistic, value] of Object.entries(values)) {
    await button(page, statistic).click();
    await expectTooltip(page, 'Runtime', 0, 75, { Runtime: value });
  }
});

pageTest('the scale of change puts benchmarks of any size at one height', async (page) => {
  const heightOfFirstPoint = async (key) => {
    await page.locator('.plot').press('Home');
    await page.locator('.plot').press(key);
    return page
      .locator('.cursor-ring')
      .evaluate((ring) => Math.round(parseFloat(ring.style.translate.split(' ')[1])));
  };
  const areLevel = async () =>
    (await heightOfFirstPoint('ArrowDown')) === (await heightOfFirstPoint('ArrowUp'));
  await openApp(page, { benchmark: 'Lib*' });
  await eventually(areLevel, false);
  await button(page, '% change').click();
  await eventually(areLevel, true);
});

pageTest('runtime variance draws every sample', async (page) => {
  const ink = async () => sum(await inkBetween(page, 'Runtime', 'blue', 0, 9, 10));
  await openApp(page, { benchmark: 'LibDex', from: 0, to: 9 });
  await eventually(async () => (await ink()) > 0, true);
  const plain = await ink();
  await button(page, 'Runtime variance').click();
  await eventually(async () => (await ink()) > plain, true);
});

pageTest('nondeterminism is marked in red, and the line keeps the first size', async (page) => {
  const { sizeVaries } = EVENTS;
  const hasRed = async (from, to) =>
    sum(await inkBetween(page, 'DEX size', 'red', from, to, 5)) > 0;
  await openApp(page, { from: sizeVaries - 1, to: sizeVaries + 3, statistic: 'max' });
  await expectTooltip(page, 'DEX size', 1, 5, {
    'DEX size': '1,012,500 bytes',
    Output: 'nondeterministic',
  });
  assert.deepEqual([await hasRed(0, 2), await hasRed(2, 4)], [true, false]);
  await button(page, 'Nondeterminism').click();
  await eventually(() => hasRed(0, 2), false);
});

pageTest('changes of size from 0.1% are labelled, in red and green', async (page) => {
  await openApp(page, { show: ['wall_time', 'dex_size'] });
  await expectLabels(page, 'DEX size', ['▲ +1.20%', '▼ −0.59%']);
  await expectTexts(page.locator('.plot-label.worse'), ['▲ +1.20%']);
  await expectTexts(page.locator('.plot-label.better'), ['▼ −0.59%']);
  await expectLabels(page, 'Runtime', []);
});

pageTest('detected steps are marked, by what is better for the metric', async (page) => {
  await openApp(page, { benchmark: ['App', 'Parser'], from: 100 });
  await expectTexts(region(page, 'Runtime').locator('.step.better'), /^▼ −1[45]\.\d%$/);
  await expectTexts(region(page, 'Runtime').locator('.step.worse'), /^▲ \+(19|20)\.\d%$/);
  await expectTexts(region(page, 'score').locator('.step.better'), /^▲ \+(29|30)\.\d%$/);
  await button(page, 'Detected steps').click();
  await expectTexts(page.locator('.step'), []);
});

pageTest('a gap is bridged with dashes, and a failure says why', async (page) => {
  const blanks = async (from, to) =>
    (await inkBetween(page, 'Runtime', 'blue', from, to, 20)).filter((count) => count === 0).length;
  await openApp(page, { from: EVENTS.skipped[0] - 2, to: EVENTS.skipped[0] + 17 });
  await expectTooltip(page, 'Runtime', 3, 20, { Runtime: 'not measured' });
  const pixels = (await inkBetween(page, 'Runtime', 'blue', 1, 5, 20)).length;
  const inGap = await blanks(1, 5);
  assert.ok(inGap > pixels / 5 && inGap < (pixels * 4) / 5, `${inGap} of ${pixels} are blank`);
  assert.equal(await blanks(5, 9), 0);
  await expectTooltip(page, 'Runtime', 17, 20, { Runtime: 'failed', Reason: 'exit status 3' });
  assert.ok(sum(await inkBetween(page, 'Runtime', 'red', 16, 18, 20)) > 0);
});

pageTest('a try run follows its parent, and is no baseline', async (page) => {
  const { tryParent } = EVENTS;
  await openApp(page, { from: tryParent, to: tryParent + 1 });
  await expectTooltip(page, 'Runtime', 1, 2, { title: `Change ${tryParent + 1}` });
  await button(page, 'Try runs').click();
  await expectTooltip(page, 'Runtime', 1, 3, { title: 'Try it' });
  await expectTexts(region(page, 'Runtime').locator('.aside-band.try'), ['AO']);
  await expectTexts(region(page, 'DEX size').locator('.plot-label.muted'), ['0%']);

  await page.mouse.click(...(await columnAt(page, 'Runtime', 2, 3)));
  const base = () => page.getByRole('combobox', { name: 'Base' }).inputValue();
  await eventually(base, new RegExp(`Change ${tryParent}$`));
});

pageTest(
  'the branch menu shows a branch where it left the main line, or the releases',
  async (page) => {
    await openApp(page);
    await page.getByLabel('Branch').selectOption('feature');
    await expectRange(page, [EVENTS.branchStart - 64, EVENTS.branchStart + 10]);
    await expectTooltip(page, 'Runtime', 65, 77, { title: 'Branch 1' });
    await expectTooltip(page, 'Runtime', 66, 77, { title: 'Branch 2' });
    await button(page, 'All commits').click();
    await expectRange(page, [0, LAST]);
    await page.getByLabel('Branch').selectOption('Releases');
    await expectTooltip(page, 'Runtime', 1, 5, { Hash: hashOf(50).slice(0, 10), Index: '1' });
    await page.getByLabel('Branch').selectOption('Main');
    await expectRange(page, [LAST - 74, LAST]);
  },
);

pageTest('the URL holds the whole view, and Back undoes a change', async (page) => {
  const pressed = page.locator('[aria-pressed=true]');
  await openApp(page, { show: 'wall_time' });
  for (const name of ['P90', '% change', 'Try runs', 'CPU time']) {
    await button(page, name).click();
    await eventually(() => button(page, name).getAttribute('aria-pressed'), 'true');
  }
  await button(page, 'Show more older commits').click();
  await expectRange(page, [LAST - 149, LAST]);
  await page.reload();
  await expectTexts(pressed, ['Try runs', 'P90', '% change', 'dexlab-d8', 'Runtime', 'CPU time']);
  await expectRange(page, [LAST - 149, LAST]);
  await page.goBack();
  await expectRange(page, [LAST - 74, LAST]);
});

pageTest('a ticked benchmark is drawn, whatever toolchain and metrics are pinned', async (page) => {
  await openApp(page, { toolchain: 'd8', show: 'wall_time' });
  await checkbox(page, 'Parser').click();
  await expectPanels(page, ['Runtime', 'score']);

  await openApp(page, { benchmark: ['App', 'LibDex'], toolchain: 'd8' });
  await expectTexts(page.locator('.caution'), /^LibDex is not drawn, .* only with dexlab-d8/);
  await button(page, 'Draw it').click();
  await expectLegend(page, ['App · d8', 'App · dexlab-d8', 'LibDex · dexlab-d8']);
});

pageTest('after a mark is toggled, the panels still follow the benchmarks', async (page) => {
  await openApp(page, { benchmark: 'LibDex' });
  await button(page, 'Runtime variance').click();
  await eventually(() => button(page, 'Runtime variance').getAttribute('aria-pressed'), 'true');
  await checkbox(page, 'App').click();
  await expectPanels(page, ['Runtime', 'DEX size']);
  await button(page, 'Only Parser').click();
  await expectPanels(page, ['score']);
});

pageTest('the first visible commit keeps its label, also at the start of a page', async (page) => {
  await openApp(page, { from: EVENTS.classAdded, to: EVENTS.classAdded + 3 });
  await expectLabels(page, 'DEX size', ['▲ +1.20%']);
  await openApp(page, { from: EVENTS.slower, to: EVENTS.slower + 3 });
  await expectLabels(page, 'Runtime', /^▲ \+(19|20)\.\d%$/);
});

pageTest('lines that change at once each have a label, and none covers another', async (page) => {
  const runs = [0, 1, 2].map((number) => ({
    commit: commit(number),
    results: [1, 2, 3].map((percent) => ({
      benchmark: `B${percent}`,
      metrics: [size('dex_size', number === 0 ? 900 : 1000 + (number - 1) * percent)],
    })),
  }));
  await open(page, 'chart', { benchmark: '*' }, await serve(await addRuns('at-once.db', runs)));
  const growths = ['▲ +0.30%', '▲ +0.20%', '▲ +0.10%'];
  await expectLabels(page, 'DEX size', [...Array(3).fill('▲ +11.1%'), ...growths]);
  const tops = await page
    .locator('.plot-label')
    .evaluateAll((all) => all.map((one) => one.offsetTop));
  const [top, middle, bottom] = tops.slice(0, 3).sort((a, b) => a - b);
  assert.ok(middle - top >= 17 && bottom - middle >= 17, tops.join());
});
