import type { Frame, Page } from 'playwright-core';
import { pageModule } from '../browser/inject.js';
import { isLoaded } from '../capture/settle.js';

export const inPage = pageModule<typeof import('../page/redcheck/index.js')>('redcheck');

/** The answers of the frames that are still there to give one. */
export async function inEachFrame<T>(page: Page, ask: (frame: Frame) => Promise<T>): Promise<T[]> {
  const answers = await Promise.allSettled(page.frames().filter(isLoaded).map(ask));
  return answers.flatMap((answer) => (answer.status === 'fulfilled' ? [answer.value] : []));
}
