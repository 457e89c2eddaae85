import { once } from 'node:events';
import { connect } from 'node:net';
import { Refusal } from '../host/errors.js';

const PATIENCE_MS = 2000;

/**
 * Call it once all that the revision's run started has ended. An address that still answers was not the
 * revision's, and the working tree would be compared with itself.
 */
export async function refuseOutsideServers(origins: string[]): Promise<void> {
  const distinct = [...new Set(origins)];
  const answers = await Promise.all(distinct.map((origin) => isListening(new URL(origin))));
  const outside = distinct[answers.indexOf(true)];
  if (!outside) return;
  throw new Refusal(
    `Its specs drew ${outside}, a server that was already running and so is not built from it.`,
    "Stop that server, and let `app` in paintproof.config.ts or Playwright's `webServer` start the app.",
  );
}

async function isListening({ hostname, port, protocol }: URL): Promise<boolean> {
  const socket = connect(Number(port) || (protocol === 'https:' ? 443 : 80), hostname.replace(/[[\]]/g, ''));
  try {
    await once(socket, 'connect', { signal: AbortSignal.timeout(PATIENCE_MS) });
    return true;
  } catch {
    return false;
  } finally {
    socket.destroy();
  }
}
