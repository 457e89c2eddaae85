import type { Page } from 'playwright-core';
import { withoutSecrets } from '../host/text.js';
import type { RunFolder } from '../runs/folder.js';
import { Guide } from './guide.js';
import { Health } from './health.js';
import type { Manner } from './mode.js';
import type { Plan, PlannedStep } from './plan.js';
import { Presenter } from './presenter.js';
import { type Row, saveWalk, type WalkRecord } from './record.js';
import { blockerOf, failed, passed, type Taken } from './rows.js';
import { checkResult, reachOutcome, type Stage } from './step.js';
import { walkTitle } from './table.js';
import { within } from './waiting.js';

export interface Setting<Golden> extends Pick<Stage<Golden>, 'matchGolden'>, Pick<WalkRecord, 'id' | 'project'> {
  page: Page;
  run: RunFolder;
  manner: Manner;
  /** The config's `ignoreRequests`. */
  ignoreRequests: string[];
  offline: boolean;
  /** Runs one step, as a step of the test. */
  enclose<T>(title: string, body: () => Promise<T>): Promise<T>;
}

const START = 'Open the start page';
const HEALTH = 'No page errors or failed requests';
/** In a window the test itself has no limit. A development server may compile on the first request. */
const OPENING_MS = 120_000;
/** A page that hangs must not keep the table from being finished. */
const LAST_WORDS_MS = 10_000;

/** Takes a walk to its end. A step's failure is a row of the table, never an exception. */
export function runWalk<Golden>(plan: Plan<Golden>, setting: Setting<Golden>): Promise<WalkRecord> {
  return new Walker(plan, setting).walk();
}

class Walker<Golden> {
  private readonly stage: Stage<Golden>;
  private readonly steps: PlannedStep<Golden>[];
  private readonly taken: Taken[] = [];
  private readonly cleanUps: (() => unknown)[] = [];
  /** The row of a start that has not succeeded. */
  private start: Row | undefined = { step: START, status: 'failed', detail: 'The walk was cut short here.' };

  constructor(
    private readonly plan: Plan<Golden>,
    private readonly setting: Setting<Golden>,
  ) {
    const { page, manner, ignoreRequests, offline } = setting;
    const health = new Health(page, plan.ignore, ignoreRequests, offline);
    this.stage = { ...setting, health, presenter: new Presenter(new Guide(page), page, manner) };
    const explain = 'Nothing was thrown and no request failed during the walk.';
    const closing = { title: HEALTH, explain, needs: [], timeout: LAST_WORDS_MS, check: () => health.check() };
    this.steps = [...plan.steps, closing];
  }

  async walk(): Promise<WalkRecord> {
    try {
      await this.save();
      await this.open();
      for (const step of this.steps) await this.take(step);
      return await this.save();
    } finally {
      await within(LAST_WORDS_MS, 'Removing the guide', this.stage.presenter.guide.remove()).catch(() => {});
      for (const cleanUp of this.cleanUps.toReversed()) await cleanUp();
    }
  }

  private async open(): Promise<void> {
    const { page, presenter } = this.stage;
    const { plan } = this;
    try {
      const address = await plan.open({ page, onEnd: (cleanUp) => this.cleanUps.push(cleanUp) });
      await presenter.guide.install(plan.steps.flatMap(({ until }) => (until && 'event' in until ? until.event : [])));
      // Going to the same address with a fragment would load no new document, and so no guide.
      if (page.url() !== 'about:blank') await page.goto('about:blank');
      const status = (await page.goto(address, { timeout: OPENING_MS }))?.status() ?? 200;
      if (status >= 400) throw new Error(`${withoutSecrets(page.url())} answered with status ${status}.`);
      const list = this.steps.map(({ title }) => title);
      const title = walkTitle({ walk: plan.name, subject: plan.subject });
      await presenter.pause({ heading: 'Guided walk', title, text: plan.explain, list }, 'Start');
      this.start = undefined;
    } catch (error) {
      this.start = { step: START, status: 'failed', ...failed(error), screenshot: await this.screenshot() };
    }
  }

