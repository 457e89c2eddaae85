import pLimit from 'p-limit';
import { displayFromEnv } from '../browser/display.js';
import { planBrowser } from '../browser/launch.js';
import { storedPath } from '../check/naming.js';
import { findPages } from '../check/pages.js';
import { inShard, type Shard } from '../check/shard.js';
import { type Site, type SiteConfig, withSite } from '../check/site.js';
import type { WidthRange } from '../config/audit.js';
import type { PageSettings } from '../config/pages.js';
import { messageOf, Refusal } from '../host/errors.js';
import type { RunFolder } from '../runs/folder.js';
import { startRun } from '../runs/history.js';
import type { RunRecord } from '../runs/record.js';
import { VERDICT, type VerdictEntry } from '../runs/verdict-entry.js';
import { AUDITED_PAGES, type AuditedPage, FINDINGS } from './finding.js';
import { BadIgnore, findingsOf, type Ledger } from './inspect.js';
import { baselineFile, readKnownFaults } from './known.js';
import { hasPassed, noteMended, readOutcome, updateBaseline } from './outcome.js';
import { auditPage } from './site-page.js';

export interface AuditRequest {
  config: SiteConfig;
  pages?: string[];
  /** In place of the config's `audit.widths`. */
  widths?: WidthRange;
  shard?: Shard;
  updateBaseline?: boolean;
  /** The command's arguments, which shards must agree on. */
  args?: string[];
}

export type AuditEvent = { type: 'notice'; text: string } | { type: 'page'; page: string; done: number; total: number };

/** Audits a site's pages. Whatever happens is in the run that it returns. */
export async function audit(request: AuditRequest, emit: (event: AuditEvent) => void): Promise<[RunRecord, RunFolder]> {
  const { config, shard, args, widths } = request;
  if (request.updateBaseline && (widths || shard)) {
    throw new Refusal(
      `--update-baseline cannot go with ${widths ? '--widths' : '--shard'}: it would lose the faults that it does not see.`,
      'Run it alone, or with --pages. `audit.widths` in the config sets the range for good.',
    );
  }
  const file = baselineFile(config.root, config.audit);
  const known = await readKnownFaults(file);
  const run = await startRun(config.root, { command: 'audit', shard, args });
  try {
    // A window cannot be as narrow as a phone, and takes room for its scrollbar.
    const plan = planBrowser(config, { ...displayFromEnv(), headed: false });
    if (plan.notice) emit({ type: 'notice', text: plan.notice });
    const ledger = { run, known, audited: widths ?? config.audit.widths };
    const renderer = await withSite(config, { run, plan }, async (site) => {
      const pages = inShard(await findPages(site, request.pages), shard);
      let done = 0;
      await pLimit(site.workers).map(pages, async (page) => {
        await run.addEntry(AUDITED_PAGES, await auditInto(ledger, site, page));
        emit({ type: 'page', page: storedPath(page.path), done: ++done, total: pages.length });
      });
      if (pages.length === 0 && !shard) throw new Refusal('There is no page to audit.', 'List some in `pages`.');
      return site.renderer;
    });

    const isWhole = !request.pages?.length;
    if (!widths) await run.addEntry(VERDICT, { isWhole } satisfies VerdictEntry);
    if (request.updateBaseline) await updateBaseline(run, file, { known, isWhole });
    else if (!shard && !widths) await noteMended(run, { known, isWhole });
    const outcome = await readOutcome(run);
    const isOk = request.updateBaseline ? outcome.errors.length === 0 : hasPassed(outcome);
    return [await run.finish({ renderer, exitStatus: isOk ? 0 : 1 }), run];
  } catch (error) {
    return [await run.finish({ error: messageOf(error), exitStatus: 2 }), run];
  }
}

async function auditInto(ledger: Ledger, site: Site, page: PageSettings): Promise<AuditedPage> {
  const startedAt = performance.now();
  const result = { page: storedPath(page.path), drawn: 0 };
  try {
    const { faults, drawn } = await auditPage(site, page, ledger.audited);
    for (const finding of await findingsOf(result.page, faults, ledger)) await ledger.run.addEntry(FINDINGS, finding);
    return { ...result, drawn, durationMs: performance.now() - startedAt };
  } catch (error) {
    if (error instanceof BadIgnore) throw error;
    return { ...result, error: messageOf(error), durationMs: performance.now() - startedAt };
  }
}
