import { setTimeout as delay } from 'node:timers/promises';
import getPort from 'get-port';
import type { AppSettings } from '../config/app.js';
import { Refusal } from '../host/errors.js';
import { describeExit, type Exit, type Supervised, startProcess, viaShell } from '../host/process.js';
import { duration, lastOutput, printable } from '../host/text.js';
import { listenerOn } from './listener.js';
import { probe } from './probe.js';

export interface ServeOrder extends Pick<AppSettings, 'port' | 'ready' | 'startTimeout'> {
  command: string;
  cwd: string;
  env: Record<string, string>;
  onOutput: (text: string) => void;
}

export interface CommandServer {
  url: string;
  env: Record<string, string>;
  /** Resolves only if the server ends before `stop`. */
  died: Promise<Refusal>;
  stop(): Promise<void>;
}

const PORT_ATTEMPTS = 3;
const POLL_MS = 15;
const PRINTED_ADDRESS = /(?:127\.0\.0\.1|localhost|0\.0\.0\.0|\[::1?\]):(\d+)(?=\D)/g;

/** Another process can take a port between our pick and the app's bind. The app then gets a new one. */
export async function serveCommand(order: ServeOrder): Promise<CommandServer> {
  const takesPort = !order.port && [order.command, ...Object.values(order.env)].some((text) => text.includes('{port}'));
  for (let attempt = 1; ; attempt++) {
    const port = takesPort ? await getPort({ host: '127.0.0.1' }) : order.port;
    const fill = (text: string): string => text.replaceAll('{port}', String(port));
    const env = Object.fromEntries(Object.entries(order.env).map(([name, value]) => [name, fill(value)]));
    const server = startProcess(viaShell(fill(order.command)), { ...order, env });
    const started = await waitUntilServing(server, port, order);
    if (started.state === 'serving') return { url: started.url, env, ...watch(server) };
    await server.stop();
    if (started.state !== 'taken' || !takesPort || attempt === PORT_ATTEMPTS) throw refusalFor(started, server, order);
  }
}

type Start =
  | { state: 'serving'; url: string }
  | { state: 'taken'; port: number }
  | { state: 'ended'; exit: Exit }
  | { state: 'silent'; port: number | undefined };

async function waitUntilServing(server: Supervised, port: number | undefined, order: ServeOrder): Promise<Start> {
  const endsAt = Date.now() + order.startTimeout;
  for (let exit: Exit | undefined; ; exit = await Promise.race([server.exited, delay(POLL_MS, undefined)])) {
    const candidates = port === undefined ? printedPorts(server.output()) : [port];
    const ours = candidates.find((candidate) => listenerOn(candidate, server.tree) === 'ours');
    const taken = candidates.find((candidate) => listenerOn(candidate, server.tree) === 'stranger');
    const isLate = Date.now() > endsAt;
    // A printed address may be a database's, so it counts as taken only once the app has failed.
    if (!ours && taken && (port || exit || isLate)) return { state: 'taken', port: taken };
    if (exit) return { state: 'ended', exit };
    if (isLate) return { state: 'silent', port: ours };
    if (!ours) continue;
    // An app that binds `localhost` may get the IPv6 address alone.
    for (const url of [`http://127.0.0.1:${ours}/`, `http://[::1]:${ours}/`]) {
      const status = await probe(new URL(order.ready, url).href, Math.max(1, endsAt - Date.now())).catch(() => 503);
      if (status < 502) return { state: 'serving', url };
    }
  }
}

function printedPorts(output: string): number[] {
  return [...new Set([...printable(output).matchAll(PRINTED_ADDRESS)].map((match) => Number(match[1])))];
}

function watch(server: Supervised): Pick<CommandServer, 'died' | 'stop'> {
  let isStopping = false;
  const died = new Promise<Refusal>((resolve) => {
    void server.exited.then(async (exit) => {
      if (isStopping) return;
      await server.stop();
      resolve(new Refusal(`The app ended with ${describeExit(exit)} during the run.`, lastOutput(server.output())));
    });
  });
  const stop = (): Promise<void> => {
    isStopping = true;
    return server.stop();
  };
  return { died, stop };
}

function refusalFor(start: Exclude<Start, { state: 'serving' }>, server: Supervised, order: ServeOrder): Refusal {
  const output = lastOutput(server.output());
  switch (start.state) {
    case 'taken':
      return new Refusal(
        `Port ${start.port} belongs to a server that paintproof did not start, so it was left alone. ${output}`,
        'Use `{port}` in app.serve, or set app.url to test a server that is already running.',
      );
    case 'ended':
      return new Refusal(
        `The app ended with ${describeExit(start.exit)} before it answered. ${output}`,
        'app.serve must stay in the foreground. It gets an empty HOME, and only the variables in app.env and app.passEnv.',
      );
    case 'silent':
      return new Refusal(
        `The app did not answer ${order.ready} on 127.0.0.1 within ${duration(order.startTimeout)}. ${output}`,
        'Make it listen on 127.0.0.1:{port}, or print its address, or set app.port. Raise app.startTimeout if it is slow.',
      );
  }
}
