import { existsSync } from 'node:fs';
import path from 'node:path';
import type { z } from 'zod';
import { Refusal } from '../host/errors.js';
import { importDefault } from './import-default.js';
import { type Config, configSchema } from './schema.js';

const CONFIG_NAMES = ['ts', 'mts', 'js', 'mjs'].map((extension) => `paintproof.config.${extension}`);

/** `paintproof test` runs this, when it exists, in place of the project's own Playwright config. */
export const OWN_PLAYWRIGHT_CONFIG = 'playwright.paintproof.config.ts';

export function configFileIn(dir: string): string | undefined {
  return CONFIG_NAMES.map((name) => path.join(dir, name)).find((file) => existsSync(file));
}

/** Looks upwards as far as the nearest package or repository, so commands work from a subfolder. */
function findConfigFile(dir: string): string | undefined {
  const isTop = path.dirname(dir) === dir || ['package.json', '.git'].some((name) => existsSync(path.join(dir, name)));
  return configFileIn(dir) ?? (isTop ? undefined : findConfigFile(path.dirname(dir)));
}

/** Without a config file, the defaults with `cwd` as the project. */
export async function loadConfig(cwd: string = process.cwd()): Promise<Config> {
  const file = findConfigFile(path.resolve(cwd));
  if (!file) return { ...configSchema.parse({}), root: path.resolve(cwd) };
  return { ...parseSettings(configSchema, await importDefault(file), file), root: path.dirname(file), file };
}

/** Refuses with one line for each wrong key. */
export function parseSettings<Schema extends z.ZodType>(
  schema: Schema,
  value: unknown,
  where: string,
): z.output<Schema> {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const problems = result.error.issues.map((issue) => `  ${issue.path.join('.') || '(top)'}: ${issue.message}`);
  throw new Refusal(`${where} is not valid:\n${problems.join('\n')}`, 'docs/config.md lists every setting.');
}

/** The `root` that `loadConfig` would give, with no config being run. */
export function projectRoot(cwd: string): string {
  const file = findConfigFile(cwd);
  return file ? path.dirname(file) : cwd;
}
