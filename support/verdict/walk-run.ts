import path from 'node:path';
import { Refusal } from '../host/errors.js';
import { scratchDir } from '../host/scratch.js';
import { RunFolder } from '../runs/folder.js';
import { walkEnvironment } from '../walk/mode.js';
import { filesOf, readWalks, type WalkRecord } from '../walk/record.js';
import {
  type Listed,
  REQUEST_VARIABLE,
  readCatalogue,
  refuseUnknown,
  WALK_TAG,
  type WalkRequest,
} from '../walk/request.js';
import { listTests } from './playwright.js';
import { configFor, runTests, type TestOutcome, type TestRequest } from './test-run.js';

export interface WalkOutcome extends TestOutcome {
  walks: (WalkRecord & { files: ReturnType<typeof filesOf> })[];
}

/** Loads the project's spec files, and gives each of their walks on each of its subjects. */
export async function listWalks(request: Pick<TestRequest, 'cwd' | 'args' | 'signal'>): Promise<Listed[]> {
  const catalogue = path.join(scratchDir('walks'), 'walks.jsonl');
  const env = { ...process.env, [REQUEST_VARIABLE]: JSON.stringify({ catalogue } satisfies WalkRequest) };
  const { report, output } = await listTests({ ...request, root: (await configFor(request)).root, env });
  if (!report || report.errors.length > 0) {
    throw new Refusal(`The spec files could not be loaded:\n${report?.errors.join('\n') ?? output}`);
  }
  const listed = await readCatalogue(catalogue);
  if (listed.length > 0) return listed;
  throw new Refusal('No spec file has a walk.', "Call walk() from 'paintproof' in a file that Playwright picks up.");
}

export async function runWalks(listed: Listed[], asked: WalkRequest, request: TestRequest): Promise<WalkOutcome> {
  refuseUnknown(listed, asked);
  Object.assign(process.env, walkEnvironment(), { [REQUEST_VARIABLE]: JSON.stringify(asked) });
  // A person can follow one window, and is not asked to take a failed walk again.
  const forPerson = process.env.HEADED === '1' ? ['--workers=1', '--retries=0', '--global-timeout=0'] : [];
  const args = [...request.args, `--grep=${WALK_TAG}`, ...forPerson];
  const outcome = await runTests({ ...request, args, command: 'walk' });

  const runDir = outcome.report?.runDir;
  const run = runDir ? new RunFolder(runDir) : undefined;
  const walks = run ? (await readWalks(run)).map((walk) => ({ ...walk, files: filesOf(run, walk) })) : [];
  return { ...outcome, walks };
}
