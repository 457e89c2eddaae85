import { once } from 'node:events';
import path from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { watch } from 'chokidar';
import { isInside } from '../host/files.js';
import { ignoredAmong } from '../host/git.js';
import type { SiteConfig } from './site.js';

const NEVER_SOURCE = /^(?:\..*|node_modules|goldens|test-results|playwright-report)$/;
const USUAL_OUTPUT = ['dist', 'build', 'out', 'target'];
/** An editor's save is several events. */
const QUIET_MS = 40;

/** Starts watching what the app is made from. The function returned resolves with the files saved since its last call. */
export async function watchSaves({ root, app }: SiteConfig): Promise<() => Promise<string[]>> {
  const servedDir = app.dir && path.resolve(root, app.dir);
  const top = servedDir && !app.build ? servedDir : root;
  // What the build writes must not set off another build.
  const outputs = app.build
    ? [...USUAL_OUTPUT.map((dir) => path.join(root, dir)), ...(servedDir && servedDir !== root ? [servedDir] : [])]
    : [];
  const watcher = watch(top, {
    ignoreInitial: true,
    atomic: false,
    ignored: (file) =>
      file !== top && (NEVER_SOURCE.test(path.basename(file)) || outputs.some((dir) => isInside(dir, file))),
  });
  const saved = new Set<string>();
  watcher.on('all', (_, file) => saved.add(path.relative(top, file)));
  await once(watcher, 'ready');

  return async () => {
    for (;;) {
      if (saved.size === 0) await once(watcher, 'all');
      await delay(QUIET_MS);
      const files = [...saved];
      saved.clear();
      const ignored = top === root ? await ignoredAmong(root, files) : undefined;
      const sources = files.filter((file) => !ignored?.has(file));
      if (sources.length > 0) return sources;
    }
  };
}
