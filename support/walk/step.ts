import type { Locator, Page } from 'playwright-core';
import type { RunFolder } from '../runs/folder.js';
import { carryOut } from './action.js';
import { watchEnding } from './endings.js';
import type { Health } from './health.js';
import { Assertion, type Outcome } from './outcome.js';
import type { PlannedStep } from './plan.js';
import type { Presenter, Words } from './presenter.js';
import { reachTargets } from './reach.js';
import type { Row } from './record.js';
import { GRACE_MS, within } from './waiting.js';

export interface Stage<Golden> {
  page: Page;
  run: RunFolder;
  presenter: Presenter;
  health: Health;
  /** Throws when the shot does not match. */
  matchGolden(subject: Page | Locator, name: string, options: Partial<Golden>): Promise<string>;
}

/** Playwright's own actions may wait for ever, and would then never say what for. */
const LEAST_ACTION_TIMEOUT_MS = 10_000;

/** Takes the step as far as its outcome, and gives the outcome's value. */
export async function reachOutcome<Golden>(
  step: PlannedStep<Golden>,
  words: Words,
  stage: Stage<Golden>,
  row: Row,
): Promise<unknown> {
  const { page, presenter } = stage;
  const { act, timeout } = step;
  page.setDefaultTimeout(Math.max(timeout, LEAST_ACTION_TIMEOUT_MS));
  page.setDefaultNavigationTimeout(Math.max(timeout, GRACE_MS));
  const targets = targetsOf(step, page);
  const [target] = targets;
  presenter.guide.page = target?.page() ?? page;
  if (target) {
    const reaching = reachTargets(targets, { timeout, isActedOn: act !== undefined });
    await within(timeout + GRACE_MS, 'Looking for the target', reaching);
  }

  // Not sooner: measuring a target hides it for a moment, which could pass for the outcome.
  const outcome = watchOutcome(step, stage);
  try {
    await presenter.present(words, targets);
    const picture = await presenter.guide.picture();
    row.picture = picture && (await stage.run.addImage(picture));
    if (act && target && outcome) {
      return await carryOut({ words, targets, outcome, timeout, act: () => act(target, page) }, presenter, row);
    }
    const prompt = target ? 'Look at the lit part: the walk checks it.' : 'The walk checks this itself.';
    await presenter.pause({ ...words, prompt }, 'Continue', targets);
    await presenter.clear();
    return await outcome?.expect(timeout);
  } finally {
    outcome?.stop();
  }
}

/** Runs what follows the outcome, with no guide in the page, and gives the table's detail. */
export async function checkResult<Golden>(
  { check, golden, timeout }: PlannedStep<Golden>,
  result: unknown,
  stage: Stage<Golden>,
): Promise<string | undefined> {
  const { page, presenter } = stage;
  presenter.guide.page = presenter.guide.page.isClosed() ? page : presenter.guide.page;
  await presenter.clear();
  const said = await within(timeout + GRACE_MS, '`check`', check?.(page, result));
  if (said === false) throw new Error('`check` gave false.');
  const details = typeof said === 'string' || typeof said === 'number' ? [String(said)] : [];
  if (golden) {
    const { name, of, ...options } = typeof golden === 'string' ? { name: golden, of: undefined } : golden;
    details.push(await stage.matchGolden(of?.(page) ?? page, name, options as Partial<Golden>));
  }
  return details.join('; ') || undefined;
}

function targetsOf({ target, also }: PlannedStep<unknown>, page: Page): Locator[] {
  const targets = target ? [target(page), ...(also?.(page) ?? [])] : [];
  if (targets.every((one) => typeof one?.elementHandles === 'function')) return targets;
  throw new Error('`target` must give one locator, and `also` a list of them. Neither may be async.');
}

function watchOutcome<Golden>({ until }: PlannedStep<Golden>, stage: Stage<Golden>): Outcome | undefined {
  const { page, presenter, health } = stage;
  if (typeof until === 'function') return new Assertion(until, page);
  return until && watchEnding(until, presenter.guide.page, presenter.guide, (request) => health.excuse(request));
}
