import { readFileSync } from 'node:fs';
import { readdir, rm, stat, utimes } from 'node:fs/promises';
import path from 'node:path';
import * as z from 'zod';
import { type Renderer, rendererId } from '../browser/renderer.js';
import type { Config } from '../config/schema.js';
import { Goldens } from '../goldens/store.js';
import { ifPresent, readIfPresent, sha256, writeJson } from '../host/files.js';
import { paintproofVersion } from '../host/installation.js';
import { stateDir } from '../host/state.js';
import { shortId } from './revision.js';

const KEPT_BASELINES = 8;
const MAY_BE_IN_USE_MS = 60 * 60 * 1000;

const manifestSchema = z.object({
  version: z.literal(1),
  /** Each image's name and hash. */
  images: z.array(z.tuple([z.string(), z.string()])),
  /** The shots or spec files that need no drawing again, whether or not they gave an image. */
  done: z.array(z.string()),
  /** All the pages, or all the spec files that take goldens, which the revision has. */
  inventory: z.array(z.string()).optional(),
});
export type Manifest = z.infer<typeof manifestSchema>;

export interface BaselineKey {
  commit: string;
  renderer: Renderer;
  /** All else that decides an image. */
  settings: unknown;
}

/** The images drawn from one commit by one renderer with one set of settings. It fills up as runs need them. */
export class Baseline {
  readonly images: Goldens;

  private constructor(
    root: string,
    private readonly dir: string,
  ) {
    this.images = new Goldens(root, path.join(dir, 'images'));
  }

  static async open(root: string, { commit, renderer, settings }: BaselineKey): Promise<Baseline> {
    const key = JSON.stringify([commit, rendererId(renderer), paintproofVersion(), settings]);
    const dir = stateDir(root, 'baselines', `${shortId(commit)}-${sha256(key).slice(0, 16)}`);
    await utimes(dir, new Date(), new Date());
    await dropLeastUsed(path.dirname(dir));
    return new Baseline(root, dir);
  }

  /** What is here. Damage counts as emptiness, since all of it can be drawn again. */
  async manifest(): Promise<Manifest> {
    const empty: Manifest = { version: 1, images: [], done: [] };
    const manifest = parseManifest(await readIfPresent(path.join(this.dir, 'baseline.json'))) ?? empty;
    for (const [name, hash] of manifest.images) {
      if (sha256((await this.images.readRaw(name)) ?? '') !== hash) return empty;
    }
    return manifest;
  }

  /** Call it inside `withRevision`, whose lock it relies on. */
  async add(
    images: AsyncIterable<[string, Buffer]>,
    { done, inventory }: Pick<Manifest, 'done' | 'inventory'>,
  ): Promise<void> {
    const before = await this.manifest();
    const hashes = new Map(before.images);
    for await (const [name, png] of images) {
      await this.images.write(name, png);
      hashes.set(name, sha256(png));
    }
    await writeJson(path.join(this.dir, 'baseline.json'), {
      version: 1,
      images: [...hashes],
      done: [...new Set([...before.done, ...done])],
      inventory: inventory ?? before.inventory,
    } satisfies Manifest);
  }
}

function parseManifest(bytes: Buffer | undefined): Manifest | undefined {
  try {
    return manifestSchema.parse(JSON.parse(String(bytes)));
  } catch {
    return undefined;
  }
}

async function dropLeastUsed(folder: string): Promise<void> {
  const dirs = (await readdir(folder)).map((name) => path.join(folder, name));
  const uses = await Promise.all(dirs.map(async (dir) => ({ dir, at: (await ifPresent(stat(dir)))?.mtimeMs ?? 0 })));
  for (const { dir, at } of uses.sort((a, b) => b.at - a.at).slice(KEPT_BASELINES)) {
    if (Date.now() - at > MAY_BE_IN_USE_MS) await rm(dir, { recursive: true, force: true });
  }
}

/** The settings that can change a baseline, with what they bring in from files and the environment. */
export function drawingSettings(config: Config): unknown {
  const { root, file, skips: _skips, workers: _workers, ...settings } = config;
  const pages = config.pages ?? [];
  const inputs = [
    // A step is a function, and may use anything in the file.
    pages.some(({ before }) => before) && file,
    ...[config, ...pages].map(({ storageState }) => storageState),
  ];
  const contents = inputs.map((input) => input && sha256(readOrEmpty(path.resolve(root, input))));
  return [settings, contents, config.app?.passEnv.map((name) => process.env[name])];
}

/** A missing file is reported by the shot that needs it. */
function readOrEmpty(file: string): Buffer | string {
  try {
    return readFileSync(file);
  } catch {
    return '';
  }
}
