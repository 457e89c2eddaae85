import { refuseRunningApp } from '../baseline/app.js';
import { describeBaseline } from '../baseline/describe.js';
import { describeInherited } from '../baseline/inherited.js';
import { redrawnStandard } from '../baseline/redraw.js';
import { type Revision, resolveRevision } from '../baseline/revision.js';
import { goldensStandard, judgeByStandard, recordedStandard, type Standard } from '../baseline/standard.js';
import { displayFromEnv } from '../browser/display.js';
import { planBrowser } from '../browser/launch.js';
import { goldensOf } from '../goldens/store.js';
import { messageOf } from '../host/errors.js';
import { count, indent } from '../host/text.js';
import type { RunFolder } from '../runs/folder.js';
import { startRun } from '../runs/history.js';
import { isFaulty, isPassing, type RunRecord, type ShotResult } from '../runs/record.js';
import { VERDICT, type VerdictEntry } from '../runs/verdict-entry.js';
import { type DrawnPages, drawPages } from './against.js';
import { cameraFor } from './camera.js';
import { judgeAll, type PlannedShot, planShots, type Selection } from './plan.js';
import { type Site, type SiteConfig, withSite, withTabs } from './site.js';

export interface CheckRequest extends Selection {
  config: SiteConfig;
  /** A revision to draw and compare with, in place of the goldens. */
  against?: string;
  /** The site was given on the command line, so it stands in for a revision's `app` too. */
  hasTarget?: boolean;
  /** The command's arguments, kept in the record so that it can be run again. */
  args?: string[];
  /** The app and browser that `--watch` keeps running. */
  warm?: Site;
}

export type CheckEvent =
  | { type: 'notice'; text: string }
  /** A paragraph for the summary. */
  | { type: 'note'; text: string }
  | { type: 'planned'; total: number }
  | { type: 'shot' | 'baseline shot'; shot: ShotResult; done: number; total: number };

interface Checking extends CheckRequest {
  run: RunFolder;
  emit(event: CheckEvent): void;
}

/** Captures the pages and compares them with the goldens. Whatever happens is in the record that it returns. */
export async function check(request: CheckRequest, emit: (event: CheckEvent) => void): Promise<[RunRecord, RunFolder]> {
  const { config, shard, args, warm } = request;
  const display = displayFromEnv();
  const run = await startRun(config.root, { command: 'check', headed: display.headed, shard, args });
  try {
    const revision = request.against === undefined ? undefined : await resolveRevision(config.root, request.against);
    if (revision) refuseRunningApp(config.app);
    // A window draws differently, so even a headed run is judged by the headless browser.
    const plan = planBrowser(config, { headed: false, slowMo: display.headed ? 0 : display.slowMo });
    if (plan.notice && !warm) emit({ type: 'notice', text: plan.notice });
    const { standard, renderer, shots } = await withSite(config, { run, plan, warm }, async (site) => {
      const planned = await planShots(site, request);
      const standard = await standardFor(site, planned, revision, { ...request, run, emit });
      emit({ type: 'planned', total: planned.length });
      if (display.headed) await showInWindow(site, planned);
      const hearing = { root: config.root, standard, run, renderer: site.renderer, owner: 'check' } as const;
      const onShot = (shot: ShotResult, done: number, total: number): void => emit({ type: 'shot', shot, done, total });
      const shots = await judgeAll(site, planned, (subject) => judgeByStandard(subject, hearing), onShot);
      return { standard, renderer: site.renderer, shots };
    });
    const drawn = { renderer, shots, ...recordedStandard(standard, renderer) };
    const exitStatus = shots.length > 0 && shots.every(isPassing) ? 0 : 1;
    await run.addEntry(VERDICT, { isWhole: isWhole({ ...request, shard: undefined }) } satisfies VerdictEntry);
    const record = await run.finish({ ...drawn, orphans: await orphansOf(drawn, request), exitStatus });
    for (const text of await notesOn(record, standard, config.root)) emit({ type: 'note', text });
    return [record, run];
  } catch (error) {
    return [await run.finish({ error: messageOf(error), exitStatus: 2 }), run];
  }
}

function isWhole({ pages, widths, shard }: Selection): boolean {
  return !pages?.length && !widths && !shard;
}

async function orphansOf(
  drawn: Pick<RunRecord, 'shots' | 'against' | 'goldenSet'>,
  request: CheckRequest,
): Promise<string[] | undefined> {
  const { shots, against } = drawn;
  const isSound = shots.length > 0 && !shots.some(isFaulty);
  if (against || !isSound || !isWhole(request)) return undefined;
  const names = shots.map(({ name }) => name);
  return goldensOf(request.config.root, drawn).orphans('check', names);
}

async function standardFor(
  site: Site,
  planned: PlannedShot[],
  revision: Revision | undefined,
  checking: Checking,
): Promise<Standard> {
  const { config, run, emit, hasTarget = false } = checking;
  const notice = (text: string): void => emit({ type: 'notice', text });
  const draw = (from: Revision, shots: PlannedShot[], wantsInventory: boolean): Promise<DrawnPages> =>
    drawPages(site, {
      revision: from,
      planned: shots,
      hasTarget,
      wantsInventory,
      notice,
      log: (text) => run.log('baseline', text),
      onShot: (shot, done, total) => emit({ type: 'baseline shot', shot, done, total }),
    });

  if (revision) {
    const { dir, problems, inventory } = await draw(revision, planned, isWhole(checking));
    const gone = isWhole(checking) ? inventory.filter((path) => !planned.some(({ page }) => page.path === path)) : [];
    const heading = `${count(gone.length, 'page')} of ${revision.rev} ${gone.length === 1 ? 'is' : 'are'} no longer checked:`;
    if (gone.length > 0) emit({ type: 'note', text: `${heading}\n${indent(gone.join('\n'))}` });
    return { kind: 'revision', revision, dir, problems };
  }
  if (config.baseline.otherRenderer !== 'redraw') return goldensStandard(config);
  return redrawnStandard({
    root: config.root,
    renderer: site.renderer,
    owner: 'check',
    notice,
    draw: async (from, names) =>
      (
        await draw(
          from,
          planned.filter(({ name }) => names.includes(name)),
          false,
        )
      ).dir,
  });
}

async function notesOn(record: RunRecord, standard: Standard, root: string): Promise<string[]> {
  const lacksHistory = standard.kind === 'no-history' && record.shots.some(({ goldenRenderer }) => goldenRenderer);
  return [
    lacksHistory ? `Those goldens cannot be redrawn, because ${standard.why}.` : undefined,
    await describeInherited(root, standard, record),
    describeBaseline(record),
  ].filter((note) => note !== undefined);
}

async function showInWindow(site: Site, planned: PlannedShot[]): Promise<void> {
  const plan = planBrowser({ ...site.config, browser: { ...site.config.browser, strict: false } });
  await withTabs(site.config, plan, async (tabs) => {
    for (const { page, width } of planned) {
      // What goes wrong here goes wrong in the judged capture too, and is reported there.
      await cameraFor({ ...site, tabs }, page, width)(async () => {}, 'first').catch(() => {});
    }
  });
}
