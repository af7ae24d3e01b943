// Starts the programs that the tests and the benchmark need: dexlab, its server and browsers.

import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { Readable } from 'node:stream';
import { fileURLToPath } from 'node:url';
import playwright from 'playwright-core';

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

function findBrowser(variable, ...names) {
  const folders = process.env.PATH.split(delimiter);
  const onPath = names.flatMap((name) => folders.map((folder) => join(folder, name)));
  const path = process.env[variable] ?? onPath.find(existsSync);
  if (!path) throw new Error(`put ${names[0]} on PATH, or name it in $${variable}`);
  return path;
}

/** An ordinary Firefox, driven through WebDriver BiDi. It resolves no names, so it calls no one. */
export function launchFirefox() {
  return playwright._bidiFirefox.launch({
    executablePath: findBrowser('FIREFOX', 'firefox-esr', 'firefox'),
    firefoxUserPrefs: {
      'network.dns.disabled': true,
      'network.proxy.type': 0,
      'network.trr.mode': 5,
      'network.captive-portal-service.enabled': false,
      'network.connectivity-service.enabled': false,
    },
    timeout: 300_000,
  });
}

export function launchChromium() {
  return playwright.chromium.launch({
    executablePath: findBrowser('CHROMIUM', 'chromium'),
    args: ['--disable-gpu', '--disable-quic', '--disable-background-networking', '--disable-sync'],
    timeout: 300_000,
  });
}
