// How long the dashboard takes to draw with a long history, and with a tenth of it.
//
// Usage: node web/benchmarks/first_chart.js [FOLDER]
// The made-up histories take minutes to write; FOLDER keeps them for the next time.

import { existsSync, mkdirSync, renameSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { commit } from '../tests/history.js';
import { addRuns, launchChromium, scratch, serve } from '../tests/programs.js';

const LENGTHS = [1_000, 10_000];
const BENCHMARKS = 50;
const SAMPLES = 10;
const ROUNDS = 5;
const MOST_MILLISECONDS = 1000;
const MOST_RATIO = 2;

/** Each with the element whose arrival ends the wait. */
const VIEWS = { overview: '.sparkline', chart: '.plot canvas' };

function* runs(length) {
  for (let number = 0; number < length; ++number) {
    const results = Array.from({ length: BENCHMARKS }, (_, i) => {
      const level = 1e8 * (1 + i) * (1 + 0.1 * (Math.floor((number + 37 * i) / 700) % 2));
      const times = Array.from({ length: SAMPLES }, () =>
        Math.round(level * (1 + 0.03 * Math.random())),
      );
      const sizes = Array(SAMPLES).fill(1e6 + 2000 * Math.floor((number + 11 * i) / 400));
      const metrics = [
        { metric: 'wall_time', unit: 'ns', samples: times },
        { metric: 'dex_size', unit: 'bytes', samples: sizes },
      ];
      return { benchmark: `App${i}`, metrics };
    });
    yield { commit: commit(number), results };
  }
}

async function historyOf(length, folder) {
  const path = join(folder, `${length}-commits.db`);
  if (!existsSync(path)) renameSync(await addRuns(`${path}.part`, runs(length)), path);
  return path;
}

/** From the start of the navigation to the end of the frame that shows the view. */
async function millisecondsToDraw(page, history, view) {
  // A new server has cached nothing, and neither has the browser for its new port.
  const server = await serve(history);
  await page.goto(`${server.url}#${view}`, { waitUntil: 'commit' });
  const milliseconds = await page.evaluate(() => window.drawn);
  await page.goto('about:blank');
  await server.stop();
  return milliseconds;
}

function watchForDrawing(views) {
  window.drawn = new Promise((done) => {
    new MutationObserver(() => {
      if (!document.querySelector(views[location.hash.slice(1)])) return;
      requestAnimationFrame(() => setTimeout(() => done(performance.now())));
    }).observe(document, { childList: true, subtree: true });
  });
}

const folder = resolve(process.argv[2] ?? scratch);
mkdirSync(folder, { recursive: true });
const histories = [];
for (const length of LENGTHS) {
  histories.push(await historyOf(length, folder));
  const megabytes = Math.round(statSync(histories.at(-1)).size / 1e6);
  console.log(`${length} commits, ${BENCHMARKS} benchmarks, ${SAMPLES} samples: ${megabytes} MB`);
}

const browser = await launchChromium();
const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
await page.addInitScript(watchForDrawing, VIEWS);
for (const view of Object.keys(VIEWS)) {
  const times = histories.map(() => []);
  for (let round = 0; round < ROUNDS; ++round) {
    for (const [i, history] of histories.entries()) {
      times[i].push(await millisecondsToDraw(page, history, view));
    }
  }
  const [small, large] = times.map((all) => all.sort((a, b) => a - b)[Math.floor(ROUNDS / 2)]);
  const met = large <= MOST_MILLISECONDS && large <= MOST_RATIO * small;
  const figures = `${small.toFixed(0)} ms and ${large.toFixed(0)} ms, ratio ${(large / small).toFixed(2)}`;
  console.log(`${view}: ${figures}${met ? '' : ' (target missed)'}`);
  if (!met) process.exitCode = 1;
}
await browser.close();
