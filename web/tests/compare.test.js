import assert from 'node:assert/strict';
import { button, eventually, expectTexts, link, open, pageTest, rows, tooltip } from './harness.js';
import { mainPathTest, sampleHistory } from './harness.js';
import { EVENTS, hashOf, LAST, short } from './history.js';
import { dexlab } from './programs.js';

const openCommit = (page, name, parameters = {}) =>
  open(page, 'compare', { commit: hashOf(name), benchmark: 'App', ...parameters });
const picker = (page, name) => page.getByRole('combobox', { name, exact: true });
const expectPicked = (page, name, title) =>
  eventually(() => picker(page, name).inputValue(), new RegExp(`  ${title}$`));
const metric = (page, name) => rows(page, 'Metrics').filter({ hasText: name });
const frame = (page, title) => page.locator('.frame', { hasText: title });

mainPathTest('a commit is compared with its baseline, with intervals', async (page) => {
  await openCommit(page, EVENTS.slower);
  await expectPicked(page, 'Base', `Change ${EVENTS.slower - 1}`);
  await expectTexts(metric(page, 'Runtime').locator('td.worse'), /ms,▲ \+(19|20)\.\d%$/);
  await expectTexts(metric(page, 'Runtime'), /\+1[789]\.\d% to \+2[012]\.\d% 5, 5$/);
  await expectTexts(metric(page, 'CPU time'), /−\d\.\d\d% to \+\d\.\d\d%/);
  await expectTexts(metric(page, 'CPU time').locator('.worse, .better'), []);
  await expectTexts(metric(page, 'DEX size'), /0 B 0% exact/);
  const address = await link(page, short(EVENTS.slower)).getAttribute('href');
  assert.equal(address, `https://example.invalid/commit/${EVENTS.slower}`);
});

pageTest(
  'the baseline is the nearest ancestor on the main line that has the result',
  async (page) => {
    await openCommit(page, EVENTS.failed + 1);
    await expectPicked(page, 'Base', `Change ${EVENTS.failed - 1}`);
    await page.locator('.result', { hasText: 'Parser' }).click();
    await expectPicked(page, 'Base', `Change ${EVENTS.failed}`);
    await openCommit(page, 'b2');
    await expectPicked(page, 'Base', `Change ${EVENTS.branchStart}`);
    await link(page.locator('main'), 'Chart').click();
    await expectTexts(page.locator('.panel').first().locator('.aside-band.branch'), ['', '']);
  },
);

pageTest('the intervals agree with those of dexlab compare', async (page) => {
  const [base, commit] = [hashOf(150), hashOf(EVENTS.classAdded)];
  const { comparisons } = JSON.parse(
    dexlab('compare', base, commit, '--db', sampleHistory, '--json'),
  );
  await open(page, 'compare', { base, commit, benchmark: 'App' });
  for (const [name, label] of [
    ['wall_time', 'Runtime'],
    ['cpu_time', 'CPU time'],
  ]) {
    const { interval } = comparisons.find(({ series }) => series === `App/${name}`);
    const [low, high] = interval.map((ratio) => 100 * (ratio - 1));
    const text = await metric(page, label).getByText(' to ').innerText();
    const shown = text.replaceAll('−', '-').split(' to ').map(parseFloat);
    const error = Math.max(Math.abs(shown[0] - low), Math.abs(shown[1] - high));
    assert.ok(error < 0.06, `${text} against ${low} to ${high}`);
  }
});

mainPathTest(
  'any commit can be picked, by mouse or keyboard, and the two swapped',
  async (page) => {
    await openCommit(page, EVENTS.classAdded);
    await picker(page, 'Base').fill('1.2.0');
    await page.getByRole('option').filter({ hasText: 'Change 100' }).click();
    await expectTexts(metric(page, 'DEX size'), /▲ \+1\.25%/);

    await button(page, 'Swap base and commit').click();
    await expectTexts(metric(page, 'DEX size'), /▼ −1\.23%/);
    await button(page, 'Use the baseline').click();
    await expectPicked(page, 'Base', 'Change 99');

    await picker(page, 'Commit').fill('feature');
    await page.keyboard.press('Escape');
    await expectPicked(page, 'Commit', 'Change 100');
    await picker(page, 'Commit').fill('feature');
    await page.keyboard.press('ArrowDown');
    await page.keyboard.press('Enter');
    await expectTexts(page.locator('h1'), ['Branch 1']);
  },
);

