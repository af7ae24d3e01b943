// A comparison says first what changed and where, however large the change is.

import assert from 'node:assert/strict';
import { eventually, expectTexts, link, open, pageTest, rows } from './harness.js';
import { commit, EVENTS, hashOf, size } from './history.js';
import { expectLabels } from './plots.js';
import { addRuns, serve } from './programs.js';

/** Commit 1 upgrades a library, and commit 2 adds a video to three bytes of assets. */
function run(number) {
  const [core, own] = number === 0 ? [50_000, 50_000] : [54_000, 53_000];
  const [overhead, asset] = [number === 0 ? 1000 : 3000, number < 2 ? 3 : 6_000_000];
  const code = core + own + overhead;
  const parts = [
    ['entry', 'classes.dex', code],
    ['entry', 'assets/intro.mp4', asset],
    ['dependency', 'androidx.core', core],
    ['dependency', 'com.example', own],
    ['dependency', 'okio', 100],
    ['version', `androidx.core ${number === 0 ? '1.2.0' : '1.9.0'}`, 0],
    ['version', `okio ${number === 0 ? '2.0' : '2.1'}`, 0],
    ['manifest', `versionCode ${number}`, 0],
    ['manifest', `permission ${number === 0 ? 'OLD' : 'NEW'}`, 0],
  ];
  const metrics = [
    size('dex_size', code),
    size('instruction_size', number < 2 ? 1000 : 1100),
    size('output_size', code + asset + 50_000),
    size('app.assets', asset),
  ];
  const classes = [
    ['androidx.core.View', core, 0],
    ['com.example.Main', own, 0],
    ['(shared overhead: padding)', overhead, 0],
  ];
  return { commit: commit(number), results: [{ benchmark: 'Apk', metrics, classes, parts }] };
}

const server = await serve(await addRuns('answers.db', [0, 1, 2].map(run)));
const UPGRADE = 'Dependency androidx.core 1.2.0 → 1.9.0 +3.906 KiB';
const VIDEO = 'File assets/intro.mp4 +5.722 MiB';

pageTest('a comparison opens on what changed, and where', async (page) => {
  await open(page, 'overview', {}, server);
  await expectTexts(page.locator('.cause'), [VIDEO, UPGRADE]);
  await link(page, 'Why').first().click();
  await expectTexts(page.locator('.answer .cause'), [VIDEO]);
  await expectTexts(page.locator('main h2'), /^Apk.*,App bytes,Metrics$/);

  await open(page, 'compare', { commit: hashOf(EVENTS.slower), benchmark: 'App' });
  await expectTexts(page.locator('.answer'), /^▲ \S+ Runtime .* Phase .*Allocate registers/);
  await open(page, 'compare', { commit: hashOf(7), benchmark: 'App' });
  await expectTexts(page.locator('h1'), ['Change 7']);
  await expectTexts(page.locator('.answer'), []);
});

pageTest('an upgrade is named, counted and found as in the terminal', async (page) => {
  await open(page, 'compare', { commit: hashOf(1) }, server);
  await expectTexts(page.locator('.answer .cause'), [UPGRADE]);
  await expectTexts(page.locator('.tally'), ['Dependencies: 2 grown, 1 changed only in version']);
  await page.getByText('Manifest: 3 changes').click();
  await expectTexts(rows(page, 'Manifest'), [
    'versionCode 0 → 1 changed',
    'permission NEW added',
    'permission OLD removed',
  ]);
  for (const pasted of [
    'androidx.core 1.2.0 to 1.9.0',
    'androidx.core 1.2.0 → 1.9.0 +3.906 KiB',
    'androidx.core 1.2.0 to 1.9.0: +4,000 B',
    '  androidx.core 1.2.0 to 1.9.0     50,000    54,000  +4,000',
    '  +4,000  50,000  54,000  +8.00%  androidx.core 1.2.0 to 1.9.0',
  ]) {
    await page.getByLabel('Search names').fill(pasted);
    await expectTexts(rows(page, 'Sizes'), [
      'androidx.core 1.2.0 → 1.9.0 +4,000 +8.00% 50,000 54,000',
    ]);
  }
});

pageTest(
  'a huge change is a factor, and leaves room for the others',
  async (page) => {
    const metric = (name) => rows(page, 'Metrics').filter({ hasText: name });
    await open(page, 'compare', { commit: hashOf(2) }, server);
    await expectTexts(metric('assets'), /▲ ×2M$/);
    assert.equal(await metric('assets').locator('b.above').count(), 1);
    const bar = await metric('Instruction size').locator('.interval').getAttribute('style');
    assert.equal(Math.round(/--value: ([\d.]+)%/.exec(bar)[1]), 100);
    const frame = page.locator('.table-frame', { has: page.getByLabel('Metrics') });
    assert.ok(await frame.evaluate((box) => box.scrollWidth <= box.clientWidth));

    await page.evaluate(() => {
      const { fillText } = CanvasRenderingContext2D.prototype;
      window.painted = new Set();
      CanvasRenderingContext2D.prototype.fillText = function (text, ...rest) {
        window.painted.add(text);
        fillText.call(this, text, ...rest);
      };
    });
    await open(page, 'chart', { show: 'app.assets', scale: 'relative' }, server);
    await expectLabels(page, 'App’s assets', ['▲ ×2M']);
    await eventually(() => page.evaluate(() => window.painted.has('200M%')), true);
  },
  { ownWindow: { viewport: { width: 390, height: 800 } } },
);
