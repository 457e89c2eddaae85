import { existsSync } from 'node:fs';
import path from 'node:path';
import { globSync } from 'tinyglobby';
import { importDefault } from '../config/import-default.js';
import type { UserConfig } from '../config/schema.js';
import { readIfPresent } from '../host/files.js';
import { shellQuote } from '../host/process.js';

type App = NonNullable<UserConfig['app']>;

export interface DetectedProject {
  /** Absent when nothing in the folder says how to serve it. */
  app?: App;
  /** What gave it away, for the user to check. */
  evidence?: string;
  /** The project's own Playwright config. */
  playwrightConfig?: string;
  /** Another test runner would take a `.spec.ts` file for its own. */
  hasOtherRunner: boolean;
}

interface Manifest {
  scripts?: Record<string, string>;
  dependencies?: Record<string, string>;
  devDependencies?: Record<string, string>;
}

interface PlaywrightSettings {
  use?: { baseURL?: string };
  webServer?: WebServer | WebServer[];
}

interface WebServer {
  command: string;
  url?: string;
  port?: number;
  cwd?: string;
}

/** The first that the project depends on wins, since several are built on Vite. */
const PREVIEW_SERVERS: Record<string, { build: string; serve: string }> = {
  next: { build: 'next build', serve: 'next start --hostname 127.0.0.1 --port {port}' },
  astro: { build: 'astro build', serve: 'astro preview --host 127.0.0.1 --port {port}' },
  vite: { build: 'vite build', serve: 'vite preview --host 127.0.0.1 --port {port} --strictPort' },
};
const SITE_FOLDERS = ['dist', 'build', '_site', 'out', '.', 'public', 'site', 'www', 'docs'];

export async function detectProject(root: string): Promise<DetectedProject> {
  const manifest: Manifest = JSON.parse(
    new TextDecoder().decode(await readIfPresent(path.join(root, 'package.json'))) || '{}',
  );
  const packages = { ...manifest.dependencies, ...manifest.devDependencies };
  const [playwrightConfig] = globSync('playwright.config.{ts,mts,cts,js,mjs,cjs}', { cwd: root });
  const theirs: PlaywrightSettings = playwrightConfig ? await importDefault(path.join(root, playwrightConfig)) : {};
  const build = manifest.scripts?.build && 'npm run build';
  const found =
    fromFramework(packages, build) ?? fromWebServer(theirs) ?? fromFolder(root, build) ?? fromBaseUrl(theirs);
  const hasOtherRunner = playwrightConfig !== undefined || ['vitest', 'jest', 'mocha'].some((name) => name in packages);
  return { ...found, playwrightConfig, hasOtherRunner };
}

type Found = { app: App; evidence: string } | undefined;

function fromFramework(packages: Record<string, string>, build: string | undefined): Found {
  const [name, commands] = Object.entries(PREVIEW_SERVERS).find(([candidate]) => candidate in packages) ?? [];
  return commands && { app: { ...commands, build: build || commands.build }, evidence: `it depends on ${name}` };
}

function fromWebServer({ webServer, use }: PlaywrightSettings): Found {
  const servers = [webServer ?? []].flat();
  const portOf = ({ port, url }: Partial<WebServer>): number | undefined =>
    port ?? (Number(URL.parse(url ?? '')?.port) || undefined);
  const server = servers.find((candidate) => portOf(candidate) === portOf({ url: use?.baseURL })) ?? servers[0];
  if (!server) return undefined;
  const serve = server.cwd ? `cd ${shellQuote(server.cwd)} && ${server.command}` : server.command;
  return { app: { serve, port: portOf(server) }, evidence: "Playwright's config has a webServer" };
}

function fromFolder(root: string, build: string | undefined): Found {
  const dir = SITE_FOLDERS.find(
    (folder) => existsSync(path.join(root, folder)) && globSync('*.html', { cwd: path.join(root, folder) }).length > 0,
  );
  const isOutput = dir !== undefined && SITE_FOLDERS.indexOf(dir) < SITE_FOLDERS.indexOf('.');
  return dir
    ? { app: { build: (isOutput && build) || undefined, dir }, evidence: `${dir}/ holds HTML files` }
    : undefined;
}

function fromBaseUrl({ use }: PlaywrightSettings): Found {
  return use?.baseURL ? { app: { url: use.baseURL }, evidence: "Playwright's config has a baseURL" } : undefined;
}
