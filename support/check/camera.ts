import type { Frame, Page } from 'playwright-core';
import { Deadline } from '../capture/deadline.js';
import { still } from '../capture/prepare.js';
import { PATIENCE_AFTER_ACTION_MS, PATIENCE_AFTER_LOAD_MS, resume, settle } from '../capture/settle.js';
import { takeShot } from '../capture/shot.js';
import type { PageSettings } from '../config/pages.js';
import { messageOf, Refusal } from '../host/errors.js';
import type { Camera } from '../shots/judge.js';
import type { Site } from './site.js';
import { visitOf } from './visit.js';

/** Each use loads the page again. A confirmation is drawn in another tab, with another history, than the first. */
export function cameraFor({ config, app, tabs }: Site, settings: PageSettings, width: number): Camera {
  return (use, purpose) => {
    const visit = { ...visitOf(config, app, settings, width), isSecondOpinion: purpose === 'confirmation' };
    return tabs.visit(visit, async (page) => {
      await runStep(page, settings, config);
      const shot = await takeShot(page, {
        timeout: config.timeout,
        ignoreRequests: config.ignoreRequests,
        patience: settings.before ? PATIENCE_AFTER_ACTION_MS : PATIENCE_AFTER_LOAD_MS,
        element: settings.element ? page.locator(settings.element) : undefined,
        fullPage: settings.fullPage ?? config.fullPage,
        scrollers: settings.scrollers ?? config.scrollers,
        mask: [...(config.mask ?? []), ...(settings.mask ?? [])],
        status: settings.status,
      });
      return use(shot);
    });
  };
}

/** Runs the page's `before` step, if it has one, on a settled page whose clock then runs in real time. */
export async function runStep(page: Page, { before }: PageSettings, limits: Site['config']): Promise<void> {
  if (!before) return;
  await settle(page, { ...limits, patience: PATIENCE_AFTER_LOAD_MS, wholePage: false }, new Deadline(page, limits));
  await resume(page);
  // A document that the step navigates to starts with its clock held, like any other.
  const release = (frame: Frame): unknown => still.call(frame, 'releaseTimers').catch(() => {});
  page.on('framenavigated', release);
  page.setDefaultTimeout(limits.timeout);
  try {
    await before(page);
  } catch (error) {
    throw new Refusal(`The page's \`before\` step failed: ${messageOf(error)}`);
  } finally {
    page.off('framenavigated', release);
  }
}
