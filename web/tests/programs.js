// Starts the programs that the tests and the benchmark need: dexlab, its server and Chromium.

import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright-core';

export const root = fileURLToPath(new URL('../..', import.meta.url));
const build = process.env.DEXLAB_BUILD_DIR ?? join(root, 'build/release');
const DEXLAB = join(build, 'bin/dexlab');

export const scratch = mkdtempSync(join(tmpdir(), 'dexlab-web-'));
const servers = [];
process.on('exit', () => {
  for (const server of servers) server.kill();
  rmSync(scratch, { recursive: true, force: true });
});

/** Returns the standard output, and throws unless the command succeeds. */
export function dexlab(...words) {
  return execFileSync(DEXLAB, words, { encoding: 'utf8', cwd: scratch, stdio: 'pipe' });
}

/** `runs` are as tests/web/add_runs.cc reads them. Returns the history's path. */
export async function addRuns(name, runs) {
  const history = resolve(scratch, name);
  const writer = spawn(join(build, 'tests/bin/add_runs'), [history], {
    stdio: ['pipe', 'inherit', 'inherit'],
  });
  function* lines() {
    for (const run of runs) yield `${JSON.stringify(run)}\n`;
  }
  Readable.from(lines()).pipe(writer.stdin);
  const [status] = await once(writer, 'exit');
  if (status !== 0) throw new Error(`add_runs ended with status ${status}`);
  return history;
}

/** Starts `dexlab serve` on a free port. It lasts until `stop` or the end of the process. */
export async function serve(history, ...options) {
  const server = spawn(DEXLAB, ['serve', '--db', history, '--port', '0', ...options], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  servers.push(server);
  const stop = async () => {
    server.ref();
    server.kill();
    await once(server, 'exit');
  };
  for await (const line of createInterface({ input: server.stdout })) {
    server.unref();
    server.stdout.unref();
    return { url: /http:\S+/.exec(line)[0], stop };
  }
  throw new Error('dexlab serve ended without printing its address');
}

export function launchChromium() {
  const onPath = process.env.PATH.split(delimiter).map((folder) => join(folder, 'chromium'));
  const executablePath = process.env.CHROMIUM ?? onPath.find(existsSync);
  if (!executablePath) throw new Error('put chromium on PATH, or name it in $CHROMIUM');
  return chromium.launch({
    executablePath,
    args: ['--disable-gpu', '--disable-quic', '--disable-background-networking', '--disable-sync'],
    timeout: 300_000,
  });
}
