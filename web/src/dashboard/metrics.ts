// What the metrics of src/lab/history/metrics.h are called, and in which order they are shown.

export const WALL_TIME = 'wall_time';
export const DEX_SIZE = 'dex_size';
const DOWNLOAD_SIZE = 'app.download';
const SECTION_PREFIX = 'section.';
const OWNER_PREFIX = 'owner.';

const LABELS = new Map([
  [WALL_TIME, 'Runtime'],
  ['cpu_time', 'CPU time'],
  ['peak_memory', 'Peak memory'],
  ['retired_instructions', 'Instructions retired'],
  ['class_time_p50', 'Time per class, P50'],
  ['class_time_p90', 'Time per class, P90'],
  ['class_time_p99', 'Time per class, P99'],
  ['class_time_max', 'Time per class, max'],
  ['gc_young_count', 'Young GC count'],
  ['gc_young_time', 'Young GC time'],
  ['gc_old_count', 'Old GC count'],
  ['gc_old_time', 'Old GC time'],
  [DEX_SIZE, 'DEX size'],
  ['instruction_size', 'Instruction size'],
  ['composable_size', 'Composable size'],
  ['oat_size', 'OAT size'],
  ['resource_size', 'Resource size'],
  ['output_size', 'Output size'],
  [DOWNLOAD_SIZE, 'Download size'],
  ['app.stored', 'App, stored'],
  ['app.uncompressed', 'App, uncompressed'],
  ['app.code', 'App’s code'],
  ['app.resources', 'App’s resources'],
  ['app.native_libraries', 'App’s native libraries'],
  ['app.assets', 'App’s assets'],
  ['app.other', 'App’s other files'],
]);
const ORDER = [...LABELS.keys()];

export function isSection(metric: string): boolean {
  return metric.startsWith(SECTION_PREFIX);
}

export function sectionName(metric: string): string {
  return metric.slice(SECTION_PREFIX.length);
}

export function isAppSize(metric: string): boolean {
  // A command or an import may have metrics of its own that begin alike.
  return metric.startsWith('app.') && LABELS.has(metric);
}

export function isOwner(metric: string): boolean {
  return metric.startsWith(OWNER_PREFIX);
}

export function ownerName(metric: string): string {
  return metric.slice(OWNER_PREFIX.length);
}

export function metricLabel(metric: string): string {
  if (isOwner(metric)) return `Owned by ${ownerName(metric)}`;
  return LABELS.get(metric) ?? (isSection(metric) ? `${sectionName(metric)} section` : metric);
}

/** dexlab's own metrics, then imported ones, then sections. */
export function inMetricOrder<T extends { metric: string }>(items: readonly T[]): T[] {
  const rank = ({ metric }: T): number =>
    LABELS.has(metric) ? ORDER.indexOf(metric) : ORDER.length + Number(isSection(metric));
  return [...items].sort((a, b) => rank(a) - rank(b) || a.metric.localeCompare(b.metric));
}

/** Runtime, DEX size and download size, or the first metric where there is none of those. */
export function headlines<T extends { metric: string }>(items: readonly T[]): T[] {
  const usual = items.filter(({ metric }) => [WALL_TIME, DEX_SIZE, DOWNLOAD_SIZE].includes(metric));
  return usual.length > 0 ? inMetricOrder(usual) : items.slice(0, 1);
}
