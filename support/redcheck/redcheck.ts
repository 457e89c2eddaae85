import path from 'node:path';
import { type RunningApp, startApp } from '../app/app.js';
import type { Config } from '../config/schema.js';
import { INTERRUPTED, messageOf, Refusal } from '../host/errors.js';
import { scratchDir } from '../host/scratch.js';
import type { RunFolder } from '../runs/folder.js';
import { startRun } from '../runs/history.js';
import { standardForSpecs } from '../verdict/spec-standard.js';
import { configFor } from '../verdict/test-run.js';
import { type Finding, Inquiry } from './inquiry.js';
import type { Mutant } from './mutants.js';
import { isSettled } from './outcomes.js';
import { developPicture } from './picture.js';
import { Estimate, type Progress } from './progress.js';
import { RULES, type RuleResult } from './record.js';
import { type Rig, refuseUnfitArguments, runPlan } from './runner.js';
import { type Selection, select } from './select.js';
import { Diff } from './since.js';
import { blocksOfFile, mayHoldCss, projectFiles, readSource } from './sources.js';
import { surveyOf } from './survey.js';
import { runTrials } from './trials.js';
import { msOf } from './units.js';

export type RedcheckEvent = { type: 'notice'; text: string } | ({ type: 'progress' } & Progress);

export interface RedcheckRequest extends Omit<Selection, 'since'> {
  cwd: string;
  /** What follows `playwright test`. */
  args: string[];
  since?: string;
  budgetMs?: number;
  signal: AbortSignal;
  onEvent(event: RedcheckEvent): void;
}

export interface RedcheckOutcome {
  exitStatus: number;
  durationMs: number;
  /** How many times a test was run, all told. */
  testRuns: number;
  rules: RuleResult[];
  /** A sentence for each part of the selection that matches no rule. */
  unmatched: string[];
  /** Why some rules are untried. */
  stopped?: string;
  run: RunFolder;
}

const NEVER_LOADED: Finding = { outcome: 'not reached', message: 'No test loaded it.' };

export async function redcheck(request: RedcheckRequest): Promise<RedcheckOutcome> {
  const { cwd, args, since, budgetMs = Infinity, onEvent } = request;
  const endsAt = Date.now() + budgetMs;
  refuseUnfitArguments(args);
  const config = await configFor(request);
  const { root } = config;
  const selection = {
    ...request,
    since: since === undefined ? undefined : { rev: since, diff: await Diff.since(root, since) },
  };

  const run = await startRun(root, { command: 'redcheck' });
  const stop = stopper(request);
  let app: RunningApp | undefined;
  try {
    const notice = (text: string): void => onEvent({ type: 'notice', text });
    const standard = await standardForSpecs({ ...request, config, notice, log: (text) => run.log('baseline', text) });
    app = config.app && (await startApp(config.app, root, (name, text) => run.log(name, text)));
    void app?.died.then((why) => stop.abort(why));
    const scratchRun = await startRun(scratchDir('run'), { command: 'redcheck' });
    const address = app && { url: app.url, bin: app.bin, env: app.env };
    const rig: Rig = { root, cwd, args, standard, app: address, scratchRun, signal: stop.signal };

    const outcome = await examine(rig, { config, selection, run, endsAt, onEvent });
    for (const rule of outcome.rules) await run.addEntry(RULES, rule);
    const exitStatus = request.signal.aborted ? INTERRUPTED : exitStatusOf(outcome);
    const { durationMs = 0 } = await run.finish({ exitStatus, error: outcome.unmatched[0] ?? outcome.stopped });
    return { ...outcome, exitStatus, durationMs, run };
  } catch (error) {
    await run.finish({ error: messageOf(error), exitStatus: 2 });
    throw error;
  } finally {
    await app?.stop();
  }
}

/** Its reason is a sentence when the run was told to stop, and a refusal when the app died. */
function stopper({ signal, budgetMs }: RedcheckRequest): AbortController {
  const stop = new AbortController();
  signal.addEventListener('abort', () => stop.abort('Interrupted.'));
  if (budgetMs) setTimeout(() => stop.abort('The time budget ran out.'), budgetMs).unref();
  return stop;
}

interface Examination extends Pick<RedcheckRequest, 'onEvent'> {
  config: Config;
  selection: Selection;
  run: RunFolder;
  endsAt: number;
}

async function examine(
  rig: Rig,
  { config, selection, run, endsAt, onEvent }: Examination,
): Promise<Omit<RedcheckOutcome, 'exitStatus' | 'durationMs' | 'run'>> {
  const startedAt = Date.now();
  const onProgress = (progress: Progress): void => onEvent({ type: 'progress', ...progress });
  let done = 0;
  const { results, report } = await runPlan(rig, undefined, ({ outOf }) =>
    onProgress({ done: ++done, total: Math.max(done, outOf) }),
  );
  if (rig.signal.reason instanceof Refusal) throw rig.signal.reason;
  if (!report || rig.signal.aborted) {
    throw new Refusal(`${rig.signal.reason} The specs had not yet run once, so every rule is untried.`);
  }
  const { units, loaded, notices } = surveyOf(results, report);
  for (const text of notices) onEvent({ type: 'notice', text });

  const files = await projectFiles(rig.root);
  const blocks = files.filter(mayHoldCss).flatMap((file) => blocksOfFile(file, readSource(rig.root, file)));
  const servedFolder = config.app?.dir && path.relative(rig.root, path.resolve(rig.root, config.app.dir));
  const { mutants, unmatched } = select(loaded, { root: rig.root, files, blocks, servedFolder }, selection);
  const inquiries = mutants.map(({ mutation }) => mutation && new Inquiry(mutation, units));

  const estimate = new Estimate(startedAt, msOf(units));
  await runTrials(
    inquiries.filter((one) => one !== undefined),
    rig,
    { estimate, endsAt, onProgress },
  );
  if (rig.signal.reason instanceof Refusal) throw rig.signal.reason;

  const rules: RuleResult[] = [];
  for (const [at, mutant] of mutants.entries()) rules.push(await resultOf(mutant, inquiries[at], rig, run));
  return {
    rules,
    unmatched,
    testRuns: results.length + estimate.done,
    stopped: rules.some(({ outcome }) => outcome === 'untried') ? rig.signal.reason : undefined,
  };
}

async function resultOf(mutant: Mutant, inquiry: Inquiry | undefined, rig: Rig, run: RunFolder): Promise<RuleResult> {
  const { rule, declaration, place } = mutant;
  const finding = inquiry ? (inquiry.finding() ?? { outcome: 'untried', message: rig.signal.reason }) : NEVER_LOADED;
  const { picture, ...said } = { picture: undefined, ...finding };
  return {
    ...said,
    selector: rule.selector,
    context: rule.context,
    declaration,
    declarations: rule.declarations.map(({ text }) => text),
    source: place && `${place.file}:${place.line}`,
    tests: inquiry?.units.flatMap((unit) => unit.tests).length ?? 0,
    ...(picture && (await developPicture(picture, rig.scratchRun, run))),
  };
}

function exitStatusOf({ rules, unmatched }: Pick<RedcheckOutcome, 'rules' | 'unmatched'>): number {
  const hasFailed = rules.some(({ outcome }) => outcome === 'survived' || outcome === 'not reached');
  if (hasFailed || unmatched.length > 0) return 1;
  return rules.every(isSettled) ? 0 : 2;
}