pageTest('an exact title comes first, and a hash matches only by its start', async (page) => {
  const options = page.getByRole('option').locator('> span:not(.badge)');
  await openCommit(page, EVENTS.classAdded);
  await picker(page, 'Base').fill('change 12');
  await expectTexts(options, /^Change 12,Change 129,/);
  await picker(page, 'Base').fill(hashOf(7).slice(0, 6).toUpperCase());
  await expectTexts(options, ['Change 7']);
  await picker(page, 'Base').fill(`${short(7)}  Change 7`);
  await expectTexts(options, ['Change 7']);
  await picker(page, 'Base').fill(hashOf(7).slice(3, 12));
  await expectTexts(page.getByRole('listbox'), ['No commit matches.']);
});

pageTest('choosing a benchmark that failed keeps the base', async (page) => {
  await openCommit(page, EVENTS.failed, { benchmark: 'Parser' });
  await page.locator('.result', { hasText: 'failed' }).click();
  await expectTexts(page.locator('section.card p'), [
    'failed',
    `It last passed at ${short(EVENTS.failed - 1)} Change ${EVENTS.failed - 1}`,
  ]);
  await expectPicked(page, 'Base', `Change ${EVENTS.failed - 1}`);
  await openCommit(page, LAST, { benchmark: 'Broken' });
  await expectPicked(page, 'Base', `Change ${LAST - 1}`);
});

pageTest('a comparison that cannot be made says why', async (page) => {
  const notes = page.locator('main p:is(.muted, .empty)');
  await openCommit(page, 0);
  await expectTexts(notes, /there is no baseline/);
  await expectTexts(metric(page, 'OAT size'), ['OAT size 2.861 MiB 1']);
  await expectTexts(rows(page, 'Sizes').first(), /^com\.example\.ui\.Screen 350,000 35\.0%/);
  await openCommit(page, 7, { base: hashOf(EVENTS.failed) });
  await expectTexts(notes, /At the base, its status is “failed”/);
  await openCommit(page, 7, { base: hashOf(EVENTS.skipped[0]) });
  await expectTexts(notes, /not measured at the base/);
  await open(page, 'compare', { commit: 'nothing' });
  await expectTexts(notes, /“nothing” does not name one commit/);
});

mainPathTest('the flame graph colours what moved, and zooms', async (page) => {
  const redness = (title) =>
    frame(page, title).evaluate((element) => {
      const [red, , blue] = getComputedStyle(element).backgroundColor.match(/[\d.]+/g);
      return red - blue;
    });
  const share = async () => {
    const [part, whole] = await page.evaluate(() =>
      ['Allocate', 'Compile'].map(
        (title) =>
          [...document.querySelectorAll('.frame')].find((f) => f.textContent.startsWith(title))
            .offsetWidth,
      ),
    );
    return Math.round(whole / part);
  };
  await openCommit(page, EVENTS.slower);
  assert.ok((await redness('Allocate')) > (await redness('Compile')));
  assert.ok((await redness('Compile')) > (await redness('Build SSA')) + 0.1);
  await frame(page, 'Allocate').hover();
  await eventually(async () => (await tooltip(page)).Change, /^\+(19|20)[.\d]* ms/);

  assert.equal(await share(), 3);
  await button(page, 'Width by base').click();
  await eventually(share, 5);
  await frame(page, 'Allocate').click();
  await eventually(share, 1);
  await expectTexts(frame(page, 'Write'), []);
  await frame(page, 'Compile').click();
  await eventually(share, 5);
});
