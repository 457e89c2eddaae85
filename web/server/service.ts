import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { type AddressInfo, isIPv6 } from 'node:net';
import os from 'node:os';
import { getRequestListener } from '@hono/node-server';
import { messageOf, Refusal } from '../../support/host/errors.js';
import type { Library } from './library.js';
import { readAssets } from './page.js';
import { Rerunner } from './rerun.js';
import { routes } from './routes.js';

const PRIVATE_HOST = '127.0.0.1';

export interface Service {
  /** It holds the token, when there is one. */
  url: string;
  stop(): Promise<void>;
}

export async function startService(library: Library, { host = PRIVATE_HOST, port = 0 } = {}): Promise<Service> {
  const token = host === PRIVATE_HOST ? undefined : randomBytes(24).toString('base64url');
  const rerunner = new Rerunner();
  const app = routes({ library, rerunner, assets: await readAssets(), token });
  const server = createServer(getRequestListener(app.fetch, { overrideGlobalObjects: false }));
  await once(server.listen(port, host), 'listening').catch((error: unknown) => {
    throw new Refusal(`The service cannot listen: ${messageOf(error)}.`, 'Choose another --host or --port.');
  });
  const { port: bound } = server.address() as AddressInfo;
  return {
    url: `http://${reachableName(host)}:${bound}/${token ? `?token=${token}` : ''}`,
    async stop() {
      server.close().closeAllConnections();
      await rerunner.stop();
    },
  };
}

function reachableName(host: string): string {
  if (host === '0.0.0.0' || host === '::') return os.hostname();
  return isIPv6(host) ? `[${host}]` : host;
}
