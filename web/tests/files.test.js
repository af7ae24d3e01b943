// Pages that dexlab writes to disk: the static site, and the treemaps of `size` and `diff`.

import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { readFile, writeFile } from 'node:fs/promises';
import { createServer } from 'node:http';
import { homedir } from 'node:os';
import { extname, join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { button, expectTexts, link, open, pageTest, region, rows } from './harness.js';
import { mainPathTest, sampleHistory } from './harness.js';
import { EVENTS, hashOf } from './history.js';
import { expectLabels } from './plots.js';
import { dexlab, scratch } from './programs.js';

const cache = join(process.env.XDG_CACHE_HOME || join(homedir(), '.cache'), 'dexlab');
const apks = ['7.0.0', '8.0.10'].map((version) =>
  join(cache, `apks/io.appium.settings-${version}.apk`),
);
const skip = !apks.every(existsSync) && 'the APKs are absent; see scripts/fetch-inputs';

/** A web host that knows nothing of dexlab. */
async function hostFolder(folder) {
  const types = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css' };
  const host = createServer(async ({ url }, response) => {
    const content = await readFile(join(folder, url)).catch(() => undefined);
    response.writeHead(content ? 200 : 404, {
      'content-type': types[extname(url)] ?? 'text/plain',
    });
    response.end(content);
  });
  await once(host.listen(0, '127.0.0.1').unref(), 'listening');
  return `http://127.0.0.1:${host.address().port}`;
}

mainPathTest('the static site has every view, in any folder of a plain web host', async (page) => {
  dexlab('export', '--db', sampleHistory, '--format', 'site', '--output', 'host/team/perf');
  await page.goto(`${await hostFolder(join(scratch, 'host'))}/team/perf/index.html`);
  await link(region(page, 'Regressions'), 'Why').last().click();
  await expectTexts(rows(page, 'Sizes'), /^com\.example\.ui\.Wizard \+12,000 added/);
  await link(page.locator('main'), 'Chart').click();
  await expectLabels(page, 'Runtime', /^▲ \+(19|20)\.\d%$/);
});

pageTest(
  'the static site judges a commit against its baseline, and no other pair',
  async (page) => {
    dexlab('export', '--db', sampleHistory, '--format', 'site', '--output', 'judged');
    const url = `${await hostFolder(join(scratch, 'judged'))}/index.html`;
    const coloured = rows(page, 'Metrics').locator('td.worse');
    await open(page, 'compare', { commit: hashOf(EVENTS.slower), benchmark: 'App' }, { url });
    await expectTexts(coloured, /ms,▲ \+(19|20)\.\d%$/);
    await expectTexts(rows(page, 'Phases').first(), /Allocate registers/);

    const pair = { base: hashOf(150), commit: hashOf(EVENTS.classAdded), benchmark: 'App' };
    await open(page, 'compare', pair, { url });
    await expectTexts(rows(page, 'Metrics').first(), /^Runtime .* not judged/);
    await expectTexts(coloured.last(), ['▲ +1.25%']);
    assert.equal(await coloured.count(), 2);

    await open(page, 'compare', { commit: hashOf(EVENTS.failed), benchmark: 'App' }, { url });
    await expectTexts(page.locator('section.card :is(p, pre)'), /^failed,It last passed at [^,]*$/);
  },
);

const figure = (page, label) => page.locator('.figure', { hasText: label });

/** Returns what the command printed. */
async function openWritten(page, ...command) {
  const printed = dexlab(...command, '--html', 'sizes.html');
  await page.goto(pathToFileURL(join(scratch, 'sizes.html')).href);
  return printed;
}

pageTest(
  'size --html shows every byte, down to methods',
  async (page) => {
    await openWritten(page, 'size', apks[1], '--by', 'method');
    await expectTexts(figure(page, 'DEX size'), /7,203,764 bytes$/);
    await button(page, 'Methods').click();
    await page.getByLabel('Search names').fill('appium.settings.Settings onCreate');
    await expectTexts(
      rows(page, 'Sizes').first(),
      /^io\.appium\.settings\.Settings\.onCreate\(android/,
    );

    const printed = dexlab(
      'size',
      apks[1],
      '--by',
      'method',
      '--filter',
      'settings.Settings#onCreate',
    );
    await page.getByLabel('Search names').fill('');
    await button(page, 'Packages').click();
    await page.getByLabel('Search names').fill(/.*#onCreate\(.*/.exec(printed)[0]);
    await expectTexts(
      rows(page, 'Sizes'),
      /^io\.appium\.settings\.Settings\.onCreate\(android\S* \S+ \S+ \S+ \S+$/,
    );
  },
  { skip },
);

pageTest('class files are not called DEX', async (page) => {
  // The class file of an empty class A.
  const header = 'cafebabe 00000034 0005 01000141 070001 010010';
  const rest = '070003 0021 0002 0004 0000 0000 0000 0000';
  const bytes = (hex) => Buffer.from(hex.replaceAll(' ', ''), 'hex');
  const content = [bytes(header), Buffer.from('java/lang/Object'), bytes(rest)];
  await writeFile(join(scratch, 'A.class'), Buffer.concat(content));
  execFileSync('python3', ['-m', 'zipfile', '-c', 'a.jar', 'A.class'], { cwd: scratch });
  await openWritten(page, 'size', 'a.jar');
  await expectTexts(figure(page, 'Class file size'), / 53 bytes$/);
  await button(page, 'Classes').click();
  await expectTexts(page.locator('.map-legend'), ['Area is the class file bytes.']);
  assert.doesNotMatch(await page.locator('main').innerText(), /DEX/);
});

pageTest(
  'a search changes which rows are listed, and never their figures',
  async (page) => {
    const lists = async () => {
      const texts = [];
      for (const level of ['Classes', 'Packages']) {
        await button(page, level).click();
        const name = level === 'Classes' ? 'io.appium.settings.Settings' : 'io.appium.settings';
        const row = rows(page, 'Sizes').filter({ has: page.getByText(name, { exact: true }) });
        texts.push(await row.innerText());
      }
      return texts;
    };
    for (const command of [
      ['size', apks[1], '--by', 'method'],
      ['diff', ...apks],
    ]) {
      await page.goto('about:blank');
      await openWritten(page, ...command);
      await page.getByLabel('Search names').fill('io.appium.settings.');
      const whole = await lists();
      await page.getByLabel('Search names').fill('io.appium.settings.Settings.onCreate');
      assert.deepEqual(await lists(), whole);
      await expectTexts(page.locator('.breadcrumbs span'), / in the matches$/);
    }
  },
  { skip },
);

mainPathTest(
  'diff --html shows what changed, and counts as the terminal does',
  async (page) => {
    const printed = await openWritten(page, 'diff', ...apks);
    await expectTexts(page.locator('h1'), /7\.0\.0.* → .*8\.0\.10/);
    await expectTexts(figure(page, 'DEX size'), /7,203,764 bytes$/);
    await expectTexts(rows(page, 'Sizes').first(), /^androidx\.core 1\.2\.0 → 1\.9\.0 /);
    const [manifest, ...declarations] = /^Manifest: .*(\n .*)*/m.exec(printed)[0].split('\n');
    await page.getByText(manifest, { exact: true }).click();
    await expectTexts(
      rows(page, 'Manifest'),
      declarations.map((line) => line.replace(/^ +(\w+) +(.*)/, '$2 $1').replace(' to ', ' → ')),
    );
    await button(page, 'Classes').click();
    await expectTexts(rows(page, 'Sizes').first(), /^kotlin\.ContextParametersKt/);
    await button(page, 'Files').click();
    const [, entries] = /^Entries: (.*), in stored bytes/m.exec(printed);
    await expectTexts(page.locator('.tally'), [`Files: ${entries}`]);
    for (const level of ['Packages', 'Classes']) {
      await button(page, level).click();
      await expectTexts(page.locator('.tally'), [
        new RegExp(`^${level}: .*`, 'm').exec(printed)[0],
      ]);
    }
    await page.locator('.tile').first().waitFor();
    await page.locator('.treemap').press('Enter');
    assert.ok((await page.locator('.breadcrumbs button').count()) > 1);
    await page.evaluate(() => history.back());
    await expectTexts(page.locator('.breadcrumbs button'), ['All']);
  },
  { skip },
);
