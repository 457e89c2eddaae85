import { appendFileSync, mkdirSync } from 'node:fs';
import path from 'node:path';
import * as z from 'zod';
import { Refusal } from '../host/errors.js';
import { readIfPresent } from '../host/files.js';
import { printable } from '../host/text.js';

export const SKIP_REPORT_VARIABLE = 'PAINTPROOF_SKIP_REPORT';

const lineSchema = z.object({
  version: z.literal(1).optional(),
  component: z.string().trim().min(1),
  reason: z.string(),
  test: z.string().nullish(),
});

export interface Skip {
  component: string;
  reason: string;
  /** `file › group › title`, or whatever names a test in the writer's language. */
  test?: string;
}

export function testName(root: string, file: string, titles: string[]): string {
  return [path.relative(root, file), ...titles].join(' › ');
}

export function markerLine({ component, reason, test }: Skip): string {
  return printable(`PAINTPROOF-SKIP ${component}: ${reason}${test ? ` (${test})` : ''}`).replace(/\s+/g, ' ');
}

/** One write in append mode, so that the lines of parallel writers never mix. Without a file it does nothing. */
export function appendSkips(skips: Skip[], file = process.env[SKIP_REPORT_VARIABLE]): void {
  if (!file || skips.length === 0) return;
  const lines = skips.map(({ component, reason, test }) => JSON.stringify({ version: 1, component, reason, test }));
  mkdirSync(path.dirname(file), { recursive: true });
  appendFileSync(file, `${lines.join('\n')}\n`);
}

/** No file means no skips. A line that cannot be read is refused, since it may stand for one. */
export async function readSkipReport(file: string): Promise<Skip[]> {
  const lines = ((await readIfPresent(file)) ?? '').toString().split('\n');
  return lines.flatMap((line, index) => (line.trim() ? [parseLine(line.trim(), index + 1)] : []));
}

function parseLine(line: string, number: number): Skip {
  try {
    const { component, reason, test } = lineSchema.parse(JSON.parse(line));
    return { component, reason, test: test ?? undefined };
  } catch {
    throw new Refusal(
      `Line ${number} of the skip report is not a skip: ${line.slice(0, 200)}`,
      `Append lines such as {"version":1,"component":"db","reason":"no server","test":"TestOrders"} to $${SKIP_REPORT_VARIABLE}.`,
    );
  }
}
