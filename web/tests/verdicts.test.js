// The page shows the lab's verdicts, and has none of its own.

import assert from 'node:assert/strict';
import { expectTexts, open, pageTest, region, rows } from './harness.js';
import { commit, hashOf, jitter } from './history.js';
import { addRuns, dexlab, serve } from './programs.js';

const SLOWER = 12;

/** Forty phases whose noise now and then looks like a change, and a loop on four threads. */
function noisyRun(number) {
  const around = (ms, name) =>
    [0, 1, 2, 3, 4].map(
      (i) => 1e6 * ms * (1 + 0.035 * jitter(name, number) + 0.005 * jitter(name, number, i)),
    );
  const leaves = Array.from({ length: 40 }, (_, i) => ({ title: `P${i}`, samples: around(9, i) }));
  const samples = around(number < SLOWER ? 400 : 800, 'loop');
  const loop = { title: 'Convert', kind: 'merge', threads: 4, samples };
  const whole = samples.map((ns, i) => leaves.reduce((sum, p) => sum + p.samples[i], ns / 4));
  const timing = { title: 'Compile', samples: whole, children: [...leaves, loop] };
  const metrics = [{ metric: 'wall_time', unit: 'ns', samples: whole }];
  return { commit: commit(number), results: [{ benchmark: 'App', timing, metrics }] };
}

const history = await addRuns(
  'noisy.db',
  Array.from({ length: SLOWER + 1 }, (_, number) => noisyRun(number)),
);
const server = await serve(history);

pageTest('the phases in colour are those that dexlab explain finds', async (page) => {
  for (const pair of [[9], [10], [11], [SLOWER], [3, 8], [3, SLOWER]]) {
    const hashes = pair.map(hashOf);
    const [{ phases }] = JSON.parse(
      dexlab('explain', ...hashes, '--db', history, '--json'),
    ).benchmarks;
    const moved = phases.filter((phase) => phase.significant).map(({ name }) => name);
    const base = pair.length > 1 ? { base: hashes[0] } : {};
    await page.goto('about:blank');
    await open(page, 'compare', { commit: hashes.at(-1), ...base }, server);
    await expectTexts(page.locator('h1'), [`Change ${pair.at(-1)}`]);
    const coloured = await page
      .locator('.frames .frame', { hasText: '%' })
      .evaluateAll((frames) => frames.map((frame) => frame.textContent.split(' ')[0]));
    assert.deepEqual(coloured.sort(), moved.sort());
    assert.equal(moved.includes('Convert'), pair.at(-1) === SLOWER);
  }
});

pageTest(
  'a step between runs of the same tool and inputs is not blamed on its commit',
  async (page) => {
    const runs = Array.from({ length: SLOWER + 8 }, (_, number) => noisyRun(number));
    for (const run of runs) run.results[0].digest = 'same';
    const busy = await serve(await addRuns('busy.db', runs));
    await open(page, 'compare', { commit: hashOf(SLOWER) }, busy);
    await expectTexts(rows(page, 'Metrics'), /the machine’s: same tool and inputs/);
    await expectTexts(page.locator('main .worse'), []);
    await open(page, 'overview', {}, busy);
    await expectTexts(region(page, 'Regressions'), /None in the latest/);
    await page.getByText('Steps not blamed on a commit: 1 the machine’s').click();
    await expectTexts(page.locator('.finding .badge'), ['the machine’s: same tool and inputs']);
  },
);

pageTest('the differences of the phases sum to that of the whole', async (page) => {
  await open(page, 'compare', { commit: hashOf(SLOWER) }, server);
  await expectTexts(
    rows(page, 'Phases').first(),
    /^Convert \(parallel\) .* \+(9\d|10\d)[.\d]* ms$/,
  );
  const cells = await rows(page, 'Phases').locator('td:last-child').allInnerTexts();
  const scales = { ms: 1, µs: 1e-3, ns: 1e-6 };
  const [whole, ...parts] = cells
    .reverse()
    .map((text) => parseFloat(text.replace('−', '-')) * scales[text.split(/\s/).at(-1)]);
  assert.ok(Math.abs(parts.reduce((sum, part) => sum + part) - whole) < 1, cells.join());
  await expectTexts(rows(page, 'Metrics').locator('td.worse').first(), [cells[0]]);
});

pageTest('a change is called unclear where the terminal calls it so', async (page) => {
  const time = (metric, ...samples) => ({ metric, unit: 'ns', samples });
  const runs = [0, 1].map((number) => ({
    commit: commit(number),
    results: [
      {
        benchmark: 'App',
        metrics: [time('wall_time', 700, 1000 + number, 1300), time('cpu_time', 999, 1000, 1001)],
      },
    ],
  }));
  const vague = await addRuns('vague.db', runs);
  const printed = dexlab('compare', hashOf(0), hashOf(1), '--db', vague);
  assert.match(printed, /wall_time.*unclear/);
  assert.doesNotMatch(printed, /cpu_time.*unclear/);
  await open(page, 'compare', {}, await serve(vague));
  await expectTexts(rows(page, 'Metrics').locator('.name'), ['Runtime unclear', 'CPU time']);
  await expectTexts(page.locator('.result'), /unclear/);
});
