import path from 'node:path';
import { type Locator, type Page, type TestInfo, test } from '@playwright/test';
import { type Hearing, judgeByStandard, storedGoldens } from '../baseline/standard.js';
import { identify, type Renderer } from '../browser/renderer.js';
import { PATIENCE_AFTER_ACTION_MS, resume } from '../capture/settle.js';
import { takeShot } from '../capture/shot.js';
import { parseSettings } from '../config/load.js';
import { type Tolerance, toleranceSchema } from '../config/pages.js';
import { fileOfName } from '../goldens/names.js';
import { Refusal } from '../host/errors.js';
import { shellQuote } from '../host/process.js';
import { pagePathOf } from '../host/text.js';
import { RULE_OFF_ANNOTATION } from '../redcheck/plan.js';
import { RunFolder } from '../runs/folder.js';
import { asSame, isApprovable, type ShotResult } from '../runs/record.js';
import type { Camera } from '../shots/judge.js';
import { GOLDEN_WITHOUT_HISTORY, HEADED_GOLDEN, IGNORED_GOLDEN } from '../skips/components.js';
import { appendSkips } from '../skips/report.js';
import { ORIGIN_ANNOTATION } from '../verdict/report.js';
import { limitWithinTest, nameOfTest } from './running-test.js';
import { requireSession, type Session } from './session.js';
import { addSpecShot } from './spec-shots.js';

export interface GoldenOptions {
  /** Elements to leave out. They add to the config's `mask`. */
  mask?: (Locator | string)[];
  /** For a page: `false` takes the viewport as it is scrolled now. Default: true. */
  fullPage?: boolean;
  /** Whether to add what scrolling boxes hide. Default: as `fullPage`. */
  scrollers?: boolean;
  tolerance?: Tolerance;
  /** The document's expected HTTP status. Default: any success. */
  status?: number;
  allowBlank?: boolean;
  /** Milliseconds for the page to come to rest. Default: the config's `timeout`, within half the test's own. */
  timeout?: number;
}

/** Judges the shot, adds it to the run record and attaches its images to the running test. */
export async function compareWithGolden(
  subject: Page | Locator,
  name: string,
  options: GoldenOptions,
): Promise<ShotResult> {
  const session = requireSession();
  const info = test.info();
  const [page, element] = 'goto' in subject ? [subject] : [subject.page(), subject];
  const run = new RunFolder(session.runDir);
  const identity = {
    name: goldenNameIn(info.project.name, name),
    page: pagePathOf(page.url()),
    width: page.viewportSize()?.width ?? 0,
    test: nameOfTest(info),
  };
  fileOfName(name);
  const tolerance = options.tolerance && parseSettings(toleranceSchema, options.tolerance, 'The tolerance');

  const renderer = await pinnedRenderer(page);
  if (info.project.ignoreSnapshots) return notCompared(identity, IGNORED_GOLDEN, 'snapshots are ignored', run);
  if (renderer.flavour === 'headed') return notCompared(identity, HEADED_GOLDEN, 'the browser is headed', run);
  const origin = /^https?:/.test(page.url()) && new URL(page.url()).origin;
  if (origin) info.annotations.push({ type: ORIGIN_ANNOTATION, description: origin });

  const camera = cameraFor(page, { ...options, element }, session, info);
  const allowBlank = options.allowBlank ?? element !== undefined;
  const { root, standard } = session;
  const hearing: Hearing = { root, standard, run, renderer, owner: 'test' };
  const isSabotaged = info.annotations.some(({ type }) => type === RULE_OFF_ANNOTATION);
  const judged = await judgeByStandard({ ...identity, camera, tolerance, allowBlank, isSabotaged }, hearing);
  const shot = await updateIfAsked(judged, info, hearing);
  if (standard.kind === 'no-history' && shot.goldenRenderer) {
    const why = `another renderer drew it, and it cannot be redrawn because ${standard.why}`;
    return notCompared(identity, GOLDEN_WITHOUT_HISTORY, why, run);
  }
  await addSpecShot(run, { shot, renderer });
  for (const [role, id] of Object.entries(shot.images)) {
    await info.attach(`${shot.name}-${role}.png`, { path: run.imageFile(id), contentType: 'image/png' });
  }
  return shot;
}

/** The test goes on, and the verdict accounts for the comparison as it does for any other skip. */
async function notCompared(
  identity: Pick<ShotResult, 'name' | 'page' | 'width' | 'test'>,
  component: string,
  why: string,
  run: RunFolder,
): Promise<ShotResult> {
  const shot: ShotResult = {
    ...identity,
    outcome: 'skipped',
    message: `Not compared: ${why}.`,
    images: {},
    causes: [],
  };
  test.info().annotations.push({ type: 'golden not compared', description: `${shot.name}: ${why}` });
  appendSkips([{ component, reason: `a golden was not compared: ${why}`, test: shot.test }]);
  await addSpecShot(run, { shot });
  return shot;
}

async function pinnedRenderer(page: Page): Promise<Renderer> {
  const browser = page.context().browser();
  if (browser?.browserType().name() !== 'chromium') {
    throw new Refusal('toMatchGolden works in Chromium alone.', 'Keep these specs to a Chromium project.');
  }
  const { renderer, isPinned } = await identify(browser);
  if (isPinned) return renderer;
  throw new Refusal(
    "This browser was not started with paintproof's rendering flags, so its images would not repeat.",
    "Import `test` from 'paintproof'. Start a remote Playwright server with --unsafe.",
  );
}

function cameraFor(
  page: Page,
  options: GoldenOptions & { element?: Locator },
  session: Session,
  info: TestInfo,
): Camera {
  const timeout = options.timeout ?? limitWithinTest(session.timeout, info);
  const mask = [...session.mask, ...(options.mask ?? [])];
  const shotOptions = { ...options, mask, timeout, ignoreRequests: session.ignoreRequests };
  return async (use) => {
    try {
      return await use(await takeShot(page, { ...shotOptions, patience: PATIENCE_AFTER_ACTION_MS, isAwaited: true }));
    } finally {
      await resume(page);
    }
  };
}

/** Playwright's default mode writes missing snapshots. Here only a mode that someone chose writes. */
async function updateIfAsked(shot: ShotResult, info: TestInfo, hearing: Hearing): Promise<ShotResult> {
  const mode = info.config.updateSnapshots;
  const isAsked = mode === 'all' || mode === 'changed' || (mode === 'missing' && shot.outcome === 'new');
  if (!isAsked || !isApprovable(shot) || !shot.images.actual || hearing.standard.kind === 'revision') return shot;
  const goldens = storedGoldens(hearing);
  const png = await hearing.run.readImage(shot.images.actual);
  await goldens.locked(() => goldens.write(shot.name, png));
  console.log(`Wrote ${path.relative(process.cwd(), goldens.fileOf(shot.name))}`);
  return asSame(shot);
}

export function goldenNameIn(project: string | undefined, name: string): string {
  return [name, project].filter(Boolean).join('.').normalize();
}

/** What to do about a shot that is new or changed. */
export function nextSteps(shot: ShotResult): string[] {
  if (!isApprovable(shot)) return [];
  if (requireSession().standard.kind === 'revision') return ['Look at it with: npx paintproof review'];
  return [`If this is right: npx paintproof approve ${shellQuote(shot.name)}`];
}
