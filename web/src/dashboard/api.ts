// The files that src/lab/server makes. `dexlab serve` makes each on request, and a static site holds
// them as files, so nothing here may depend on a query string or on the root of the host.

export interface Series {
  id: number;
  metric: string;
  unit: string;
  higher_is_better: boolean;
  /** The same input always gives the same value, as with sizes. */
  exact: boolean;
}

/** One benchmark with one toolchain. */
export interface Subject {
  id: number;
  benchmark: string;
  /** What a sub-benchmark is part of, or ''. */
  parent: string;
  toolchain: string;
  series: Series[];
}

export interface Machine {
  id: number;
  name: string;
  details: string;
  /** How many indices each line has. */
  length: Record<Line, number>;
  /** Each with the index of the commit that it last started from. */
  branches: { name: string; index: number }[];
  has_tries: boolean;
  /** Of its last run on the main line. The line also has the commits that others sized. */
  last_own_index?: number;
  /** The run that was made last. */
  newest: Slot;
  subjects: Subject[];
}

export interface Index {
  /** Changes whenever the history does. */
  revision: string;
  page_size: number;
  /** Set in an exported site, which has no server to judge any two commits. */
  is_static?: boolean;
  /** The path of the history that is being served, while it has no runs. */
  history?: string;
  /** The most recently used first. */
  machines: Machine[];
}

export type Line = 'main' | 'releases';

export interface Commit {
  hash: string;
  title: string;
  author: string;
  time: number;
  url: string;
  version: string;
}

/** A column of the chart: the runs of one kind at one commit. */
export interface Slot extends Commit {
  id: number;
  kind: 'main' | 'branch' | 'try' | 'dirty';
  branch: string;
  index: number;
  /** Not on the line but beside it, after the commit that has the same index. */
  aside: boolean;
}

export interface Outcome {
  status: string;
  message: string;
  nondeterministic: boolean;
}

/** One of the values that the runs of a commit gave for a size. The first is the one that stands. */
export interface ConflictSide {
  value: number;
  /** Its id. */
  machine: number;
  run: number;
}

export interface Conflict {
  series: number;
  commit: string;
  sides: ConflictSide[];
}

/** What one subject gave in one slot. The keys are series' ids. Equal samples are sent once. */
export interface Values extends Outcome {
  samples: Record<number, number[] | undefined>;
  warmups: Record<number, number[] | undefined>;
  conflicts?: Record<number, ConflictSide[] | undefined>;
  /** It has only sizes, which another machine measured. */
  borrowed?: boolean;
}

export interface Attribution {
  /** Whose doing a change is, where it is not known to be the commit's. */
  cause?: 'machine' | 'unclear';
  /** The figures are those of the turns or of the control workload. */
  evidence?: {
    kind: 'turns' | 'digests' | 'control';
    percent?: number;
    interval?: [number, number];
  };
}

export interface Step extends Attribution {
  series: number;
  /** The hashes of the first commit at the new level, and of the last at the old. */
  commit: string;
  previous: string;
  before: number;
  after: number;
  /** Of the change, in percent. */
  interval?: [number, number];
  confirmed: boolean;
  /** How many commits may be the cause. */
  suspects: number;
  /** In the overview, if there are several: the newest of them, oldest first. */
  suspect_hashes?: string[];
  /** Present if the change was accepted. */
  note?: string;
}

/** Successive results of a benchmark that went wrong in one way. */
export interface Problem extends Outcome {
  benchmark: string;
  toolchain: string;
  first: Slot;
  last: Slot;
  commits: number;
  /** The benchmark has no later result. */
  ongoing: boolean;
}

export interface Overview {
  /** The latest commit of the main line. */
  latest: Slot;
  problems: Problem[];
  /** The median at each of the latest commits. */
  sparklines: { series: number; values: (number | null)[] }[];
}

export interface Changes {
  /** How many of the latest commits were searched. */
  window: number;
  /** Newest first. */
  commits: { slot: Slot; steps: Step[] }[];
  /** The commits that the steps suspect. */
  suspects: Commit[];
  conflicts: Conflict[];
}

export interface Metric extends Series {
  /** A trimmed mean. */
  value: number;
  count: number;
}

export interface Phase {
  title: string;
  /** The time of workers, summed, which can exceed the parent's. */
  parallel: boolean;
  total: number;
  /** What its children leave unaccounted. */
  own: number;
  /** Its part of the wall time, with its children. */
  wall: number;
  children: Phase[];
}

export interface Judgement extends Attribution {
  /** Noise does not explain the change. */
  significant: boolean;
  /** It is not significant, but the noise leaves room for a large change. */
  unclear?: boolean;
  /** The change in percent, if the two commits were measured again in turns. */
  in_turns?: number;
  /** Of the change, in percent. Absent when there are too few samples to tell. */
  interval?: [number, number];
}

/** What src/lab/analysis makes of two results. The page itself never tells a change from noise. */
export interface Verdict {
  /** The id of the older result. */
  base: number;
  metrics: (Judgement & Pick<Metric, 'metric' | 'unit'>)[];
  /** Only those whose own time moved. Each path has the titles from below the root. */
  phases: (Judgement & { path: string[] })[];
}

