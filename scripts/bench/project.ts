import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { SiteConfig } from '../../support/check/site.js';
import { appSchema } from '../../support/config/app.js';
import { configSchema, type UserConfig } from '../../support/config/schema.js';
import { git } from '../../support/host/git.js';
import { distFile } from '../../support/host/installation.js';
import { scratchDir } from '../../support/host/scratch.js';

export const REPO = path.join(import.meta.dirname, '../..');

export const CLI = distFile('cli.js');

export const PLAYWRIGHT = path.join(REPO, 'node_modules/@playwright/test/cli.js');

/** A temporary project with this checkout installed and these files in it. */
export function benchProject(files: Record<string, string>): string {
  const dir = scratchDir('project');
  for (const [name, content] of Object.entries({ 'package.json': '{ "type": "module" }', ...files })) {
    mkdirSync(path.dirname(path.join(dir, name)), { recursive: true });
    writeFileSync(path.join(dir, name), content);
  }
  mkdirSync(path.join(dir, 'node_modules/@playwright'), { recursive: true });
  symlinkSync(REPO, path.join(dir, 'node_modules/paintproof'));
  symlinkSync(path.dirname(PLAYWRIGHT), path.join(dir, 'node_modules/@playwright/test'));
  return dir;
}

/** For `benchProject`. */
export function configFile(settings: object): Record<string, string> {
  return { 'paintproof.config.ts': `export default ${JSON.stringify(settings)};` };
}

/** For a benchmark that draws the folder in this process. */
export function folderConfig(dir: string, settings: UserConfig, root = dir): SiteConfig {
  return { ...configSchema.parse(settings), root, app: appSchema.parse({ dir }) };
}

export async function commitAll(dir: string): Promise<void> {
  await git(dir, ['add', '--all']);
  await git(dir, ['-c', 'user.name=Bench', '-c', 'user.email=', '-c', 'gc.auto=0', 'commit', '-qm', 'Edit']);
}
