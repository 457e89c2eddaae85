// With a path, builds a separate copy of the package beside it and links the path to that copy's CLI.
import { chmod, copyFile, rm, symlink } from 'node:fs/promises';
import path from 'node:path';
import { build } from 'esbuild';
import { glob } from 'tinyglobby';
import manifest from '../package.json' with { type: 'json' };

const root = path.join(import.meta.dirname, '..');
const bin = process.argv[1] === import.meta.filename ? process.argv[2] : undefined;
const dist = path.join(bin ? path.dirname(bin) : root, 'dist');
const shared = { absWorkingDir: root, bundle: true, logLevel: 'warning' } as const;

/**
 * Entries of one group share their modules' state. Groups are built apart, since code that many entries share
 * is split into many chunks, and Playwright's loader makes each one slow in every worker.
 */
const ENTRY_GROUPS: Record<string, string>[] = [
  { cli: 'scripts/cli/main.ts' },
  { warden: 'support/host/warden.ts' },
  { config: 'support/playwright/config.ts' },
  { index: 'support/playwright/index.ts', sight: 'support/sight/index.ts' },
  {
    session: 'support/playwright/session-setup.ts',
    reporter: 'support/playwright/reporter.ts',
    'redcheck-reporter': 'support/playwright/redcheck-reporter.ts',
  },
];

async function buildNodeCode(entryPoints: Record<string, string>): Promise<void> {
  await build({
    ...shared,
    entryPoints,
    outdir: dist,
    platform: 'node',
    target: 'node20',
    format: 'esm',
    splitting: true,
    chunkNames: `chunks/${Object.keys(entryPoints)[0]}-[name]-[hash]`,
    // zod is a hundred modules.
    external: Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies }).filter((name) => name !== 'zod'),
  });
}

/** Each `support/page/NAME/index.ts` becomes the script that `pageModule('NAME')` injects. */
async function buildPageCode(): Promise<void> {
  await build({
    ...shared,
    entryPoints: await named('support/page/*/index.ts', (file) => path.basename(path.dirname(file))),
    outdir: path.join(dist, 'page'),
    format: 'iife',
    globalName: 'pageModule',
    target: 'es2023',
    minify: true,
    loader: { '.css': 'text' },
  });
}

async function buildReviewUi(): Promise<void> {
  await build({
    ...shared,
    entryPoints: await named('web/ui/main.tsx', () => 'main'),
    outdir: path.join(dist, 'ui'),
    format: 'iife',
    target: 'es2022',
    minify: true,
  });
}

async function named(pattern: string, nameOf: (file: string) => string): Promise<Record<string, string>> {
  return Object.fromEntries((await glob(pattern, { cwd: root })).map((file) => [nameOf(file), file]));
}

await rm(dist, { recursive: true, force: true });
await Promise.all([...ENTRY_GROUPS.map(buildNodeCode), buildPageCode(), buildReviewUi()]);
await copyFile(path.join(root, 'node_modules/zod/LICENSE'), path.join(dist, 'zod.LICENSE'));
await chmod(path.join(dist, 'cli.js'), 0o755);
if (bin) {
  await copyFile(path.join(root, 'package.json'), path.join(dist, '../package.json'));
  await symlink(path.join(root, 'node_modules'), path.join(dist, '../node_modules'));
  await symlink(path.join(dist, 'cli.js'), bin);
}
