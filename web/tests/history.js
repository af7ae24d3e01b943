// The made-up history that most tests look at. Commits are numbered from 0, as the chart's indices.

import { createHash } from 'node:crypto';

export const COMMITS = 240;
export const LAST = COMMITS - 1;

/** What happens to the benchmark App at which commit. */
export const EVENTS = {
  faster: 130, // By 15%.
  tinyGrowth: 185, // 0.05%, which gets no label.
  skipped: [190, 191, 192],
  slower: 200, // The phase "Allocate registers" takes 20 ms longer.
  failed: 205,
  classAdded: 210, // com.example.ui.Wizard, of 12,000 bytes.
  sizeVaries: 215,
  shrunk: 220, // com.example.net.Client, by 6,000 bytes. Accepted.
  branchStart: 225,
  tryParent: 230,
};

export const MARKUP_NAME = '<b>x</b>';
export const AWKWARD_NAMES = [MARKUP_NAME, '=1+1', 'AppNoJ$', 'a/b c&d#e'];
export const MARKUP_TITLE = '<img src=x onerror="document.title=1"> & more';

const MS = 1e6;
const START = Date.UTC(2026, 0, 1) / 1000;
const AUTHORS = ['Author One', 'Writer Two'];

export const hashOf = (name) => createHash('sha1').update(String(name)).digest('hex');
export const short = (name) => hashOf(name).slice(0, 10);

/** Between −1 and 1, and the same for the same names. */
export const jitter = (...names) => parseInt(hashOf(names.join()).slice(0, 6), 16) / 2 ** 23 - 1;

export function commit(number, changes = {}) {
  return {
    hash: hashOf(number),
    title: `Change ${number}`,
    author: AUTHORS[number % 2],
    time: START + number * 6 * 3600,
    parents: number > 0 ? [hashOf(number - 1)] : [],
    url: `https://example.invalid/commit/${number}`,
    ...changes,
  };
}

const time = (metric, samples, warmups) => ({ metric, unit: 'ns', samples, warmups });
export const size = (metric, ...samples) => ({ metric, unit: 'bytes', samples });
const add = (...lists) => lists[0].map((_, i) => lists.reduce((sum, list) => sum + list[i], 0));

function timed(milliseconds, ...names) {
  const drift = 0.004 * jitter(...names);
  return [0, 1, 2, 3, 4].map((i) =>
    Math.round(milliseconds * MS * (1 + drift + 0.01 * jitter(...names, i))),
  );
}

/** A wall time with little noise. */
export const steady = (milliseconds, ...names) => time('wall_time', timed(milliseconds, ...names));

export const failure = { status: 'failed', message: 'exit status 3\nout of registers' };

function appTiming(number, extra) {
  const pace = number < EVENTS.faster ? 1 / 0.85 : 1;
  const leaf = (title, ms) => ({ title, samples: timed(ms * pace, title, number) });
  const parent = (title, children) => ({
    title,
    children,
    samples: add(leaf(title, 2).samples, ...children.map((child) => child.samples)),
  });
  const allocation = 20 + (number >= EVENTS.slower ? 20 : 0) + extra;
  return parent('Compile', [
    leaf('Read', 16),
    parent('Convert', [leaf('Build SSA', 30), leaf('Allocate registers', allocation)]),
    leaf('Write', 30),
  ]);
}

function appClasses(number) {
  return [
    ['com.example.net.Client', number >= EVENTS.shrunk ? 284_000 : 290_000, 10_000],
    ['com.example.net.Cache', number >= EVENTS.tinyGrowth ? 100_500 : 100_000, 0],
    ['com.example.ui.Screen', 350_000, 0],
    ['org.library.Parser', 250_000, 0],
    ...(number >= EVENTS.classAdded ? [['com.example.ui.Wizard', 12_000, 0]] : []),
  ];
}

export function app(number, extraMilliseconds = 0) {
  const classes = appClasses(number);
  const dex = classes.reduce((sum, [, exclusive, shared]) => sum + exclusive + shared, 0);
  const timing = appTiming(number, extraMilliseconds);
  const varies = number === EVENTS.sizeVaries;
  return {
    benchmark: 'App',
    timing,
    classes,
    hashes: ['a', varies ? 'b' : 'a'],
    metrics: [
      time('wall_time', timing.samples, [300 * MS]),
      time('cpu_time', timed(180, 'cpu', number)),
      size('peak_memory', ...timed(50, 'memory', number)),
      size('dex_size', dex, varies ? dex + 4000 : dex),
      { metric: 'instruction_size', unit: 'code units', samples: [200_000] },
      { metric: 'composable_size', unit: 'code units', samples: [30_000] },
      size('oat_size', 3_000_000),
      size('resource_size', 500_000),
      size('section.Code', dex - 400_000),
      size('section.StringData', 400_000),
    ],
  };
}

/** As text, 100 would sort before 9. */
const UNSORTED = [100, 9, 30, 1000, 20].map((ms) => ms * MS);

function others(number) {
  const throughput = timed((number < 180 ? 1000 : 1300) / MS, 'rate', number);
  return [
    { benchmark: 'LibDex', parent: 'Lib', metrics: [time('wall_time', UNSORTED)] },
    { benchmark: 'LibMerge', parent: 'Lib', metrics: [time('wall_time', timed(40, 'm', number))] },
    {
      benchmark: 'Parser',
      metrics: [{ metric: 'score', unit: 'ops/s', better: 'higher', samples: throughput }],
    },
  ];
}

function mainResults(number) {
  if (EVENTS.skipped.includes(number)) return others(number);
  const results = [
    number === EVENTS.failed ? { benchmark: 'App', ...failure } : app(number),
    ...others(number),
  ];
  if (number < LAST - 1) return results;
  const awkward = AWKWARD_NAMES.map((benchmark) => ({
    benchmark,
    metrics: [time('wall_time', [MS])],
    timing: { title: MARKUP_NAME, samples: [MS] },
    classes: [[MARKUP_NAME, number, 0]],
  }));
  return [...results, ...awkward, { benchmark: 'Broken', ...failure }];
}

export function* sampleRuns() {
  const oddities = {
    [LAST]: { title: MARKUP_TITLE, author: MARKUP_NAME, url: 'javascript:document.title=1' },
  };
  for (let number = 0; number < COMMITS; ++number) {
    const version = number % 50 === 0 ? `1.${number / 50}.0` : '';
    yield {
      commit: commit(number, { version, ...oddities[number] }),
      results: mainResults(number),
      accepted: number === EVENTS.shrunk ? 'Dropped the old protocol' : undefined,
    };
  }
  for (const number of [LAST - 1, LAST]) {
    const results = [{ benchmark: 'App', metrics: [time('wall_time', timed(900, 'd8', number))] }];
    yield { commit: commit(number), toolchain: 'd8', results, time: START };
  }
  // These are committed long after their parents, which the chart must put them behind.
  const aside = (name, parent, title) =>
    commit(LAST - 1, { hash: hashOf(name), parents: [hashOf(parent)], title });
  const onBranch = { line: 'branch', branch: 'feature' };
  const { branchStart, tryParent } = EVENTS;
  yield { commit: aside('b1', branchStart, 'Branch 1'), ...onBranch, results: [app(LAST, 30)] };
  yield { commit: aside('b2', 'b1', 'Branch 2'), ...onBranch, results: [app(LAST, 40)] };
  yield { commit: aside('try', tryParent, 'Try it'), line: 'try', results: [app(LAST, 50)] };
  yield { commit: commit(3), machine: 'laptop', results: [{ ...app(3), benchmark: 'Local' }] };
}
