import type { FailedResource } from '../capture/requests.js';
import type { Change } from './changes.js';
import type { Tree } from './tree.js';

/** A request that works in one version and fails in the other. */
export interface Outage extends FailedResource {
  isOver: boolean;
}

export function outagesOf(before: Tree, after: Tree): Outage[] {
  const onlyIn = (these: Tree, those: Tree, isOver: boolean): Outage[] =>
    these.failed
      .filter(({ url }) => !those.failed.some((other) => other.url === url))
      .map((failure) => ({ ...failure, isOver }));
  return [...onlyIn(after, before, false), ...onlyIn(before, after, true)];
}

/** Whether the change is plainly the outage's doing. */
export function follows({ kind, edit, before = '', after = '' }: Change, { type, url, isOver }: Outage): boolean {
  if (type === 'font') return kind === 'font' && (isOver ? before : after) === 'not loaded';
  if (type === 'image') return kind === 'image' && (isOver ? before : after).startsWith(`${url} `);
  if (type !== 'stylesheet') return false;
  if (kind === 'font') return (isOver ? before : after) === 'not loaded';
  // The rules of another origin's sheet were never in the record.
  if (kind === 'style' && !edit) return !isOver && !url.startsWith('/');
  return (isOver ? edit?.gained : edit?.lost)?.sheet === url;
}

/** What these fail to do cannot be seen in the DOM, so a new failure of one is named even with no change tied to it. */
export function isSuspect({ type, isOver }: Outage): boolean {
  return !isOver && type !== 'image' && type !== 'font';
}
