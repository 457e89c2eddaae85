import { mkdtempSync, rmSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { spawnWarden } from './process.js';

/** Full Chromium keeps a socket a few folders below this one, and aborts when its path passes 107 bytes. */
const LONGEST_TMPDIR = 35;

let processScratch: string | undefined;

/** A new temporary folder that is removed when this process ends, however it ends. */
export function scratchDir(label: string): string {
  processScratch ??= createProcessScratch();
  return mkdtempSync(path.join(processScratch, `${label}-`));
}

function createProcessScratch(): string {
  const isTooLong = process.platform === 'linux' && Buffer.byteLength(os.tmpdir()) > LONGEST_TMPDIR;
  const dir = mkdtempSync(path.join(isTooLong ? '/tmp' : os.tmpdir(), 'paintproof-'));
  const warden = spawnWarden('ignore', [dir]);
  warden.unref();
  warden.channel?.unref();
  process.once('exit', () => {
    try {
      rmSync(dir, { recursive: true, force: true });
    } catch {
      // Something still writes there. The warden ends it and removes the folder.
    }
  });
  return dir;
}
