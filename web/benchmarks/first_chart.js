// How long the dashboard takes to draw with a long history, and with a tenth of it.
//
// Usage: node web/benchmarks/first_chart.js [FOLDER]
// The made-up histories take minutes to write; FOLDER keeps them for the next time.

import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { launchChromium, scratch, serve } from '../tests/programs.js';
import { historyOf, SAMPLES } from './histories.js';

const LENGTHS = [1_000, 10_000];
const BENCHMARKS = 50;
const ROUNDS = 5;
const MOST_MILLISECONDS = 1000;
const MOST_RATIO = 2;

/** Each with the element whose arrival ends the wait. */
const VIEWS = { overview: '.sparkline', chart: '.plot canvas' };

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
const histories = [];
for (const length of LENGTHS) {
  histories.push(await historyOf(length, BENCHMARKS, folder));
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
