import { type ExpectMatcherState, type MatcherReturnType, type Page, test } from '@playwright/test';
import * as z from 'zod';
import { describeFinding, describeRange } from '../audit/describe.js';
import { type Fault, findFaults } from '../audit/faults.js';
import { FINDINGS } from '../audit/finding.js';
import { inPage } from '../audit/in-page.js';
import { findingsOf, type Inspection, viewerOf } from '../audit/inspect.js';
import { baselineFile, readKnownFaults } from '../audit/known.js';
import { identify } from '../browser/renderer.js';
import { PATIENCE_AFTER_ACTION_MS, resume } from '../capture/settle.js';
import { type Ignore, ignoreSchema, type WidthRange, widthRangeSchema } from '../config/audit.js';
import { parseSettings } from '../config/load.js';
import { Refusal } from '../host/errors.js';
import { count, indent, printable } from '../host/text.js';
import { RunFolder } from '../runs/folder.js';
import { formatFailure } from './failure.js';
import { limitWithinTest, nameOfTest } from './running-test.js';
import { requireSession } from './session.js';

export interface AuditOptions {
  /** The least and the greatest width. The viewport is put back afterwards. Default: the width that it has. */
  widths?: WidthRange;
  /** They add to the config's `audit.ignore`. */
  ignore?: Ignore[];
}

const optionsSchema = z.strictObject({
  widths: widthRangeSchema.optional(),
  ignore: z.array(ignoreSchema).default([]),
});

async function toPassAudit(
  this: ExpectMatcherState,
  page: Page,
  options: AuditOptions = {},
): Promise<MatcherReturnType> {
  if (!page || !('goto' in page)) throw new Refusal('toPassAudit takes a page.', 'Write expect(page).toPassAudit().');
  const { widths, ignore } = parseSettings(optionsSchema, options, "toPassAudit's argument");
  const { root, runDir, audit, timeout, ignoreRequests } = requireSession();
  const info = test.info();
  const browser = page.context().browser();
  if (browser?.browserType().name() !== 'chromium' || !(await identify(browser)).isPinned)
    throw new Refusal('toPassAudit needs a Chromium that paintproof launched.', "Import `test` from 'paintproof'.");
  const path = new URL(page.url()).pathname.slice(0, 200);
  const width = page.viewportSize()?.width ?? 0;
  const title = nameOfTest(info);
  const audited = widths ?? [width, width];
  const faults = await faultsOf(page, audited, {
    path,
    ignore: [...audit.ignore, ...ignore],
    timeout: limitWithinTest(timeout, info),
    ignoreRequests,
    patience: PATIENCE_AFTER_ACTION_MS,
    wholePage: false,
  });

  const run = new RunFolder(runDir);
  const known = await readKnownFaults(baselineFile(root, audit));
  const findings = await findingsOf(path, faults, { run, known, audited, test: title });
  const fresh = findings.filter(({ isKnown }) => !isKnown);
  for (const finding of this.isNot ? [] : fresh) {
    await run.addEntry(FINDINGS, finding);
    await info.attach(`${finding.rule}.png`, { path: run.imageFile(finding.picture), contentType: 'image/png' });
  }
  const message = (): string =>
    formatFailure(this, {
      matcher: 'toPassAudit',
      receiver: 'page',
      facts: { Page: printable(path), Widths: describeRange(audited), Found: count(fresh.length, 'fault') },
      details: fresh.map((finding) =>
        printable(`${finding.rule}, ${describeRange(finding.widths)}\n${indent(describeFinding(finding).join('\n'))}`),
      ),
    });
  return { name: 'toPassAudit', pass: fresh.length === 0, message };
}

async function faultsOf(page: Page, range: WidthRange, inspection: Inspection): Promise<Fault[]> {
  const width = page.viewportSize()?.width ?? 0;
  try {
    const viewer = await viewerOf(page, inspection);
    await inPage.call(page, 'begin');
    return (await findFaults(viewer, range).finally(() => viewer.resize(width))).faults;
  } finally {
    await Promise.allSettled([inPage.call(page, 'end')]);
    await resume(page);
  }
}

export const auditMatchers = { toPassAudit };
