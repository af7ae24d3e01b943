// Runs every browser test: ctest -R web.browser, or node web/tests/all.js [FILE_PATTERN].

import { readdirSync } from 'node:fs';
import { finish } from './harness.js';

for (const file of readdirSync(new URL('.', import.meta.url))) {
  if (file.endsWith('.test.js') && file.match(process.argv[2] ?? '')) await import(`./${file}`);
}
await finish();
