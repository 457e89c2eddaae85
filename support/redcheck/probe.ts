import { setTimeout as sleep } from 'node:timers/promises';
import type { BrowserContext, Page } from 'playwright-core';
import { type PageReport, REPORT_BINDING } from '../page/redcheck/format.js';
import { inEachFrame, inPage } from './in-page.js';
import { filmFrame, look, type Studio } from './look.js';
import { type Moment, pauseAtSteps } from './pauses.js';
import { type Evidence, type Mutation, type Plan, setMark, stillToLookFor, type Task } from './plan.js';
import { SheetReader } from './sheet-reader.js';

export interface Assignment {
  plan: Plan;
  task: Task;
  studio: Studio;
  /** Runs work that must not count against the test's time limit. */
  offTheClock(work: () => Promise<void>): Promise<void>;
}

/** A page with a dialog open answers nothing, and the test's next step may be the one that closes it. */
const ANSWER_MS = 5000;

/** Each context of this worker that is open, and the task that it was set up for. */
const contexts = new Map<BrowserContext, string>();
const reader = new SheetReader();
let current: Probe | undefined;

/** What is off in the test that is running. */
export function currentMutation(): Mutation | undefined {
  const task = current?.assignment.task;
  return task && 'mutation' in task ? task.mutation : undefined;
}

/** Carries out one test's task in every page that the test opens, and gathers the evidence. */
export class Probe {
  readonly evidence: Evidence = {
    sheets: [],
    unreadable: [],
    shown: [],
    contents: [],
    sharesContext: contexts.size > 0,
    hasCrashed: false,
    looks: {},
    film: [],
  };
  private readonly taskKey: string;
  private readonly lastContents = new WeakMap<Page, string | undefined>();
  private pausing = Promise.resolve();

  constructor(readonly assignment: Assignment) {
    this.taskKey = JSON.stringify(assignment.task);
    current = this;
  }

  async attach(context: BrowserContext): Promise<void> {
    const { task } = this.assignment;
    // A context may outlive its test, and then serves the later ones that have the same task.
    const probe = (): Probe | undefined => (current?.taskKey === this.taskKey ? current : undefined);
    contexts.set(context, this.taskKey);
    context.on('close', () => contexts.delete(context));
    context.on('page', (page) => page.on('crash', () => probe()?.noteCrash()));
    if (task.kind === 'survey') context.on('response', (response) => reader.keep(response));
    pauseAtSteps(context, async (pages, moment) => probe()?.pause(pages, moment));
    await context.exposeBinding(REPORT_BINDING, ({ page }, json: string) => probe()?.hear(JSON.parse(json), page));
    const orders = { surveys: task.kind === 'survey', off: currentMutation(), knownSheets: reader.knownSheets };
    await context.addInitScript(inPage.initScript('install', orders));
  }

  async finish(): Promise<Evidence> {
    const open = [...contexts].filter(([, taskKey]) => taskKey === this.taskKey).map(([context]) => context);
    await this.pause(
      open.flatMap((context) => context.pages()),
      'leaving',
    );
    this.evidence.sheets = await reader.take();
    this.evidence.sharesContext ||= contexts.size > 0;
    return this.evidence;
  }

  private noteCrash(): void {
    this.evidence.hasCrashed = true;
  }

  private hear(report: PageReport, page: Page): void {
    const { sheets = [], unreadable = [], shown = [], off } = report;
    const { evidence } = this;
    for (const sheet of sheets) reader.add(sheet, page);
    evidence.unreadable.push(...unreadable.filter((url) => reader.hasLoaded(url)));
    evidence.shown.push(...shown);
    if (off && evidence.off !== 'lost') evidence.off = off;
  }

  /** One at a time, since a test may take steps side by side. */
  private pause(pages: Page[], moment: Moment): Promise<void> {
    const { task, offTheClock } = this.assignment;
    if (pages.length === 0 || (moment !== 'leaving' && task.kind !== 'survey' && task.kind !== 'look'))
      return Promise.resolve();
    this.pausing = this.pausing.then(() =>
      offTheClock(async () => {
        for (const page of pages) await this.inspect(page, moment);
      }),
    );
    return this.pausing;
  }

  private async inspect(page: Page, moment: Moment): Promise<void> {
    const { plan, task, studio } = this.assignment;
    const content = await contentOf(page);
    const isAsLastSeen = moment !== 'after' && content === this.lastContents.get(page);
    this.lastContents.set(page, content);
    if (moment === 'leaving') this.evidence.contents.push(content ?? '');
    if (task.kind === 'film') this.evidence.film.push(await filmFrame(page, studio));
    if (task.kind !== 'look' || content === undefined || isAsLastSeen) return;

    const { looks } = this.evidence;
    for (const [mutation, finding] of await look(page, stillToLookFor(plan, task.mutations), studio)) {
      if (finding.found === 'change') setMark(plan, 'pictured', mutation);
      if (finding.found !== 'same' || !looks[mutation.id]) looks[mutation.id] = finding;
    }
  }
}

/** A digest of what the page shows, once all that it knows has been heard. Nothing if it does not answer. */
function contentOf(page: Page): Promise<string | undefined> {
  const flushed = inEachFrame(page, (frame) => inPage.ask(frame, 'flush'));
  const answered = flushed.then((digests) => reader.idle().then(() => digests.join()));
  return Promise.race([answered, sleep(ANSWER_MS, undefined, { ref: false })]);
}
