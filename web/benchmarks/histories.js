// Long made-up histories. They take minutes to write, so a folder can keep them for the next time.

import { existsSync, mkdirSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { commit } from '../tests/history.js';
import { addRuns } from '../tests/programs.js';

export const SAMPLES = 10;

export function runAt(number, benchmarks) {
  const results = Array.from({ length: benchmarks }, (_, i) => {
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
  return { commit: commit(number), results };
}

export async function historyOf(length, benchmarks, folder) {
  function* runs() {
    for (let number = 0; number < length; ++number) yield runAt(number, benchmarks);
  }
  mkdirSync(folder, { recursive: true });
  const path = join(folder, `${length}-commits-${benchmarks}-benchmarks.db`);
  if (!existsSync(path)) renameSync(await addRuns(`${path}.part`, runs()), path);
  return path;
}
