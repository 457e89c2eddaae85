import type { AppAddress } from '../app/app.js';
import type { Standard } from '../baseline/standard.js';
import { Refusal } from '../host/errors.js';
import type { RunRecord } from '../runs/record.js';

export const ORDERS_VARIABLE = 'PAINTPROOF_ORDERS';

/** What a paintproof command tells the Playwright runner that it starts. */
export interface Orders {
  /** The command that the run's record belongs to. */
  command: RunRecord['command'];
  reportFile: string;
  /** What shots are compared with. Default: the goldens. */
  standard?: Standard;
  /** A run that the command has already started, and an app that it keeps running, in place of new ones. */
  hosted?: { runDir: string; app?: AppAddress };
}

/** The first process to ask is the runner. A Playwright run that a test starts inherits the variable, and gets nothing. */
export function currentOrders(): Orders | undefined {
  const text = process.env[ORDERS_VARIABLE];
  if (!text) return undefined;
  const orders: Orders & { runner: number } = { runner: process.pid, ...JSON.parse(text) };
  process.env[ORDERS_VARIABLE] = JSON.stringify(orders);
  return orders.runner === process.pid ? orders : undefined;
}

export function notSetUp(): Refusal {
  return new Refusal(
    'paintproof is not set up for this Playwright run.',
    "Wrap the config in playwright.config.ts: export default withPaintproof({ ... }), from 'paintproof/config'.",
  );
}
