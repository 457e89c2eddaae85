import { existsSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import path from 'node:path';
import { withPathsMoved } from '../baseline/app.js';
import { Baseline, drawingSettings, type Manifest } from '../baseline/cache.js';
import { type Drawing, revisionEnvironment, withRevision } from '../baseline/workspace.js';
import { type Renderer, rendererId } from '../browser/renderer.js';
import { readStamp } from '../goldens/stamp.js';
import { Goldens } from '../goldens/store.js';
import { Refusal } from '../host/errors.js';
import { scratchDir } from '../host/scratch.js';
import { escapeRegExp, lastOutput } from '../host/text.js';
import type { Workspace } from '../host/workspace.js';
import { REQUIRE_VARIABLE, whyRequired } from '../skips/components.js';
import { readArguments } from './arguments.js';
import { goldenSpecsOf } from './golden-specs.js';
import { refuseOutsideServers } from './outside-servers.js';
import { listTests, type PlaywrightRequest, runPlaywright } from './playwright.js';
import { type ReportedTest, specFilesOf } from './report.js';
import { pickedUpFiles } from './spec-files.js';

export interface SpecsDrawing extends Drawing {
  cwd: string;
  args: string[];
  renderer: Renderer;
  executable: string;
  signal?: AbortSignal;
}

/** The user's options that decide what is drawn. Filters do not carry over, since they name today's tests. */
const DECIDING_OPTIONS = ['config', 'tsconfig', 'browser', 'project'];
const PACING_OPTIONS = ['workers', 'timeout', 'retries'];

/** Runs the revision's own specs against its own app, and gives the folder of the images that they took. */
export async function drawSpecs(drawing: SpecsDrawing): Promise<string> {
  const { config, cwd, args, renderer, revision } = drawing;
  const { custom } = readArguments(args);
  const settings = [
    'test',
    drawingSettings(config),
    path.relative(config.root, cwd),
    carried(args, DECIDING_OPTIONS),
    custom,
  ];
  const baseline = await Baseline.open(config.root, { commit: revision.commit, renderer, settings });

  const selected = await selectedSpecs(drawing);
  if (selected?.length === 0) return baseline.images.dir;
  // A spec file that is gone may have been renamed to one that is selected.
  const isWanted = (file: string): boolean =>
    !selected || selected.includes(file) || !existsSync(path.join(config.root, file));
  const missingFrom = ({ inventory, done }: Manifest): string[] | undefined =>
    inventory?.filter((file) => isWanted(file) && !done.includes(file));
  if (missingFrom(await baseline.manifest())?.length === 0) return baseline.images.dir;

  await withRevision(drawing, async (workspace) => {
    const request = requestIn(workspace, drawing);
    const manifest = await baseline.manifest();
    const inventory = manifest.inventory ?? goldenSpecsOf(await pickedUpFiles(request), workspace.root);
    const files = missingFrom({ ...manifest, inventory }) ?? [];
    const goldens = new Goldens(workspace.root);
    // With no goldens, Playwright's update mode stores each shot, whichever paintproof the revision uses.
    await rm(goldens.dir, { recursive: true, force: true });
    const tests = files.length > 0 ? await runFiles(files, request, drawing) : [];
    const unsettled = tests.filter(mayGoOtherwise).map(({ file }) => path.relative(workspace.root, file));
    await baseline.add(imagesIn(goldens), { done: files.filter((file) => !unsettled.includes(file)), inventory });
  });
  return baseline.images.dir;
}

/** Today's spec files that the arguments select and that may take goldens. Nothing stands for all of them. */
async function selectedSpecs(drawing: SpecsDrawing): Promise<string[] | undefined> {
  const { root } = drawing.config;
  const { isWhole, options } = readArguments(drawing.args);
  if (isWhole && !options.shard) return undefined;
  const { report } = await listTests({ ...drawing, root });
  return report?.errors.length === 0 ? goldenSpecsOf(specFilesOf(report.tests), root) : undefined;
}

function carried(args: string[], names: string[], mapValue = (value: string): string => value): string[] {
  const { options } = readArguments(args);
  return names.flatMap((name) => [options[name] ?? []].flat().map((value) => `--${name}=${mapValue(String(value))}`));
}

function requestIn(workspace: Workspace, { config, cwd, args, executable, signal }: SpecsDrawing): PlaywrightRequest {
  const { top } = workspace.snapshot.repository;
  const moved = (text: string): string => withPathsMoved(workspace, text);
  const oldCwd = path.join(workspace.root, path.relative(config.root, cwd));
  if (!existsSync(oldCwd)) throw new Refusal(`It has no folder ${path.relative(top, cwd)}.`);
  return {
    command: 'test',
    root: workspace.root,
    cwd: oldCwd,
    args: [...carried(args, [...DECIDING_OPTIONS, ...PACING_OPTIONS], moved), ...readArguments(args).custom],
    env: {
      PWTEST_CACHE_DIR: path.join(workspace.home, 'compiled'),
      ...revisionEnvironment(),
      PAINTPROOF_CHROMIUM: executable,
    },
    signal,
  };
}

async function runFiles(
  files: string[],
  request: PlaywrightRequest,
  { log, notice }: Drawing,
): Promise<ReportedTest[]> {
  const patterns = files.map((file) => `^${escapeRegExp(path.join(request.root, file))}$`);
  const options = [
    '--update-snapshots=changed',
    '--reporter=list',
    '--max-failures=0',
    '--pass-with-no-tests',
    `--output=${scratchDir('output')}`,
  ];
  const { report, output } = await runPlaywright({
    ...request,
    args: [...patterns, ...options, ...request.args],
    onOutput: log,
  });
  request.signal?.throwIfAborted();
  if (report?.errors.length !== 0)
    throw new Refusal('Its specs did not run.', lastOutput(report?.errors.join('\n') ?? output));
  const { tests } = report;
  await refuseOutsideServers(tests.flatMap(({ origins }) => origins));
  for (const { name, outcome } of tests)
    if (outcome === 'failed') notice(`This test fails there, so its later shots are missing: ${name}`);
  return tests;
}

/** Such a test may take more shots next time, so its file is drawn again then. */
function mayGoOtherwise({ outcome, skip }: ReportedTest): boolean {
  if (!skip) return outcome !== 'passed';
  return whyRequired(skip.component, { [REQUIRE_VARIABLE]: 'all' }) !== undefined;
}

async function* imagesIn(goldens: Goldens): AsyncIterable<[string, Buffer]> {
  for (const name of await goldens.names()) {
    const png = await goldens.read(name);
    const drawnBy = png && readStamp(png)?.renderer;
    if (!drawnBy) continue;
    const ownSet = `${rendererId(drawnBy)}/`;
    yield [name.startsWith(ownSet) ? name.slice(ownSet.length) : name, png];
  }
}
