import { identify } from '../../support/browser/renderer.js';
import { Tabs } from '../../support/capture/tabs.js';
import { cameraFor } from '../../support/check/camera.js';
import { configSchema } from '../../support/config/schema.js';
import { Goldens } from '../../support/goldens/store.js';
import { decodePng } from '../../support/image/png.js';
import { startRun } from '../../support/runs/history.js';
import { judgeShot } from '../../support/shots/judge.js';
import { test as base } from './test.js';

export { expect } from './test.js';

export const html = (body) => `<!doctype html><body style="margin:0;font:16px sans-serif">${body}`;
export const block = (colour, height = 40) => `<div style="height:${height}px;background:${colour}"></div>`;
export const slowly = (body) => (_, response) => setTimeout(() => response.end(body), 300);

/** How many pixels of the PNG have exactly this `#rrggbb`. */
export function pixelsOf(png, colour) {
  const { data } = decodePng(png);
  const wanted = Number.parseInt(colour.slice(1), 16);
  let found = 0;
  for (let at = 0; at < data.length; at += 4) if (data.readUInt32BE(at) >>> 8 === wanted) found++;
  return found;
}

/** `check`'s own capture and comparison, in this process, on routes that a test may change between calls. */
export const test = base.extend({
  studio: async ({ browser, project, serve }, use) => {
    await use(async (routes, settings = {}) => {
      const config = { ...configSchema.parse({ height: 300, ...settings }), root: project.dir };
      const { renderer } = await identify(browser);
      const site = { config, app: { url: await serve(routes) }, tabs: new Tabs(browser, config), renderer };
      const court = { goldens: new Goldens(project.dir), run: await startRun(project.dir, { command: 'check' }) };
      const camera = (page) => cameraFor(site, { path: '/', ...page }, 400);
      const check = (page = {}) =>
        judgeShot(
          { name: 'shot', page: '/', width: 400, camera: camera(page), ...page },
          { ...court, renderer, owner: 'check' },
        );
      return {
        ...court,
        url: site.app.url,
        check,
        draw: (page, purpose = 'first') => camera(page)(async ({ png }) => png, purpose),
        tab: (purpose) => camera()(async ({ page }) => page, purpose),
        async approve(page) {
          const shot = await check(page);
          if (!['new', 'changed'].includes(shot.outcome)) throw new Error(`${shot.outcome}: ${shot.message}`);
          const png = await court.run.readImage(shot.images.actual);
          await court.goldens.write('shot', png);
          return png;
        },
      };
    });
    for (const context of browser.contexts()) await context.close();
  },
});
