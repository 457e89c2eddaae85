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

/** Brings the page to rest and holds it there, until `resume`. */
export async function viewerOf(page: Page, inspection: Inspection): Promise<Viewer> {
  const { path, ignore } = inspection;
  await settle(page, { ...inspection, mayResize: true }, new Deadline(page, inspection));
  const bare = (text: string): string => text.replace(/^\//, '') || 'index';
  const exemptions = ignore.filter((entry) => !entry.page || picomatch.isMatch(bare(path), bare(entry.page)));
  const selectors = exemptions.flatMap(({ selector }) => selector ?? []);
  const invalid = selectors.length > 0 && (await inPage.call(page, 'firstInvalid', selectors));
  if (invalid) throw new Refusal(`The ignored "${invalid}" is not a CSS selector.`, 'Mend it, or remove that ignore.');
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
  const findings: Finding[] = [];
  for (const { rule, key, widths, width, exhibit, picture, symptoms } of fold(faults)) {
    const fault = { page, rule, where: key.slice(`${rule}: `.length), widths };
    const { sentence: message, selectors, repeats, alike } = exhibit;
    findings.push({
      ...fault,
      message,
      selectors,
      width,
      audited,
      picture: await run.addImage(picture),
      repeats,
      alike,
      symptoms: symptoms
        .filter((other) => other.key !== key)
        .map((other) => ({ rule: other.rule, message: other.exhibit.sentence, widths: other.widths })),
      isKnown: isKnown(fault, known),
      test,
    });
  }
  return findings;
}
