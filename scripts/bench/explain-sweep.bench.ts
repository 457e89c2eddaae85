// SEED picks other edits, EDITS how many must change pixels, and VERBOSE=1 prints each miss.
import { readFileSync, writeFileSync } from 'node:fs';
import type { Page } from 'playwright-core';
import { cameraFor } from '../../support/check/camera.js';
import { type Site, withSite } from '../../support/check/site.js';
import { Goldens } from '../../support/goldens/store.js';
import { scratchDir } from '../../support/host/scratch.js';
import { describeCause } from '../../support/runs/describe-cause.js';
import { isExplainedBy } from '../../support/runs/groups.js';
import { startRun } from '../../support/runs/history.js';
import type { Cause, ShotResult } from '../../support/runs/record.js';
import { judgeShot } from '../../support/shots/judge.js';
import { copyCorpus, corpus } from './corpus.js';
import { EDIT_KINDS, makeEdit, materialOf, pick, type Random, type SiteEdit, seeded } from './explain-edits.js';
import type { Figure } from './measure.js';
import { folderConfig } from './project.js';

const { SEED = '1', EDITS = '200', VERBOSE } = process.env;
const EDITS_PER_PAGE = 7;

interface Trial {
  /** Of the first right cause, from 0. -1 if none is right. */
  rank: number;
  isOneGroup: boolean;
}

export default async function sweep(): Promise<Figure[]> {
  const [dir, root, random] = [copyCorpus(), scratchDir('sweep'), seeded(Number(SEED))];
  const config = folderConfig(dir, { offline: true, height: corpus.height }, root);
  const trials: Trial[] = [];
  await withSite(config, {}, async (site) => {
    const pages = corpus.pages.map((page) => ({ page, order: random() })).sort((a, b) => a.order - b.order);
    for (let at = 0; trials.length < Number(EDITS); at++) {
      trials.push(...(await editPage(site, pages[at % pages.length]?.page ?? '', trials.length, random)));
    }
  });
  const share = (what: string, isRight: (trial: Trial) => boolean, target?: number): Figure => {
    const right = trials.filter(isRight).length;
    const percent = (100 * right) / trials.length;
    const measured = `${percent.toFixed(1)}% (${right} of ${trials.length})`;
    return target ? { what, measured, target: `${target}%`, met: percent >= target } : { what, measured };
  };
  return [
    share('The first cause has the right element and property', ({ rank }) => rank === 0, 90),
    share('One of the first three has', ({ rank }) => rank >= 0 && rank < 3, 98),
    share('One group explains the whole shot', ({ isOneGroup }) => isOneGroup),
  ];
}

/** Edits that change no pixel are made again, so that each kind is tried equally often. */
async function editPage(site: Site, path: string, done: number, random: Random): Promise<Trial[]> {
  const { root, app } = site.config;
  const width = pick(corpus.widths, random);
  const run = await startRun(root, { command: 'check' });
  const court = { goldens: new Goldens(run.dir), run, renderer: site.renderer, owner: 'check' } as const;
  // One load serves as both captures: this measures explanations, not steadiness.
  const judged = <T>(use: (result: ShotResult, page: Page) => Promise<T>): Promise<T> =>
    cameraFor(
      site,
      { path },
      width,
    )(async (shot) => {
      const result = await judgeShot(
        { name: 'page', page: path, width, allowBlank: true, camera: (draw) => draw(shot) },
        court,
      );
      return use(result, shot.page);
    }, 'first');

  return judged(async (golden, original) => {
    await court.goldens.write('page', await run.readImage(golden.images.actual ?? ''));
    const material = await materialOf(original, app.dir ?? '');
    const trials: Trial[] = [];
    for (let tries = 0; trials.length < EDITS_PER_PAGE && tries < 4 * EDITS_PER_PAGE; tries++) {
      const edit = makeEdit(EDIT_KINDS[(done + trials.length) % EDIT_KINDS.length] ?? '', material, random);
      const saved = readFileSync(edit.file);
      writeFileSync(edit.file, edit.text);
      await judged(async (shot, page) => {
        if (shot.outcome !== 'changed') return;
        const where = edit.kind === 'removed' ? original : page;
        const verdicts = await Promise.all(shot.causes.slice(0, 3).map((cause) => isRight(cause, edit, where)));
        const trial = { rank: verdicts.indexOf(true), isOneGroup: isExplainedBy(shot, [shot.causes[0]?.group ?? '']) };
        trials.push(trial);
        if (!VERBOSE || (trial.rank === 0 && trial.isOneGroup)) return;
        const causes = shot.causes.slice(0, 4).map((cause) => `\n    ${cause.pixels} px  ${describeCause(cause)}`);
        console.error(`rank ${trial.rank}  ${path}@${width}  ${edit.summary}${causes.join('')}`);
      }).finally(() => writeFileSync(edit.file, saved));
    }
    return trials;
  });
}

/** A longhand counts for its shorthand, as `border-top-color` does for `border-color`, and the other way round. */
function isSameProperty(a: string, b: string): boolean {
  const isPartOf = (long: string, short: string): boolean =>
    long.split('-')[0] === short.split('-')[0] && short.split('-').every((word) => long.split('-').includes(word));
  return (
    isPartOf(a, b) ||
    isPartOf(b, a) ||
    [a, b]
      .sort()
      .join()
      .match(/^(inset,(top|right|left)|bottom,inset)$/) !== null
  );
}

async function isRight({ kind, selector, property = '' }: Cause, edit: SiteEdit, page: Page): Promise<boolean> {
  if (kind !== edit.kind || !selector) return false;
  if (kind === 'style' && !edit.properties.some((name) => isSameProperty(name, property))) return false;
  const hosts = [selector, edit.target].map((text) => text.replace(/::?(before|after)/g, ''));
  return page.evaluate(
    ([named = '', target = '']) => [...document.querySelectorAll(named)].some((element) => element.matches(target)),
    hosts,
  );
}
