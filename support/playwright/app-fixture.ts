import type { AppAddress } from '../app/app.js';
import { Refusal } from '../host/errors.js';
import { runProcess } from '../host/process.js';

export interface CommandResult {
  /** `null` when a signal or the time limit ended it. */
  status: number | null;
  stdout: string;
  stderr: string;
}

export interface CommandOptions {
  cwd?: string;
  env?: Record<string, string>;
  timeout?: number;
}

export interface App extends AppAddress {
  /** Runs the built binary with the app's own environment. The arguments go through no shell. */
  run(args: string[], options?: CommandOptions): Promise<CommandResult>;
}

export function appAt(address: AppAddress | undefined, root: string): App {
  if (!address) throw new Refusal('The `app` fixture needs an app.', 'Set `app` in paintproof.config.ts.');
  return {
    ...address,
    async run(args, { cwd = root, env, timeout } = {}) {
      if (!address.bin) throw new Refusal('app.run needs a built binary.', 'Make app.build write {bin}.');
      const output = { stdout: '', stderr: '' };
      const { code } = await runProcess([address.bin, ...args], {
        cwd,
        env: { ...address.env, ...env },
        timeoutMs: timeout,
        onOutput: (text, stream) => {
          output[stream] += text;
        },
      });
      return { status: code, ...output };
    },
  };
}
