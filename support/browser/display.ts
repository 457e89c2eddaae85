import { Refusal } from '../host/errors.js';

export interface Display {
  headed: boolean;
  slowMo: number;
}

/** `HEADED` and `SLOWMO`, which everything that opens a browser obeys. */
export function displayFromEnv(env: NodeJS.ProcessEnv = process.env): Display {
  const slowMo = Number(env.SLOWMO ?? 0);
  if (!Number.isFinite(slowMo) || slowMo < 0) {
    throw new Refusal(`SLOWMO is "${env.SLOWMO}".`, 'Set it to a number of milliseconds, such as SLOWMO=250.');
  }
  return { headed: !['', '0', 'false'].includes(env.HEADED ?? ''), slowMo };
}

export function hasDisplay(env: NodeJS.ProcessEnv = process.env): boolean {
  return process.platform !== 'linux' || Boolean(env.DISPLAY || env.WAYLAND_DISPLAY);
}
