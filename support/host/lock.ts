import { setTimeout as delay } from 'node:timers/promises';
import { lock } from 'proper-lockfile';
import { hasCode } from './errors.js';

const STALE_AFTER_MS = 5000;
const POLL_MS = 25;

/**
 * Runs `work` while no other caller, in any process, holds the lock named by `file`.
 * The lock of a killed holder lapses, so `work` must not block the event loop for seconds.
 */
export async function withLock<T>(file: string, work: () => Promise<T>, onWait?: () => void): Promise<T> {
  const release = await acquire(file, onWait);
  try {
    return await work();
  } finally {
    await release();
  }
}

async function acquire(file: string, onWait?: () => void): Promise<() => Promise<void>> {
  for (let attempt = 0; ; attempt++) {
    try {
      return await lock(file, { realpath: false, stale: STALE_AFTER_MS, update: 1000 });
    } catch (error) {
      if (!hasCode(error, 'ELOCKED')) throw error;
      if (attempt === 0) onWait?.();
      await delay(POLL_MS);
    }
  }
}
