// Plants one fault of each rule in each page of the corpus, each in a range of its own.
import { appendFileSync } from 'node:fs';
import path from 'node:path';
import { buildSync } from 'esbuild';
import pLimit from 'p-limit';
import type { Page } from 'playwright-core';
import type { SharedFinding } from '../../support/audit/finding.js';
import { viewerOf } from '../../support/audit/inspect.js';
import { still } from '../../support/capture/prepare.js';
import { PATIENCE_AFTER_LOAD_MS } from '../../support/capture/settle.js';
import { withSite } from '../../support/check/site.js';
import { visitOf } from '../../support/check/visit.js';
import type { WidthRange } from '../../support/config/audit.js';
import { RULES, type Rule } from '../../support/page/audit/types.js';
import type { Plant } from './audit-planter.js';
import { auditOf } from './auditing.js';
import { copyCorpus, corpus } from './corpus.js';
import type { Figure } from './measure.js';
import { folderConfig } from './project.js';

interface Planted extends Plant {
  page: string;
  rule: Rule;
  widths: WidthRange;
}

/** Where the ranges start. */
const SLOTS = [385, 482, 590, 790, 885, 1040, 1260];
/** Fewer pages have a row than have the other rules' targets, so each gets two tries. */
const TRIES: Rule[] = [...RULES, 'stray-wrap'];
const SLACK = 2;

const planter = buildSync({
  entryPoints: [path.join(import.meta.dirname, 'audit-planter.ts')],
  bundle: true,
  write: false,
  globalName: 'planter',
}).outputFiles[0]?.text;

export default async function plantedFaults(): Promise<Figure[]> {
  const dir = copyCorpus();
  const planted = await plantAll(dir);
  const { findings } = auditOf(dir, corpus.pages, { timeout: 120_000 });
  const missed = planted.filter((fault) => !findings.some((finding) => isFindingOf(fault, finding)));
  for (const fault of missed) console.error(`missed: ${JSON.stringify(fault)}`);
  return RULES.map((rule) => {
    const [total, misses] = [planted, missed].map((faults) => faults.filter((fault) => fault.rule === rule).length) as [
      number,
      number,
    ];
    return {
      what: `Planted \`${rule}\` faults found, with the range right to ${SLACK} px`,
      measured: `${total - misses} of ${total}`,
      target: '90% of 20 or more',
      met: total >= 20 && misses <= total / 10,
    };
  });
}

/** A plant can break several rules. It counts when its own is the finding's rule or one of the finding's symptoms. */
function isFindingOf({ page, rule, widths: [from, to] }: Planted, finding: SharedFinding): boolean {
  return (
    finding.pages.includes(page) &&
    [finding, ...finding.symptoms].some(
      (seen) =>
        seen.rule === rule && Math.abs(seen.widths[0] - from) <= SLACK && Math.abs(seen.widths[1] - to) <= SLACK,
    )
  );
}

function plantAll(dir: string): Promise<Planted[]> {
  const config = folderConfig(dir, { offline: true, timeout: 120_000 });
  return withSite(config, {}, async ({ app, tabs, workers }) => {
    const perPage = await pLimit(workers).map(corpus.pages, (pagePath, index) =>
      tabs.visit({ ...visitOf(config, app, { path: pagePath }, 1400), alone: true }, async (page) => {
        const limits = { ...config, patience: PATIENCE_AFTER_LOAD_MS };
        const viewer = await viewerOf(page, { ...limits, path: pagePath, ignore: [], wholePage: true });
        // A reader who opens the page at a width does not see what its scripts do on the way there.
        await still.call(page, 'withholdResizeEvents');
        const planted: Planted[] = [];
        for (const [position, rule] of TRIES.entries()) {
          const turn = index + position;
          const from = (SLOTS[turn % SLOTS.length] ?? 0) + (index % 7);
          const isHidden = rule !== 'narrow-range' && index % 3 === 0;
          const widths: WidthRange = [
            from,
            from + (rule === 'narrow-range' ? index % 4 : isHidden ? 84 : index % 3 === 1 ? 0 : 40),
          ];
          const plant = await choose(page, rule, index + position, widths, (width) => viewer.resize(width));
          if (!plant) continue;
          planted.push({ ...plant, page: pagePath, rule, widths });
          appendFileSync(path.join(dir, pagePath), markupOf(plant, widths, isHidden));
        }
        return planted;
      }),
    );
    return perPage.flat();
  });
}

async function choose(
  page: Page,
  rule: Rule,
  seed: number,
  widths: WidthRange,
  resize: (width: number) => Promise<void>,
): Promise<Plant | undefined> {
  const offers: Plant[][] = [];
  for (const width of widths) {
    await resize(width);
    offers.push(await page.evaluate(`${planter}; planter.plants(${JSON.stringify(rule)}, ${seed >> 1})`));
  }
  const atEnd = new Set(offers[1]?.map((plant) => JSON.stringify(plant)));
  const lasting = offers[0]?.filter((plant) => atEnd.has(JSON.stringify(plant))) ?? [];
  return lasting[(seed * 7) % lasting.length];
}

/** A hidden range is switched by a script, so that only bisection can find its ends. */
function markupOf({ selector, declarations }: Plant, [from, to]: WidthRange, isHidden: boolean): string {
  const rule = `${selector} { ${declarations.replaceAll(';', ' !important;')} !important }`;
  if (!isHidden) return `<style>@media (min-width: ${from}px) and (max-width: ${to}px) { ${rule} }</style>`;
  return `<style>${rule}</style><script>{
    const { sheet } = document.currentScript.previousSibling;
    const follow = () => { sheet.disabled = innerWidth < ${from} || innerWidth > ${to} };
    new ResizeObserver(follow).observe(document.documentElement);
    follow();
  }</script>`;
}
