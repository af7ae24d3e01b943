// How a commit is named, linked and described.

import { type Child, h } from '../common/dom';
import { formatMoment } from '../common/format';
import type { Commit, Slot } from './api';

export function shortHash(hash: string): string {
  return /^[0-9a-f]{40,}$/.test(hash) ? hash.slice(0, 10) : hash;
}

export function titleOf(slot: Commit): string {
  return slot.title || shortHash(slot.hash);
}

/** Names a slot in the URL. A commit has one slot on the main line, but any number beside it. */
export function referenceTo({ hash, kind, branch, id }: Slot): string {
  const suffixes = { main: '', branch: `@branch:${branch}`, try: '@try', dirty: `@${id}` };
  return hash + suffixes[kind];
}

/** Also takes what a person would type: a version, or the start of a hash. */
export function findSlot(slots: readonly Slot[], reference: string): Slot | undefined {
  // Version 0.1.0 named every slot beside the main line by its id.
  const exact = slots.find(
    (slot) => referenceTo(slot) === reference || `${slot.hash}@${slot.id}` === reference,
  );
  if (exact) return exact;
  const named = slots.filter((slot) => slot.hash === reference || slot.version === reference);
  const found = named.length > 0 ? named : slots.filter((slot) => slot.hash.startsWith(reference));
  if (new Set(found.map((slot) => slot.hash)).size > 1) return undefined;
  return found.find((slot) => slot.kind === 'main') ?? found.at(-1);
}

export function unknownCommit(name: string): string {
  return `“${name}” does not name one commit that was measured on this machine.`;
}

/** Imported files choose the address, so only web addresses are followed. */
export function commitUrl(slot: Commit): string | undefined {
  return /^https?:\/\//i.test(slot.url) ? slot.url : undefined;
}

export function hashLink(slot: Commit): HTMLElement {
  const href = commitUrl(slot);
  const attributes = { href, target: '_blank', rel: 'noreferrer' };
  const hash = shortHash(slot.hash);
  return href ? h('a', { class: 'code', attributes }, hash) : h('code', {}, hash);
}

export function badge(text: string, tone = ''): HTMLElement {
  return h('span', { class: `badge ${tone}` }, text);
}

export function badges({ kind, branch, version }: Slot): Child {
  const kinds = { main: '', branch: branch || 'branch', try: 'try', dirty: 'uncommitted changes' };
  return [kinds[kind], version].map((text) => text && badge(text));
}

/** Hash, author and date on one line. */
export function byline(slot: Slot): HTMLElement {
  const words = [slot.author, formatMoment(slot.time)].map((text) => text && h('span', {}, text));
  return h('p', { class: 'byline' }, hashLink(slot), words, badges(slot));
}
