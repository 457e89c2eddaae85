import { RunFolder } from '../../support/runs/folder.js';
import { inGuide } from '../../support/walk/guide.js';
import { plansOf } from '../../support/walk/plan.js';
import { runWalk } from '../../support/walk/run.js';
import { test as base, expect } from '../helpers/test.js';

export { expect };

/** For a step that is meant to fail, so that it does so soon. */
export const SOON = { timeout: 1 };

export const test = base.extend({
  run: async ({}, use, info) => use(new RunFolder(info.outputPath('run'))),

  /** `await take(html or routes, steps)` runs a walk in this process, and gives its record with `rows` by title. */
  take: async ({ page, serve, run }, use) => {
    await use(
      async (
        site,
        steps,
        { manner = { mode: 'straight', paceMs: 0 }, on = page, offline = false, ...options } = {},
      ) => {
        const url = await serve(typeof site === 'string' ? { '/': `<!doctype html>${site}` } : site);
        const [plan] = plansOf('trial', { start: url, steps, ...options });
        const setting = {
          page: on,
          run,
          manner,
          id: 'trial',
          ignoreRequests: [],
          offline,
          enclose: (_, body) => body(),
        };
        const record = await runWalk(plan, setting);
        const rows = Object.fromEntries(record.steps.map((row) => [row.step, row]));
        return { ...record, rows, statuses: record.steps.map(({ status }) => status) };
      },
    );
  },
});

/** A button that marks its own document when it is pressed. */
export const button = (id, style = '') =>
  `<button id="${id}" style="${style}" onclick="document.documentElement.dataset.${id} = 'pressed'">${id}</button>`;

/** A step that presses such a button. `within` gives the frame that holds it. */
export const pressing = (id, more = {}, within = (page) => page) => ({
  title: id,
  target: (page) => within(page).locator(`#${id}`),
  act: (target) => target.click(),
  until: async (page) => (await within(page).locator(`html[data-${id}]`).count()) === 1,
  ...more,
});

export const layoutOf = (page) => inGuide.call(page, 'layout').catch(() => undefined);
