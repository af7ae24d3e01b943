// How long a static site takes to export, and to export again after one more commit.
//
// Usage: node web/benchmarks/site_export.js [FOLDER]
// FOLDER keeps the made-up history for the next time.

import { copyFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { addRuns, dexlab, scratch } from '../tests/programs.js';
import { historyOf, runAt } from './histories.js';

const COMMITS = 10_000;
const BENCHMARKS = 5;
const MOST_RATIO = 0.25;

const history = join(scratch, 'growing.db');
copyFileSync(await historyOf(COMMITS, BENCHMARKS, resolve(process.argv[2] ?? scratch)), history);

function secondsToExport() {
  const start = performance.now();
  dexlab('export', '--db', history, '--format', 'site', '--output', 'site');
  return (performance.now() - start) / 1000;
}

const first = secondsToExport();
await addRuns(history, [runAt(COMMITS, BENCHMARKS)]);
const again = secondsToExport();
const met = again <= MOST_RATIO * first;
console.log(
  `${COMMITS} commits, ${BENCHMARKS} benchmarks: ${first.toFixed(1)} s, and ${again.toFixed(1)} s ` +
    `after one more; ratio ${(again / first).toFixed(2)}${met ? '' : ' (target missed)'}`,
);
if (!met) process.exitCode = 1;
