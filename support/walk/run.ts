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
  /** Runs one step, as a step of the test. */
  enclose(title: string, body: () => Promise<void>): Promise<void>;
}

const START = 'Open the start page';
const HEALTH = 'No page errors or failed requests';
/** A page that hangs must not keep the table from being finished. */
const LAST_WORDS_MS = 10_000;

/** Takes a walk to its end. A failure is a row of the table, never an exception. */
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
    const { page, manner, ignoreRequests } = setting;
    const health = new Health(page, plan.ignore, ignoreRequests);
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
      const { guide } = this.stage.presenter;
      await within(
        LAST_WORDS_MS,
        '',
        guide.dropInput(false).then(() => guide.remove()),
      ).catch(() => {});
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
      const status = (await page.goto(address))?.status() ?? 200;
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
    const { presenter, health } = this.stage;
    const row: Row = { step: step.title, explain: step.explain, status: 'blocked' };
    const taken: Taken = { step, row, hadOutcome: false };
    const blocker = this.start ?? blockerOf(step, this.taken)?.row;
    if (blocker || presenter.loss) {
      // A page that went between two steps fails the next, or no row would.
      const isFirstLoss = !blocker && this.taken.every((earlier) => earlier.row.status !== 'failed');
      Object.assign(
        row,
        isFirstLoss ? failed(presenter.loss) : { detail: blocker ? `Needs "${blocker.step}"` : presenter.loss },
      );
      this.taken.push(taken);
      return;
    }
    await this.save();
    if (step.title !== HEALTH) health.during = { title: `"${step.title}"`, broken: step.broken };
    const heading = `Step ${this.taken.length + 1} of ${this.steps.length}`;
    const [startedAt, idleBefore] = [performance.now(), presenter.idleMs];
    const stop = (): number => Math.round(performance.now() - startedAt - (presenter.idleMs - idleBefore));
    try {
      let detail: string | undefined;
      const body = async (): Promise<void> => {
        const result = await reachOutcome(step, { heading, title: step.title, text: step.explain }, this.stage, row);
        taken.hadOutcome = true;
        detail = await checkResult(step, result, this.stage);
      };
      await this.setting.enclose(step.title, () => presenter.whileOpen(body()));
      Object.assign(row, passed(step, detail), { ms: stop() });
    } catch (error) {
      Object.assign(row, failed(presenter.loss ?? error, presenter.loss ? undefined : step.broken), { ms: stop() });
      row.screenshot = await this.screenshot();
    }
    this.taken.push({ ...taken, row: { ...row } });
    if (row.status !== 'passed' && !presenter.loss) await this.tellOfFailure(heading, row);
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
    const picture = presenter.clear().then(() => presenter.guide.picture());
    const png = await within(LAST_WORDS_MS, '', picture).catch(() => undefined);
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
