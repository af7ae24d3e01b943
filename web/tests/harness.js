// One Chromium, one Firefox and one server for all tests, and ways to look at a page.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { sampleRuns } from './history.js';
import { addRuns, launchChromium, launchFirefox, serve } from './programs.js';

/** Only there to end a hang: a loaded machine can be many times slower than an idle one. */
const PATIENCE = Number(process.env.DEXLAB_TEST_PATIENCE ?? 120) * 1000;

export const sampleHistory = await addRuns('sample.db', sampleRuns());
export const sample = await serve(sampleHistory);
const browser = await launchChromium();
const running = [];

const VIEWPORT = { width: 1280, height: 800 };

async function newPage(owner, options) {
  const page = await owner.newPage({ viewport: VIEWPORT, timezoneId: 'UTC', ...options });
  page.setDefaultTimeout(PATIENCE);
  return page;
}

/** A new window costs Chromium more than most tests do. */
const commonPage = await newPage(browser);
let firefox;
let firefoxPage;

export function plainTest(name, body, { skip = false } = {}) {
  running.push(test(name, { skip }, body));
}

/** Besides its own checks, a test fails if the page throws, logs an error, or asks another host. */
async function watched(page, body, failingRequests) {
  const faults = [];
  page.on('pageerror', (error) => faults.push(error.message));
  page.on('console', (message) => {
    if (message.type() === 'error' && !failingRequests) faults.push(message.text());
  });
  page.on('request', (request) => {
    if (!/^(http:\/\/127\.0\.0\.1:|file:|data:)/.test(request.url())) faults.push(request.url());
  });
  try {
    await body(page);
    assert.deepEqual(faults, []);
  } finally {
    for (const event of ['pageerror', 'console', 'request']) page.removeAllListeners(event);
    await page.mouse.move(0, 0);
    await page.goto('about:blank');
  }
}

/** With `ownWindow`, which holds Playwright's options for it, a test may change any of its settings. */
export function pageTest(name, body, { ownWindow, failingRequests = false, skip = false } = {}) {
  const run = async () => {
    const page = ownWindow ? await newPage(browser, ownWindow) : commonPage;
    await watched(page, body, failingRequests).finally(() => ownWindow && page.close());
  };
  plainTest(name, run, { skip });
}

/** Runs in Firefox too. */
export function mainPathTest(name, body, options) {
  pageTest(name, body, options);
  const run = async () => {
    firefox ??= await launchFirefox();
    firefoxPage ??= await newPage(firefox);
    await watched(firefoxPage, body, false);
  };
  plainTest(`${name}, in Firefox`, run, options);
}

export async function finish() {
  await Promise.all(running);
  await Promise.all([browser.close(), firefox?.close()]);
}

/** Reads until the value is deeply equal to `expected`, or matches it if that is a pattern. */
export async function eventually(read, expected) {
  const deadline = Date.now() + PATIENCE;
  for (;;) {
    const value = await read();
    try {
      if (expected instanceof RegExp) return assert.match(String(value), expected);
      return assert.deepEqual(value, expected);
    } catch (error) {
      if (Date.now() > deadline) throw error;
    }
    await sleep(20);
  }
}

export async function expectTexts(locator, expected) {
  const texts = async () =>
    (await locator.allInnerTexts()).map((text) => text.replace(/\s+/g, ' ').trim());
  await eventually(texts, expected);
}

export const button = (scope, name) => scope.getByRole('button', { name, exact: true });
export const link = (scope, name) => scope.getByRole('link', { name, exact: true });
export const region = (scope, name) => scope.getByRole('region', { name, exact: true });
export const rows = (scope, name) => scope.locator(`table[aria-label="${name}"] tbody tr`);

export function open(page, view, parameters = {}, server = sample) {
  const pairs = Object.entries(parameters).flatMap(([name, value]) =>
    [value].flat().map((each) => [name, each]),
  );
  const url = `${server.url}#${view}?${new URLSearchParams(pairs)}`;
  if (!page.url().startsWith(`${server.url}#`)) return page.goto(url);
  // In Firefox, `goto` would wait for a load that a move within the page never has.
  return page.evaluate((address) => location.assign(address), url);
}

/** The title of the tooltip and its labelled values, or {} while there is none. */
export function tooltip(page) {
  return page.evaluate(() => {
    const box = document.querySelector('.tooltip:not([hidden])');
    const facts = [...(box?.querySelectorAll('dt') ?? [])].map((term) => [
      term.textContent,
      term.nextSibling.textContent,
    ]);
    return box ? { title: box.firstChild.textContent, ...Object.fromEntries(facts) } : {};
  });
}

/** The name or the text of what has the focus. */
export function focused(page) {
  return page.evaluate(
    () => document.activeElement.ariaLabel ?? document.activeElement.textContent,
  );
}

/** Makes the page look for news, as it does when its tab comes to the front. */
export function bringToFront(page) {
  return page.evaluate(() => document.dispatchEvent(new Event('visibilitychange')));
}
