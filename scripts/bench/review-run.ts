import { linkSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { Goldens } from '../../support/goldens/store.js';
import { withChunks } from '../../support/image/chunks.js';
import { lastRunWithShots } from '../../support/runs/approve.js';
import type { RunFolder } from '../../support/runs/folder.js';
import { startRun } from '../../support/runs/history.js';
import type { ShotResult } from '../../support/runs/record.js';
import { timeNode } from './measure.js';
import { benchProject, CLI } from './project.js';

export const SHOTS = 2000;
const WITH_OWN_IMAGES = 30;
const LATER_RUNS = 9;

function pageOf(height: number): string {
  const row = (at: number): string =>
    `<p><b>Order ${at * 7919}</b> ${'Two ferns and a fig, packed with care. '.repeat(3)}`;
  const rows = Array.from({ length: height / 40 }, (_, at) => row(at)).join('');
  return `<!doctype html><link rel="stylesheet" href="site.css"><h1>Orders</h1>${rows}`;
}

const styleOf = (colour: string): string =>
  `body { margin: 0; font: 16px/40px sans-serif } p { margin: 0 } h1 { position: absolute; right: 0 } p:nth-child(9n) b { color: ${colour} }`;

/**
 * A real check of two pages, with one of its shots then repeated to make a large run, in a project with ten such runs.
 * The copies that the benchmark opens have image files of their own, so no cache helps.
 */
export async function largeRun(): Promise<{ dir: string; id: string; names: string[]; tall: string }> {
  const dir = benchProject({ 'page.html': pageOf(2400), 'tall.html': pageOf(20_000), 'site.css': styleOf('black') });
  const check = [CLI, 'check', '--widths', '1280'];
  timeNode(dir, check);
  timeNode(dir, [CLI, 'approve', '--all']);
  writeFileSync(path.join(dir, 'site.css'), styleOf('crimson'));
  const { stdout, stderr } = timeNode(dir, check);

  const run = await lastRunWithShots(dir);
  const [model, tall] = (await run.read()).shots;
  if (model?.outcome !== 'changed' || tall?.outcome !== 'changed') throw new Error(stdout + stderr);
  const goldens = new Goldens(dir);
  const shots: ShotResult[] = [];
  for (let at = 0; at < SHOTS - 1; at++) {
    const name = `page-${at}@1280`;
    linkSync(goldens.fileOf(model.name), goldens.fileOf(name));
    shots.push({
      ...model,
      name,
      images: at < WITH_OWN_IMAGES ? await copiesOf(run, model.images, name) : model.images,
    });
  }
  const { id } = await run.update({ shots: [...shots, tall] });
  for (let later = 0; later < LATER_RUNS; later++)
    await (await startRun(dir, { command: 'check' })).finish({ shots, exitStatus: 1 });
  return { dir, id, names: shots.map(({ name }) => name), tall: tall.name };
}

async function copiesOf(run: RunFolder, images: ShotResult['images'], name: string): Promise<ShotResult['images']> {
  const mark = { type: 'tEXt', data: Buffer.from(`copy\0${name}`) };
  const copies = Object.entries(images).map(async ([role, id]) => [
    role,
    await run.addImage(withChunks(await run.readImage(id), [mark])),
  ]);
  return Object.fromEntries(await Promise.all(copies));
}
