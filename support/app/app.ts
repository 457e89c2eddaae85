import { existsSync, statSync } from 'node:fs';
import path from 'node:path';
import type { AppSettings } from '../config/app.js';
import { messageOf, Refusal } from '../host/errors.js';
import { describeExit, runProcess, shellQuote, viaShell } from '../host/process.js';
import { scratchDir } from '../host/scratch.js';
import { lastOutput, withoutSecrets } from '../host/text.js';
import { serveCommand } from './command-server.js';
import { hermeticEnvironment, withProjectTools } from './environment.js';
import { probe } from './probe.js';
import { serveFolder } from './static-server.js';

/** Plain data, so that other processes can use the same app. */
export interface AppAddress {
  url: string;
  /** The file that `build` wrote to `{bin}`. */
  bin?: string;
  /** The app's own environment, for commands run beside it. */
  env: Record<string, string>;
}

export interface RunningApp extends AppAddress {
  /** The folder being served, when the app is one. */
  dir?: string;
  /** Resolves only if the server ends before `stop`. */
  died: Promise<Refusal>;
  stop(): Promise<void>;
}

export type AppLog = (name: 'build' | 'app', text: string) => void;

/** Builds the app and serves it. Commands run in `root`. */
export async function startApp(settings: AppSettings, root: string, log: AppLog = () => {}): Promise<RunningApp> {
  const bin = settings.build?.includes('{bin}') ? path.join(scratchDir('bin'), 'app') : undefined;
  const withBin = (command: string): string => (bin ? command.replaceAll('{bin}', () => shellQuote(bin)) : command);
  if (settings.build) await build(withBin(settings.build), root, bin, log);

  const env = withProjectTools(root, hermeticEnvironment(settings));
  if (settings.serve) {
    if (!bin && settings.serve.includes('{bin}')) {
      throw new Refusal('app.serve uses {bin}, but app.build does not write it.', 'Add {bin} to app.build.');
    }
    const onOutput = (text: string): void => log('app', text);
    return {
      bin,
      ...(await serveCommand({ ...settings, command: withBin(settings.serve), cwd: root, env, onOutput })),
    };
  }
  const base = { bin, env, died: new Promise<never>(() => {}) };
  if (settings.url) return { ...base, url: await reachable(settings.url, settings.startTimeout), stop: async () => {} };

  const dir = path.resolve(root, settings.dir ?? '.');
  if (!statSync(dir, { throwIfNoEntry: false })?.isDirectory()) {
    throw new Refusal(`There is no folder ${dir}.`, 'Build the site first, or set app.build to do it.');
  }
  return { ...base, dir, ...(await serveFolder(dir, settings.fallback)) };
}

async function build(command: string, root: string, bin: string | undefined, log: AppLog): Promise<void> {
  const env = withProjectTools(root, process.env);
  const result = await runProcess(viaShell(command), { cwd: root, env, onOutput: (text) => log('build', text) });
  if (result.code !== 0) throw new Refusal(`app.build failed with ${describeExit(result)}.`, lastOutput(result.output));
  if (bin && !existsSync(bin)) throw new Refusal('app.build did not write {bin}.', lastOutput(result.output));
}

async function reachable(url: string, timeoutMs: number): Promise<string> {
  await probe(url, timeoutMs).catch((error: Error & { code?: string }) => {
    const reason = error.code ?? messageOf(error);
    throw new Refusal(`${withoutSecrets(url)} does not answer (${reason}).`, 'Start the app, or set app.serve.');
  });
  return new URL(url).href;
}
