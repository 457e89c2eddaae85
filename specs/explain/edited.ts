import fs from 'node:fs';
import { describeCause } from '../../support/runs/describe-cause.js';
import { test as base, expect } from '../helpers/studio.js';

export { expect };

export const page = (body) =>
  `<!doctype html><link rel=stylesheet href=/css/site.css><body style="margin:0;font:16px/20px sans-serif">${body}`;

export const rows = (amount, row) => Array.from({ length: amount }, (_, at) => row(at + 1)).join('');

export const test = base.extend({
  /** Approves the site, applies `changes` to its routes (a pair is a replacement) and checks it again. */
  edited: async ({ studio }, use) => {
    await use(async (files, changes, settings = {}) => {
      const routes = { '/css/site.css': '', ...files };
      const site = await studio(routes);
      const golden = await site.approve(settings);
      for (const [route, change] of Object.entries(changes)) {
        if (Array.isArray(change)) expect(routes[route]).toContain(change[0]);
        routes[route] = Array.isArray(change) ? routes[route].replace(change[0], change[1]) : change;
      }
      const shot = await site.check(settings);
      expect(shot.outcome, shot.message).toBe('changed');
      const log = `${site.run.dir}/logs/explain.log`;
      expect(fs.existsSync(log) ? fs.readFileSync(log, 'utf8') : '').toBe('');
      const diff = await site.run.readImage(shot.images.diff);
      return { ...shot, site, routes, golden, diff, lines: shot.causes.map(describeCause) };
    });
  },
});
