import path from 'node:path';
import * as z from 'zod';
import type { AuditSettings } from '../config/audit.js';
import { messageOf, Refusal } from '../host/errors.js';
import { readIfPresent, writeAtomic } from '../host/files.js';
import { type KnownFault, knownFaultSchema } from './finding.js';
import { covers, overlap } from './range.js';

const FORMAT = 1;
/** A range may outgrow the baseline's by this much, since another machine may round text differently. */
const DRIFT = 2;
export const UPDATE_COMMAND = 'npx paintproof audit --update-baseline';

const fileSchema = z.object({ version: z.literal(FORMAT), faults: z.array(knownFaultSchema) });

export function baselineFile(root: string, { baseline }: AuditSettings): string {
  return path.resolve(root, baseline);
}

export async function readKnownFaults(file: string): Promise<KnownFault[]> {
  const bytes = await readIfPresent(file);
  if (!bytes) return [];
  const fix = `Restore it from git, or delete it and run: ${UPDATE_COMMAND}`;
  let json: { version?: number } | null;
  try {
    json = JSON.parse(new TextDecoder().decode(bytes));
  } catch (error) {
    throw new Refusal(`${file} cannot be read: ${messageOf(error)}`, fix);
  }
  if ((json?.version ?? 0) > FORMAT) throw new Refusal(`${file} is from a newer paintproof.`, 'Upgrade paintproof.');
  const { data, error } = fileSchema.safeParse(json);
  if (data) return data.faults;
  throw new Refusal(`${file} is not an audit baseline: ${error.issues[0]?.path.join('.') || 'its top'} is wrong.`, fix);
}

/** Sorted, one fault to a line, so that branches which mend different faults merge cleanly. */
export function writeKnownFaults(file: string, faults: KnownFault[]): Promise<void> {
  const lines = faults.map(({ page, rule, where, widths }) => `\n    ${JSON.stringify({ page, rule, where, widths })}`);
  return writeAtomic(file, `{\n  "version": ${FORMAT},\n  "faults": [${lines.sort().join(',')}\n  ]\n}\n`);
}

type Found = KnownFault & { symptoms: KnownFault[] };

/** Which symptom stands for a fault depends on the widths audited, so any of them may be the baseline's. */
function isEntryOf(entry: KnownFault, fault: Found): boolean {
  const bare = (page: string): string => page.replace(/\/index\.html?$/, '/');
  return [fault, ...fault.symptoms].some(
    ({ page, rule, where }) => bare(page) === bare(entry.page) && rule === entry.rule && where === entry.where,
  );
}

/** A fault that has spread to more widths is new. */
export function isKnown(fault: Found, known: KnownFault[]): boolean {
  return known.some((entry) => isEntryOf(entry, fault) && covers(entry.widths, fault.widths, DRIFT));
}

export function isMended(entry: KnownFault, found: Found[]): boolean {
  return !found.some((fault) => isEntryOf(entry, fault) && overlap(entry.widths, fault.widths));
}
