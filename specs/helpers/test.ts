import { once } from 'node:events';
import fs from 'node:fs';
import { createServer } from 'node:http';
import os from 'node:os';
import path from 'node:path';
import { test as base } from 'paintproof';
import { Project } from './project.js';

export { expect } from 'paintproof';

export const test = base.extend({
  project: async ({}, use) => {
    const dir = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), 'pp-spec-')));
    await use(new Project(dir));
    for (const folder of [dir, `${dir}-cache`]) fs.rmSync(folder, { recursive: true, force: true, maxRetries: 3 });
  },

  /** `await serve({ '/': '<h1>Hi</h1>', '/api': (request, response) => ... })` gives a loopback URL. */
  serve: async ({}, use) => {
    const servers = [];
    await use(async (routes) => {
      const server = createServer((request, response) => {
        const route = routes[request.url.split('?')[0]];
        if (typeof route === 'function') return route(request, response);
        const type = { '.css': 'text/css', '.js': 'text/javascript' }[path.extname(request.url.split('?')[0])];
        const headers = typeof route === 'string' ? { 'content-type': type ?? 'text/html; charset=utf-8' } : {};
        return response.writeHead(route === undefined ? 404 : 200, headers).end(route ?? 'Not found');
      });
      servers.push(server);
      await once(server.listen(0, '127.0.0.1'), 'listening');
      return `http://127.0.0.1:${server.address().port}`;
    });
    for (const server of servers) server.close().closeAllConnections();
  },
});
