// An app's files, dependencies and manifest, beside its classes.

import { button, expectTexts, link, open, pageTest, region, rows } from './harness.js';
import { commit, size } from './history.js';
import { expectPanels } from './plots.js';
import { addRuns, serve } from './programs.js';

/** Commit 1 adds an asset and a permission, and upgrades a library. */
function run(number, stray = 0) {
  const [asset, code] = number === 0 ? [0, 10_000] : [60_000 + stray, 10_300];
  const parts = [
    ['entry', 'classes.dex', code],
    ['entry', 'lib/x86/libfast.so', 20_000],
    ['dependency', 'androidx.core', code],
    ['version', `androidx.core ${number === 0 ? '1.2.0' : '1.9.0'}`, 0],
    ['manifest', 'permission android.permission.INTERNET', 0],
    ...(number === 0
      ? []
      : [
          ['entry', 'assets/intro.v2.mp4', asset],
          ['manifest', 'permission android.permission.CAMERA', 0],
        ]),
  ];
  const whole = code + asset + 20_000;
  const metrics = [
    size('dex_size', code),
    size('output_size', whole),
    size('app.download', whole - 5000),
    size('app.assets', asset),
    size('owner.Video', asset),
  ];
  const classes = [['androidx.core.View', code, 0]];
  return { commit: commit(number), results: [{ benchmark: 'Apk', metrics, classes, parts }] };
}

// The larger asset of the run on another machine must not stand for the commit.
const elsewhere = { ...run(1, 9000), machine: 'laptop', time: 1 };
const server = await serve(await addRuns('whole-app.db', [run(0), run(1), elsewhere]));

pageTest('a commit that triples an app with an asset is named with that asset', async (page) => {
  await open(page, 'overview', {}, server);
  await expectTexts(page.locator('.finding .what'), /^Apk: Output size .*,Apk: DEX size [^,]*$/);
  await expectTexts(page.locator('.cause'), ['File assets/intro.v2.mp4 +58.59 KiB']);
  await link(page, 'Why').first().click();
  await region(page, 'App bytes').waitFor();
  await expectTexts(rows(page, 'Sizes'), [
    'assets/intro.v2.mp4 +60,000 added 0 60,000',
    'classes.dex +300 +3.00% 10,000 10,300',
  ]);
  await expectTexts(page.locator('.tile > span'), /^assets,intro\.v2\.mp4/);
  await page.getByText('Manifest: 1 change').click();
  await expectTexts(rows(page, 'Manifest'), ['permission android.permission.CAMERA added']);

  await button(page, 'Dependencies').click();
  await expectTexts(rows(page, 'Sizes'), /^androidx\.core 1\.2\.0 → 1\.9\.0 \+300 /);
  await page.getByLabel('Search names').fill('libfast');
  await expectTexts(rows(page, 'Sizes'), /^lib\/x86\/libfast\.so 0 /);
  await page.getByLabel('Search names').fill('');
  await button(page, 'Files').click();
  await rows(page, 'Sizes').last().click();
  await expectTexts(page.locator('[aria-label=List] [aria-pressed=true]'), ['Packages']);
});

pageTest("an app's and its owners' sizes are charted like any metric", async (page) => {
  await open(page, 'chart', {}, server);
  await expectPanels(page, ['DEX size', 'Download size']);
  for (const name of ['App…', 'App’s assets', 'Owners…', 'Video']) await button(page, name).click();
  await expectPanels(page, ['DEX size', 'Download size', 'App’s assets', 'Owned by Video']);
});
