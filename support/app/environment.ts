import { mkdirSync } from 'node:fs';
import path from 'node:path';
import type { AppSettings } from '../config/app.js';
import { scratchDir } from '../host/scratch.js';

const EMPTY_FOLDERS = {
  HOME: 'home',
  XDG_CONFIG_HOME: 'config',
  XDG_CACHE_HOME: 'cache',
  XDG_DATA_HOME: 'data',
  XDG_STATE_HOME: 'state',
  XDG_RUNTIME_DIR: 'run',
  TMPDIR: 'tmp',
};

/** All that the app and its CLI see: empty folders, `PATH`, UTC, and what the config passes on. */
export function hermeticEnvironment({ env, passEnv }: AppSettings): Record<string, string> {
  const base = scratchDir('app');
  const folders = Object.entries(EMPTY_FOLDERS).map(([name, folder]) => [name, path.join(base, folder)] as const);
  for (const [, folder] of folders) mkdirSync(folder, { mode: 0o700 });
  const passed = ['PATH', ...passEnv].flatMap((name) => (process.env[name] ? [[name, process.env[name]]] : []));
  return { TZ: 'UTC', ...Object.fromEntries(folders), ...Object.fromEntries(passed), ...env };
}

/** Commands find the project's own tools, as they do in an npm script. */
export function withProjectTools<Env extends NodeJS.ProcessEnv>(root: string, env: Env): Env {
  return { ...env, PATH: [path.join(root, 'node_modules', '.bin'), env.PATH].join(path.delimiter) };
}
