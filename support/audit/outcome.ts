import type { RunFolder } from '../runs/folder.js';
import {
  AUDITED_PAGES,
  type AuditedPage,
  acrossPages,
  auditedPageSchema,
  FINDINGS,
  findingSchema,
  type KnownFault,
  knownFaultSchema,
  MENDED,
  type SharedFinding,
} from './finding.js';
import { isMended, writeKnownFaults } from './known.js';

/** All that an audit's run holds, whether one machine made it or several. */
export interface AuditOutcome {
  pages: AuditedPage[];
  /** The pages that could not be audited. */
  errors: AuditedPage[];
  fresh: SharedFinding[];
  known: SharedFinding[];
  mended: KnownFault[];
}

export async function readOutcome(run: RunFolder): Promise<AuditOutcome> {
  const pages = (await run.entries(AUDITED_PAGES, auditedPageSchema)).sort((a, b) =>
    a.page.localeCompare(b.page, 'en'),
  );
  const findings = acrossPages(await run.entries(FINDINGS, findingSchema));
  return {
    pages,
    errors: pages.filter(({ error }) => error !== undefined),
    fresh: findings.filter(({ isKnown }) => !isKnown),
    known: findings.filter(({ isKnown }) => isKnown),
    mended: await run.entries(MENDED, knownFaultSchema),
  };
}

export function hasPassed({ errors, fresh, mended }: AuditOutcome): boolean {
  return errors.length + fresh.length + mended.length === 0;
}

export interface Scope {
  known: KnownFault[];
  /** No page was filtered out, so a page that the run lacks is gone from the site. */
  isWhole: boolean;
}

/** Whether the run can speak for an entry of the baseline. */
async function coverageOf(run: RunFolder, isWhole: boolean): Promise<(entry: KnownFault) => boolean> {
  const pages = await run.entries(AUDITED_PAGES, auditedPageSchema);
  const failed = new Set(pages.filter(({ error }) => error !== undefined).map(({ page }) => page));
  const audited = new Set(pages.map(({ page }) => page));
  return ({ page }) => !failed.has(page) && (isWhole || audited.has(page));
}

export async function noteMended(run: RunFolder, { known, isWhole }: Scope): Promise<void> {
  const isCovered = await coverageOf(run, isWhole);
  const found = await run.entries(FINDINGS, findingSchema);
  for (const entry of known) if (isCovered(entry) && isMended(entry, found)) await run.addEntry(MENDED, entry);
}

/** The entries of pages that the run did not audit stay as they are. */
export async function updateBaseline(run: RunFolder, file: string, { known, isWhole }: Scope): Promise<void> {
  const isCovered = await coverageOf(run, isWhole);
  const found = await run.entries(FINDINGS, findingSchema);
  await writeKnownFaults(file, [...known.filter((entry) => !isCovered(entry)), ...found]);
}
