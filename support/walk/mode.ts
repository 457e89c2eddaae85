import { displayFromEnv, hasDisplay } from '../browser/display.js';
import { isCi } from '../skips/components.js';

/** `straight` never pauses, `demo` acts visibly, and in `guided` a person acts. */
export type Mode = 'straight' | 'demo' | 'guided';

export interface Manner {
  mode: Mode;
  /** How long a card is shown before the walk acts by itself in a window. */
  paceMs: number;
}

const DEFAULT_PACE_MS = 1000;
const PACE_VARIABLE = 'PAINTPROOF_PACE';

export function mannerOf(isHeaded: boolean, env: NodeJS.ProcessEnv = process.env): Manner {
  if (!isHeaded) return { mode: 'straight', paceMs: 0 };
  const mode = ['0', 'false'].includes(env.STEP_BY_STEP ?? '') ? 'demo' : 'guided';
  const SLOWMO = env[PACE_VARIABLE] ?? env.SLOWMO;
  return { mode, paceMs: SLOWMO ? displayFromEnv({ SLOWMO }).slowMo : DEFAULT_PACE_MS };
}

/**
 * What `paintproof walk` sets for Playwright. It opens a window wherever somebody could be watching. The walk does
 * the pacing itself, since Playwright would wait in the middle of an action, while the holes are open.
 */
export function walkEnvironment(env: NodeJS.ProcessEnv = process.env): Record<string, string> {
  const { headed } = displayFromEnv(env);
  const isHeaded = env.HEADED ? headed : !isCi(env) && hasDisplay(env);
  return { HEADED: isHeaded ? '1' : '0', SLOWMO: '0', [PACE_VARIABLE]: env.SLOWMO ?? '' };
}