  private async take(step: PlannedStep<Golden>): Promise<void> {
    const { presenter } = this.stage;
    const row: Row = { step: step.title, explain: step.explain, status: 'blocked' };
    const obstacle = this.obstacleTo(step);
    if (obstacle) {
      this.taken.push({ step, row: { ...row, ...obstacle }, hadOutcome: false });
      return;
    }
    await this.save();
    const heading = `Step ${this.taken.length + 1} of ${this.steps.length}`;
    const taken = await this.attempt(step, heading, row);
    this.taken.push(taken);
    if (taken.row.status !== 'passed' && !presenter.loss) await this.tellOfFailure(heading, taken.row);
  }

  private obstacleTo(step: PlannedStep<Golden>): Partial<Row> | undefined {
    const { loss } = this.stage.presenter;
    const blocker = this.start ?? blockerOf(step, this.taken)?.row;
    if (blocker) return { detail: `Needs "${blocker.step}"` };
    if (!loss) return undefined;
    // A page that went between two steps fails the next, or no row would.
    return this.taken.some(({ row }) => row.status === 'failed') ? { detail: loss } : failed(loss);
  }

  private async attempt(step: PlannedStep<Golden>, heading: string, row: Row): Promise<Taken> {
    const { presenter, health } = this.stage;
    if (step.title !== HEALTH) health.during = { title: `"${step.title}"`, broken: step.broken };
    let hadOutcome = false;
    const body = async (): Promise<string | undefined> => {
      const result = await reachOutcome(step, { heading, title: step.title, text: step.explain }, this.stage, row);
      hadOutcome = true;
      return checkResult(step, result, this.stage);
    };
    const startedAt = presenter.busyMs();
    const verdict = await this.setting
      .enclose(step.title, () => presenter.whileOpen(body()))
      .then(
        (detail) => passed(step, detail),
        (error: unknown) => (presenter.loss ? failed(presenter.loss) : failed(error, step.broken)),
      );
    const ms = Math.round(presenter.busyMs() - startedAt);
    const screenshot = verdict.error === undefined ? undefined : await this.screenshot();
    return { step, hadOutcome, row: { ...row, ...verdict, ms, screenshot } };
  }

  private async tellOfFailure(heading: string, { step, status, detail }: Row): Promise<void> {
    const verdict = status === 'broken' ? 'is known to be broken' : 'failed';
    const words = { heading: `${heading} ${verdict}`, title: step, text: detail, isFailure: true };
    await this.save();
    // A page that has gone is the next step's to report.
    await this.stage.presenter.pause(words, 'Continue').catch(() => {});
  }

  private async screenshot(): Promise<string | undefined> {
    const { presenter, run } = this.stage;
    if (presenter.loss) return undefined;
    await presenter.clear().catch(() => {});
    const png = await presenter.guide.picture();
    return png && run.addImage(png);
  }

  /** What is on disk always reads as it should if the process were killed now. */
  private async save(): Promise<WalkRecord> {
    const { id, project, manner, run } = this.setting;
    const ahead = this.steps
      .slice(this.taken.length)
      .map(
        ({ title, explain }, index): Row =>
          index === 0 && !this.start
            ? { step: title, explain, status: 'failed', detail: 'The walk was cut short here.' }
            : { step: title, explain, status: 'blocked', detail: 'Not reached' },
      );
    const steps = [...(this.start ? [this.start] : []), ...this.taken.map(({ row }) => row), ...ahead];
    const finished = ahead.length === 0;
    const ok = steps.every(({ status }) => status !== 'failed');
    const { name: walk, subject } = this.plan;
    const record: WalkRecord = { version: 1, id, walk, subject, project, mode: manner.mode, ok, finished, steps };
    await saveWalk(run, record);
    return record;
  }
}