export interface Result extends Outcome {
  id: number;
  benchmark: string;
  toolchain: string;
  metrics: Metric[];
  /** The hash of the nearest ancestor on the main line that has this result. */
  baseline?: string;
  /** That of its times, if only another machine measured the nearest. */
  timed_baseline?: string;
  /** Against the baseline. */
  verdict?: Verdict;
  timing?: Phase;
  /** The ids of its breakdowns: by class, and of the whole app. */
  breakdown?: number;
  parts?: number;
  /** Set if it has only sizes, which the machine with this id measured. */
  lender?: number;
  /** What later commits are compared with, if other runs of the commit make that differ. */
  standing?: Result;
  conflicts?: Conflict[];
}

/** A result as its file has it. `standing` lacks the names. */
interface StoredResult extends Omit<Result, 'metrics' | 'standing'> {
  values: [series: number, value: number, count: number][];
  standing?: StoredResult;
}

export type BreakdownRow = [name: string, exclusive: number, shared: number];

interface BreakdownFile {
  /** The files that come before it, oldest first. */
  after: number[];
  /** What differs from those. A name alone is a row that is gone. */
  rows: (BreakdownRow | [name: string])[];
}

const cache = new Map<string, Promise<unknown>>();
let revision = '';

async function download(path: string): Promise<unknown> {
  // Web hosts cache by guesswork; asking again keeps the files of two exports from mixing.
  const response = await fetch(`data/${path}.json`, { cache: 'no-cache' }).catch(() => {
    throw new Error('The server does not answer.');
  });
  if (response.ok) return response.json();
  const isOurs = response.headers.get('content-type')?.startsWith('text/plain');
  throw new Error(`data/${path}.json: ${isOurs ? await response.text() : response.status}`);
}

function load<T>(...parts: (string | number)[]): Promise<T> {
  const path = parts.join('/');
  let file = cache.get(path);
  if (!file) {
    file = download(path);
    cache.set(path, file);
    file.catch(() => cache.delete(path));
  }
  return file as Promise<T>;
}

/** Always asks the server, and forgets every other file if the history has changed. */
export async function loadIndex(): Promise<Index> {
  const index = (await download('index')) as Index;
  if (index.revision !== revision) cache.clear();
  revision = index.revision;
  const names = new Intl.Collator('en', { numeric: true });
  for (const { subjects } of index.machines) {
    subjects.sort((a, b) => names.compare(a.benchmark, b.benchmark));
  }
  return index;
}

export function loadOverview(machine: Machine): Promise<Overview> {
  return load('machines', machine.id, 'overview');
}

export function loadChanges(machine: Machine): Promise<Changes> {
  return load('machines', machine.id, 'changes');
}

/** Every slot of the main line and beside it, oldest first. */
export function loadAllSlots(machine: Machine): Promise<Slot[]> {
  return load('machines', machine.id, 'commits');
}

export function loadSlots(machine: Machine, line: Line, page: number): Promise<Slot[]> {
  return load('machines', machine.id, line, page, 'commits');
}

/** By the slots' ids. */
export function loadValues(
  machine: Machine,
  line: Line,
  page: number,
  subject: Subject,
): Promise<Record<number, Values | undefined>> {
  return load('machines', machine.id, line, page, subject.id);
}

export function loadSteps(machine: Machine, series: Series): Promise<Step[]> {
  return load('machines', machine.id, 'steps', series.id);
}

export async function loadResults(machine: Machine, slot: Slot): Promise<Result[]> {
  const stored = await load<StoredResult[]>('machines', machine.id, 'results', slot.id);
  const byId = new Map(machine.subjects.flatMap(({ series }) => series.map((s) => [s.id, s])));
  const expand = ({ values, standing, ...result }: StoredResult): Result => {
    const { benchmark, toolchain } = result;
    const metrics = values.flatMap(([id, value, count]) => {
      const series = byId.get(id);
      return series ? { ...series, value, count } : [];
    });
    return {
      ...result,
      metrics,
      standing: standing && expand({ ...standing, benchmark, toolchain }),
    };
  };
  return stored.map(expand);
}

/** By the ids of the commit's results. A static site lacks these files. */
export function loadVerdicts(
  machine: Machine,
  base: Slot,
  commit: Slot,
): Promise<Record<number, Verdict | undefined>> {
  return load('machines', machine.id, 'verdicts', base.id, commit.id);
}

export async function loadBreakdown(id: number): Promise<BreakdownRow[]> {
  const last = await load<BreakdownFile>('classes', id);
  const earlier = await Promise.all(last.after.map((each) => load<BreakdownFile>('classes', each)));
  const rows = new Map<string, BreakdownRow>();
  for (const row of [...earlier, last].flatMap((file) => file.rows)) {
    if (row.length === 1) rows.delete(row[0]);
    else rows.set(row[0], row);
  }
  return [...rows.values()];
}
