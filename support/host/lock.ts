import { setTimeout as delay } from 'node:timers/promises';
import { lock } from 'proper-lockfile';
import { hasCode } from './errors.js';
import { spawnWarden } from './process.js';

const STALE_AFTER_MS = 5000;
const LONG_STALE_AFTER_MS = 60_000;
const POLL_MS = 25;

/**
 * Runs `work` while no other caller, in any process, holds the lock named by `file`.
 * The lock of a killed holder lapses, so `work` must not block the event loop for seconds.
 */
export async function withLock<T>(file: string, work: () => Promise<T>, onWait?: () => void): Promise<T> {
  const release = await acquire(file, STALE_AFTER_MS, onWait);
  try {
    return await work();
  } finally {
    await release();
  }
}

/** For work that takes minutes. The lock outlasts a stalled holder, and a warden frees a killed one's at once. */
export async function withLongLock<T>(file: string, work: () => Promise<T>, onWait?: () => void): Promise<T> {
  const release = await acquire(file, LONG_STALE_AFTER_MS, onWait);
  const warden = spawnWarden('ignore', [`${file}.lock`]);
  // Left alive after an orderly end, it would remove the next holder's lock.
  const dismiss = (): boolean => warden.kill('SIGKILL');
  process.once('exit', dismiss);
  try {
    return await work();
  } finally {
    dismiss();
    process.off('exit', dismiss);
    await release();
  }
}

async function acquire(file: string, stale: number, onWait?: () => void): Promise<() => Promise<void>> {
  for (let attempt = 0; ; attempt++) {
    try {
      return await lock(file, { realpath: false, stale, update: 1000 });
    } catch (error) {
      if (!hasCode(error, 'ELOCKED')) throw error;
      if (attempt === 0) onWait?.();
      await delay(POLL_MS);
    }
  }
}
