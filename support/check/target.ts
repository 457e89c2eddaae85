import { statSync } from 'node:fs';
import path from 'node:path';
import { type AppSettings, appSchema } from '../config/app.js';
import { parseSettings } from '../config/load.js';
import type { Config } from '../config/schema.js';
import { Refusal } from '../host/errors.js';

/** The config for a command's `[dir or url]` argument, which stands in for `app`. An HTML file is a site of one page. */
export function withTarget(config: Config, target: string | undefined): Config & { app: AppSettings } {
  const app = (settings: object): AppSettings => parseSettings(appSchema, settings, `"${target}"`);
  if (target === undefined) return { ...config, app: config.app ?? app({ dir: '.' }) };
  if (/^https?:\/\//i.test(target)) return { ...config, app: app({ url: target }) };

  const file = path.resolve(target);
  if (config.app?.dir && path.resolve(config.root, config.app.dir) === file) return { ...config, app: config.app };
  const found = statSync(file, { throwIfNoEntry: false });
  if (!found) throw new Refusal(`There is no folder ${target}.`, 'Give a folder, or a URL that starts with http://.');
  if (found.isDirectory()) return { ...config, app: app({ dir: file }) };
  return { ...config, app: app({ dir: path.dirname(file) }), pages: [{ path: urlPathOf(path.basename(file)) }] };
}

export function urlPathOf(file: string): string {
  return `/${file.replace(/[%#?\\]/g, encodeURIComponent)}`;
}
