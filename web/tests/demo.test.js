// From end to end, as scripts/demo goes: the real compiler is measured, and its run is drawn.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expectTexts, pageTest, region, rows } from './harness.js';
import { columnAt, expectPanels, expectTooltip } from './plots.js';
import { dexlab, root, scratch, serve } from './programs.js';

pageTest("the demo's run is charted, with its phases and classes", async (page) => {
  const history = join(scratch, 'demo.db');
  const briefly = ['--benchmark=Guava', '--toolchain=dexlab', '--warmups=0', '--iterations=2'];
  dexlab('run', join(root, 'benchmarks/demo.toml'), '--db', history, ...briefly);
  dexlab('export', '--db', history, '--format', 'csv', '--output', 'demo.csv');
  const [, size] = /,Guava,dex_size,(\d+),/.exec(readFileSync(join(scratch, 'demo.csv'), 'utf8'));

  await page.goto((await serve(history)).url);
  await page.locator('a.benchmark').click();
  await expectPanels(page, ['Runtime', 'DEX size']);
  await expectTooltip(page, 'DEX size', 0, 1, {
    Benchmark: 'Guava',
    'DEX size': `${Number(size).toLocaleString('en')} bytes`,
  });
  await page.mouse.click(...(await columnAt(page, 'Runtime', 0, 1)));
  await expectTexts(region(page, 'Time by phase').locator('.frame'), /Write/);
  await page.getByLabel('Search names').fill('collect.ImmutableList');
  await expectTexts(rows(page, 'Sizes').first(), /^com\.google\.common\.collect\.ImmutableList/);
});
