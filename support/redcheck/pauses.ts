import type { BrowserContext, Frame, Page } from 'playwright-core';

/** `leaving` is before a step that takes what the pages show away for good. */
export type Moment = 'before' | 'leaving' | 'after';
export type OnPause = (pages: Page[], moment: Moment) => Promise<void>;

/** A locator's and a page's actions all end in their frame's. `_expect` is behind the assertions on a locator. */
const FRAME_STEPS = `click dblclick tap fill press type hover focus check uncheck selectOption setInputFiles
  dragAndDrop dispatchEvent waitForSelector _expect`;

/** Calls `onPause` before and after each step that a test takes in the context, and waits for it. */
export function pauseAtSteps(context: BrowserContext, onPause: OnPause): void {
  const around = (owner: object, names: string, pages: () => Page[], moment: Moment = 'before'): void => {
    for (const name of names.split(/\s+/)) {
      const step = Reflect.get(owner, name);
      if (!step) continue;
      Reflect.set(owner, name, async (...args: unknown[]): Promise<unknown> => {
        if (name !== '_expect') await onPause(pages(), moment);
        const result = await step.apply(owner, args);
        await onPause(pages(), 'after');
        return result;
      });
    }
  };

  around(context, 'close', () => context.pages(), 'leaving');
  context.on('page', (page) => {
    const own = (): Page[] => (page.isClosed() ? [] : [page]);
    const addFrame = (frame: Frame): void => {
      around(frame, FRAME_STEPS, own);
      around(frame, 'goto setContent', own, 'leaving');
    };
    page.on('frameattached', addFrame).frames().forEach(addFrame);
    around(page, 'reload goBack goForward close', own, 'leaving');
    around(page, 'setViewportSize emulateMedia', own);
    around(page.keyboard, 'press down up type insertText', own);
    around(page.mouse, 'click dblclick move down up wheel', own);
    around(page.touchscreen, 'tap', own);
  });
}
