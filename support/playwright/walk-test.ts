import path from 'node:path';
import { expect, type Locator, type Page, type TestInfo, test } from '@playwright/test';
import { Refusal } from '../host/errors.js';
import { describeShot } from '../runs/describe.js';
import { RunFolder } from '../runs/folder.js';
import { isPassing } from '../runs/record.js';
import { mannerOf } from '../walk/mode.js';
import type { Plan } from '../walk/plan.js';
import { filesOf, type WalkRecord, walkId } from '../walk/record.js';
import { runWalk } from '../walk/run.js';
import { failuresText, walkText } from '../walk/table.js';
import { GRACE_MS } from '../walk/waiting.js';
import { compareWithGolden, type GoldenOptions, goldenNameIn, nextSteps } from './golden-comparison.js';
import { requireSession } from './session.js';
import { addSpecShot } from './spec-shots.js';

type WalkPlan = Plan<GoldenOptions>;

/** The body of a walk's test. `plans` are those of all its subjects. */
export async function takeWalk(
  plan: WalkPlan,
  plans: WalkPlan[],
  { page, isHeaded }: { page: Page; isHeaded: boolean },
  info: TestInfo,
): Promise<void> {
  const session = requireSession();
  if ((page.context().browser()?.browserType().name() ?? 'chromium') !== 'chromium') {
    throw new Refusal('Walks work in Chromium alone.', 'Keep them to a Chromium project.');
  }
  const manner = mannerOf(isHeaded || session.browser.headed);
  // Each step has limits of its own, which give a better reason than the test's would.
  const allowance = plan.steps.reduce((sum, { timeout }) => sum + 2 * timeout + GRACE_MS, 0);
  info.setTimeout(manner.mode === 'straight' && info.timeout > 0 ? info.timeout + allowance : 0);

  const run = new RunFolder(session.runDir);
  const project = info.project.name || undefined;
  const record = await runWalk(plan, {
    page,
    run,
    manner,
    project,
    id: walkId([plan.name, plan.subject, project], `${info.testId} ${info.repeatEachIndex}`),
    ignoreRequests: session.ignoreRequests,
    offline: session.offline,
    enclose: (title, body) => test.step(title, () => withSoftFailures(body, info)),
    matchGolden: (subject, name, options) => matchGolden(subject, goldenName(name, plan), options),
  });
  await keepGoldensOnRequest(plans, plan, run, project);
  await report(record, run, info);
}

/** A soft assertion fails the test without throwing, and the table must agree with the test. */
async function withSoftFailures<T>(body: () => Promise<T>, info: TestInfo): Promise<T> {
  const before = info.errors.length;
  const result = await body();
  const soft = info.errors[before];
  if (soft) throw new Error(soft.message);
  return result;
}

function goldenName(name: string, { subject }: WalkPlan): string {
  return subject ? `${name}.${subject}` : name;
}

async function matchGolden(subject: Page | Locator, name: string, options: GoldenOptions): Promise<string> {
  const shot = await compareWithGolden(subject, name, options);
  if (isPassing(shot)) return `golden ${shot.name} ${shot.outcome === 'same' ? 'matches' : 'not compared'}`;
  throw new Error([`Golden ${shot.name}: ${shot.outcome}.`, ...describeShot(shot), ...nextSteps(shot)].join('\n'));
}

/** A full run would otherwise list the goldens of the subjects that it leaves out as orphans, to be deleted. */
async function keepGoldensOnRequest(plans: WalkPlan[], own: WalkPlan, run: RunFolder, project?: string): Promise<void> {
  if ((await run.read()).command !== 'test') return;
  for (const plan of plans.filter((other) => other.isOnRequest && other !== own)) {
    for (const { golden } of plan.steps) {
      if (!golden) continue;
      const base = goldenName(typeof golden === 'string' ? golden : golden.name, plan);
      const name = goldenNameIn(project, base);
      const message = `Not compared: the subject "${plan.subject}" runs on request.`;
      await addSpecShot(run, {
        shot: { name, page: '', width: 0, outcome: 'skipped', message, images: {}, causes: [] },
      });
    }
  }
}

async function report(record: WalkRecord, run: RunFolder, info: TestInfo): Promise<void> {
  const { markdown } = filesOf(run, record);
  await info.attach('steps.md', { path: markdown, contentType: 'text/markdown' });
  for (const { step, screenshot } of record.steps) {
    if (screenshot) await info.attach(step, { path: run.imageFile(screenshot), contentType: 'image/png' });
  }
  // `paintproof walk` prints the tables itself, after everything else.
  if ((await run.read()).command !== 'walk') console.log(`\n${walkText(record)}\n${path.relative('.', markdown)}`);
  const failures = failuresText(record, (image) => path.relative('.', run.imageFile(image)));
  if (!record.ok) throw Object.assign(new Error(failures), { stack: `Error: ${failures}` });
  // The verdict counts assertions, and a walk that ends on events has made none of Playwright's.
  expect(record.finished, 'every step was taken').toBe(true);
}
