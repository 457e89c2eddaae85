import picomatch from 'picomatch';
import type { Page } from 'playwright-core';
import { Deadline, type Limits } from '../capture/deadline.js';
import { settle } from '../capture/settle.js';
import type { Ignore, WidthRange } from '../config/audit.js';
import { Refusal } from '../host/errors.js';
import type { RunFolder } from '../runs/folder.js';
import type { Fault } from './faults.js';
import type { Finding, KnownFault } from './finding.js';
import { fold } from './fold.js';
import { inPage } from './in-page.js';
import { isKnown } from './known.js';
import { Viewer } from './viewer.js';

export interface Inspection extends Limits {
  /** The page's path in the app. */
  path: string;
  ignore: Ignore[];
  patience: number;
  wholePage: boolean;
}

/** Only a browser can tell, but the fault is the config's and not the page's. */
export class BadIgnore extends Refusal {}

/** Brings the page to rest and holds it there, until `resume`. */
export async function viewerOf(page: Page, inspection: Inspection): Promise<Viewer> {
  const { path, ignore } = inspection;
  await settle(page, { ...inspection, mayResize: true }, new Deadline(page, inspection));
  const bare = (text: string): string => text.replace(/^\//, '') || 'index';
  const exemptions = ignore.filter((entry) => !entry.page || picomatch.isMatch(bare(path), bare(entry.page)));
  const selectors = exemptions.flatMap(({ selector }) => selector ?? []);
  const invalid = selectors.length > 0 && (await inPage.call(page, 'firstInvalid', selectors));
  if (invalid)
    throw new BadIgnore(`The ignored "${invalid}" is not a CSS selector.`, 'Mend it, or remove that ignore.');
  return new Viewer(page, inspection, exemptions);
}

export interface Ledger {
  run: RunFolder;
  known: KnownFault[];
  audited: WidthRange;
  test?: string;
}

/** One page's findings, with their pictures kept in the run. */
export async function findingsOf(page: string, faults: Fault[], ledger: Ledger): Promise<Finding[]> {
  const { run, known, audited, test } = ledger;
  const entryOf = ({ rule, key, widths, exhibit }: Fault): KnownFault & { message: string } => ({
    page,
    rule,
    where: key.slice(`${rule}: `.length),
    widths,
    message: exhibit.sentence,
  });
  const findings: Finding[] = [];
  for (const fault of fold(faults)) {
    const { selectors, repeats, alike } = fault.exhibit;
    const symptoms = fault.symptoms.filter(({ key }) => key !== fault.key).map(entryOf);
    const found = { ...entryOf(fault), selectors, width: fault.width, audited, repeats, alike, symptoms, test };
    findings.push({ ...found, picture: await run.addImage(fault.picture), isKnown: isKnown(found, known) });
  }
  return findings;
}
