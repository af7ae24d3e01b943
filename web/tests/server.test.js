// `dexlab serve` without a browser.

import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { request } from 'node:http';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { plainTest, sample, sampleHistory } from './harness.js';
import { dexlab, scratch, serve } from './programs.js';

function ask(server, path, options = {}) {
  return new Promise((resolve, reject) => {
    const answer = async (response) =>
      resolve({ status: response.statusCode, body: await text(response) });
    request(server.url, { path, agent: false, ...options }, answer)
      .on('error', reject)
      .end();
  });
}

const statusOf = async (...parameters) => (await ask(...parameters)).status;
const statusForHost = (server, host) => statusOf(server, '/data/index.json', { headers: { host } });
const refusal = (pattern) => (error) => error.status === 2 && pattern.test(error.stderr);

plainTest('the server listens on loopback, and refuses foreign host names', async () => {
  assert.match(sample.url, /^http:\/\/127\.0\.0\.1:\d+\/$/);
  assert.equal(await statusForHost(sample, 'localhost:1234'), 200);
  assert.equal(await statusForHost(sample, 'perf.example'), 403);

  const named = await serve(sampleHistory, '--host', '127.0.0.2', '--allow-host', 'perf.example');
  assert.match(named.url, /^http:\/\/127\.0\.0\.2:/);
  assert.equal(await statusForHost(named, 'perf.example:80'), 200);
  assert.equal(await statusForHost(named, 'other.example'), 403);
});

plainTest('the server only reads, and has only its own files', async () => {
  const before = readFileSync(sampleHistory);
  for (const method of ['POST', 'PUT', 'DELETE']) {
    assert.equal(await statusOf(sample, '/data/index.json', { method }), 405, method);
  }
  assert.equal(await statusOf(sample, '/', { method: 'HEAD' }), 200);
  assert.equal(await statusOf(sample, '/../sample.db'), 404);
  const ranged = await ask(sample, '/', { headers: { range: 'bytes=5-99999999' } });
  assert.deepEqual(ranged, await ask(sample, '/index.html'));
  assert.ok(before.equals(readFileSync(sampleHistory)));
});

plainTest('a port in use, or a file that is no history, is an error', () => {
  const { port } = new URL(sample.url);
  assert.throws(() => dexlab('serve', '--port', port), refusal(/is in use; choose another/));
  writeFileSync(join(scratch, 'notes.txt'), 'These are not the results of any benchmark.');
  assert.throws(() => dexlab('serve', '--db', 'notes.txt'), refusal(/notes\.txt: cannot open/));
});
