import type { Page } from 'playwright-core';
import type { Limits } from '../capture/deadline.js';
import { still } from '../capture/prepare.js';
import { requestLogOf } from '../capture/requests.js';
import { PATIENCE_AFTER_ACTION_MS } from '../capture/settle.js';
import { takeShot } from '../capture/shot.js';
import { messageOf } from '../host/errors.js';
import { sha256 } from '../host/files.js';
import { pagePathOf } from '../host/text.js';
import type { RunFolder } from '../runs/folder.js';
import { inEachFrame, inPage } from './in-page.js';
import type { Evidence, Look, Mutation } from './plan.js';

export interface Studio extends Limits {
  run: RunFolder;
  mask: string[];
}

/** A page that is still loading, or that scrolls when a rule comes back, needs more than one go. */
const MOST_ATTEMPTS = 3;

/** Each rule that changed nothing, with the picture that it changed nothing in. Many tests open the same page. */
const foundSame = new Set<string>();

/** Switches each rule that applies now off and on again, and says whether the paint changed. */
export async function look(page: Page, mutations: Mutation[], studio: Studio): Promise<Map<Mutation, Look>> {
  const ids = mutations.map(({ rule }) => rule);
  const shown = new Set((await inEachFrame(page, (frame) => inPage.ask(frame, 'shownNow', ids))).flat());
  const findings = new Map<Mutation, Look>();
  let before: Buffer | undefined;

  const compare = async (mutation: Mutation): Promise<Look> => {
    for (let attempt = 0; attempt < MOST_ATTEMPTS; attempt++) {
      // The first go runs no timers, so that it sees a spinner or a toast that the test sees.
      const drawPage = (): Promise<Buffer> => draw(page, studio, attempt && PATIENCE_AFTER_ACTION_MS);
      before ??= await drawPage();
      const key = [mutation.id, page.url(), sha256(before)].join();
      if (foundSame.has(key)) return { found: 'same' };
      const after = await whileOff(page, mutation, drawPage);
      if (after.equals(before)) {
        foundSame.add(key);
        return { found: 'same' };
      }
      const first = before;
      before = await drawPage();
      // Only a change that goes away again with the rule back is the rule's doing.
      if (!before.equals(first)) continue;
      const picture = {
        page: pagePathOf(page.url()),
        before: await studio.run.addImage(before),
        after: await studio.run.addImage(after),
      };
      return { found: 'change', picture };
    }
    return { found: 'doubt', why: `${pagePathOf(page.url())} never looked the same twice. Mask what moves.` };
  };
  for (const mutation of mutations.filter(({ rule }) => shown.has(rule))) {
    findings.set(mutation, await compare(mutation).catch((error): Look => ({ found: 'doubt', why: messageOf(error) })));
  }
  await releaseClock(page);
  return findings;
}

/** An empty id stands for a page that could not be drawn. */
export async function filmFrame(page: Page, studio: Studio): Promise<Evidence['film'][number]> {
  const png = await draw(page, studio, PATIENCE_AFTER_ACTION_MS).catch(() => undefined);
  await releaseClock(page);
  return { page: pagePathOf(page.url()), image: png ? await studio.run.addImage(png) : '' };
}

async function whileOff<T>(page: Page, mutation: Mutation, work: () => Promise<T>): Promise<T> {
  await inEachFrame(page, (frame) => inPage.ask(frame, 'toggle', mutation, 'off'));
  try {
    return await work();
  } finally {
    await inEachFrame(page, (frame) => inPage.ask(frame, 'toggle', mutation, 'on'));
  }
}

/**
 * It waits for no request, since the test may be holding one back to show a loading state.
 * It leaves the clock held, so that what a script is fading has not moved on by the next drawing.
 */
async function draw(page: Page, { timeout, mask }: Studio, patience: number): Promise<Buffer> {
  const { status } = requestLogOf(page);
  try {
    return (await takeShot(page, { timeout, mask, patience, status, ignoreRequests: [''], isAwaited: true })).png;
  } finally {
    await inEachFrame(page, (frame) => still.ask(frame, 'resumeWithoutClock'));
  }
}

async function releaseClock(page: Page): Promise<void> {
  await inEachFrame(page, (frame) => still.ask(frame, 'releaseTimers'));
}
