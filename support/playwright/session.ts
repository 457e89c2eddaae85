import path from 'node:path';
import type { AppAddress } from '../app/app.js';
import type { Standard } from '../baseline/standard.js';
import type { BrowserPlan } from '../browser/options.js';
import type { Limits } from '../capture/deadline.js';
import type { AuditSettings } from '../config/audit.js';
import { notSetUp } from '../verdict/orders.js';

export const SESSION_VARIABLE = 'PAINTPROOF_SESSION';

/** What the runner sets up once and its workers share. It travels as JSON in the environment. */
export interface Session extends Limits {
  root: string;
  runDir: string;
  standard: Standard;
  browser: BrowserPlan;
  app?: AppAddress;
  /** The config's masks, which apply to specs' shots too. */
  mask: string[];
  offline: boolean;
  audit: AuditSettings;
  /** The runner's pid. A nested Playwright run inherits the variable, and must not take it for its own. */
  runner: number;
}

export function currentSession(): Session | undefined {
  const session: Session | undefined = JSON.parse(process.env[SESSION_VARIABLE] ?? 'null') ?? undefined;
  const isOurs = session?.runner === process.pid || (session?.runner === process.ppid && process.send !== undefined);
  return isOurs ? session : undefined;
}

/** The folder that tests' names start from, with or without a session. */
export function projectRoot({ configFile }: { configFile?: string }): string {
  return currentSession()?.root ?? configFolder({ configFile });
}

export function configFolder({ configFile }: { configFile?: string }): string {
  return configFile ? path.dirname(configFile) : process.cwd();
}

export function requireSession(): Session {
  const session = currentSession();
  if (session) return session;
  throw notSetUp();
}
