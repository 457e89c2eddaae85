import type { ShotDetail } from '../../server/api.js';
import { source } from '../source.js';
import { loadBitmap } from '../viewer/bitmaps.js';

const details = new Map<string, { loading: Promise<ShotDetail>; detail?: ShotDetail }>();

/** The image is part of the key, because an orphan's can change while the page is open. */
export function detailKey(run: string, { name, image }: { name: string; image?: string }): string {
  return `${run}/${image}/${name}`;
}

export function heldDetail(key: string): ShotDetail | undefined {
  return details.get(key)?.detail;
}

export async function loadDetail(run: string, shot: { name: string; image?: string }): Promise<ShotDetail> {
  const key = detailKey(run, shot);
  const entry = details.get(key) ?? { loading: source.shot(run, shot.name) };
  details.set(key, entry);
  try {
    entry.detail = await entry.loading;
    return entry.detail;
  } catch (error) {
    details.delete(key);
    throw error;
  }
}

/** Gets a shot ready before it is asked for. Whatever fails here is reported when it is. */
export async function preload(run: string, shot: { name: string; image?: string }, withDiff: boolean): Promise<void> {
  const { expected, actual, diff } = (await loadDetail(run, shot).catch(() => undefined))?.images ?? {};
  const ids = [expected, actual, withDiff ? diff : undefined].filter((id) => id !== undefined);
  await Promise.allSettled(ids.map((id) => loadBitmap(source.imageUrl(run, id))));
}
