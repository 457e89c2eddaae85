import { mkdtempSync, rmSync } from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { spawnWarden } from './process.js';

let processScratch: string | undefined;

/** A new temporary folder that is removed when this process ends, however it ends. */
export function scratchDir(label: string): string {
  processScratch ??= createProcessScratch();
  return mkdtempSync(path.join(processScratch, `${label}-`));
}

function createProcessScratch(): string {
  const dir = mkdtempSync(path.join(os.tmpdir(), 'paintproof-'));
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
