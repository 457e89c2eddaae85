import { spawnSync } from 'node:child_process';
import { readFile, rm } from 'node:fs/promises';
import path from 'node:path';
import { firstProgram } from '../config/gate.js';
import type { Config } from '../config/schema.js';
import { messageOf } from '../host/errors.js';
import { runProcess, viaShell } from '../host/process.js';
import { count, lastLines, printable } from '../host/text.js';
import type { Workspace } from '../host/workspace.js';
import { accountFor, unaccounted } from '../skips/account.js';
import { whyRequired } from '../skips/components.js';
import { readSkipReport, SKIP_REPORT_VARIABLE } from '../skips/report.js';
import { runLogged, whyFailed } from './command.js';
import { checkIdentical } from './identical.js';
import { firstErrors } from './locate.js';
import type { Lane } from './plan.js';
import type { Drift, LaneResult } from './record.js';
import { deleteGenerated, mirror } from './regenerate.js';
import { runsAlone, schedule } from './schedule.js';

export type GateEvent =
  | { type: 'notice'; text: string }
  | { type: 'started'; name: string; done: number; total: number }
  | { type: 'output'; name: string; text: string }
  | { type: 'ended'; result: LaneResult };

export interface LaneSite {
  workspace: Workspace;
  config: Config;
  env: NodeJS.ProcessEnv;
  /** Where logs go. */
  folder: string;
  /** With `--write`, the project in the user's checkout. */
  mend?: string;
  emit: (event: GateEvent) => void;
}

/** A lane without an outcome of its own fails exactly when it has a reason. */
type Finding = Partial<LaneResult>;

const OUTPUT_LINES = 20;

export function runLanes(lanes: Lane[], limit: number, site: LaneSite): Promise<LaneResult[]> {
  const mended: string[] = [];
  let done = 0;
  const reset = async (): Promise<void> => {
    await site.workspace.restore();
    if (site.mend) await mirror(mended, site.mend, site.workspace.root);
  };
  return schedule<LaneResult>(lanes, limit, async (lane, needed) => {
    const startedAt = Date.now();
    site.emit({ type: 'started', name: lane.name, done, total: lanes.length });
    // A lane such as `eslint --fix` must not mend the revision for the lanes after it.
    if (runsAlone(lane) || (done > 0 && limit === 1 && needed.length === 0)) await reset();
    const found = obstacle(lane, needed, site) ?? (await examine(lane, site));
    const outcome = found.outcome ?? (found.reason ? 'failed' : 'passed');
    const result = { name: lane.name, ...found, outcome, durationMs: Date.now() - startedAt };
    if (outcome === 'passed') mended.push(...(found.drift ?? []).map((drift) => drift.path));
    if (lane.regenerates) await reset();
    done++;
    site.emit({ type: 'ended', result });
    return result;
  });
}

function obstacle(lane: Lane, needed: LaneResult[], site: LaneSite): Finding | undefined {
  const unmet = needed.filter(({ outcome }) => outcome !== 'passed');
  if (unmet.length > 0) {
    const reason = `needs ${unmet.map(({ name, outcome }) => `${name} (${outcome})`).join(', ')}`;
    return {
      reason,
      outcome: lane.optional && unmet.every(({ outcome }) => outcome === 'skipped') ? 'skipped' : 'blocked',
    };
  }
  const options = { cwd: site.workspace.root, env: { ...site.env, ...lane.env } };
  const tools = lane.tools ?? (lane.optional ? [firstProgram(lane.run ?? '') ?? ''] : []);
  const missing = tools.filter((tool) => spawnSync('/bin/sh', ['-c', 'command -v "$0"', tool], options).status !== 0);
  if (missing.length === 0) return undefined;
  const required = missing.map((tool) => whyRequired(tool, options.env)).find(Boolean);
  const reason = `needs ${missing.join(', ')}`;
  return lane.optional && !required
    ? { outcome: 'skipped', reason }
    : { reason: `${reason}: ${required ?? 'not installed'}` };
}

async function examine(lane: Lane, site: LaneSite): Promise<Finding> {
  if (lane.listTests) {
    const options = { cwd: site.workspace.root, env: { ...site.env, ...lane.env }, timeoutMs: lane.timeout };
    const { code, output } = await runProcess(viaShell(lane.listTests), options);
    if (code === 0 && /^Total: 0 tests/m.test(output))
      return { outcome: 'skipped', reason: 'none of its specs changed' };
  }
  if (lane.identical) return checkIdentical(lane, site.workspace);
  return lane.regenerates ? regenerate(lane, site) : runCommand(lane, site).then(([finding]) => finding);
}

async function runCommand(lane: Lane, site: LaneSite): Promise<[Finding, output: string]> {
  const { name, run: command = '', timeout: timeoutMs } = lane;
  // Artifact stores refuse a colon in a file's name.
  const base = path.join(site.folder, name.replaceAll(':', '+'));
  const [log, skipReport] = [`${base}.log`, `${base}.skips.jsonl`];
  const env = { ...site.env, ...lane.env, [SKIP_REPORT_VARIABLE]: skipReport };
  const onOutput = (text: string): void => site.emit({ type: 'output', name, text });
  const finished = await runLogged(command, { cwd: site.workspace.root, env, timeoutMs, log, onOutput });
  const output = printable(lastLines(finished.output, OUTPUT_LINES));
  const finding = { command, exitStatus: finished.code, log, ...(await accountSkips(skipReport, site.config, env)) };
  const reason = whyFailed(finished, timeoutMs);
  if (!reason) return [finding, output];
  return [
    { ...finding, reason, output, errors: await firstErrors(await readFile(log, 'utf8'), site.workspace) },
    output,
  ];
}

async function accountSkips(report: string, config: Config, env: NodeJS.ProcessEnv): Promise<Finding> {
  try {
    const skips = accountFor(await readSkipReport(report), config.skips, env);
    const open = unaccounted(skips).length;
    return { skips, reason: open > 0 ? `${count(open, 'skip')} not accounted for` : undefined };
  } catch (error) {
    return { reason: 'its skip report cannot be read', output: messageOf(error) };
  }
}

async function regenerate(lane: Lane, site: LaneSite): Promise<Finding> {
  const compare = await deleteGenerated(lane, site.workspace);
  const [finding, output] = await runCommand(lane, site);
  const { drift, written } = await compare();
  const ofKind = (kind: Drift['kind']): Drift[] => drift.filter((entry) => entry.kind === kind);
  const conclude = async (): Promise<Finding> => {
    if (finding.reason) return { drift: ofKind('missing') };
    if (written === 0)
      return { drift, output, reason: 'wrote no file that `regenerates` matches and git does not ignore' };
    if (drift.length === 0) return {};
    if (site.mend) return mend(drift, site.mend, site);
    const reason = `${count(drift.length, 'generated file')} out of step`;
    const fix = `paintproof gate --write --lane ${lane.name}`;
    return { drift, reason, fix, output: ofKind('missing').length > 0 ? output : undefined };
  };
  const conclusion = await conclude();
  for (const entry of ofKind('unexpected')) await rm(path.join(site.workspace.root, entry.path));
  return { ...finding, ...conclusion };
}

async function mend(drift: Drift[], checkout: string, { folder, workspace }: LaneSite): Promise<Finding> {
  const files = drift.map((entry) => entry.path);
  await mirror(files, checkout, path.join(folder, 'replaced'));
  await mirror(files, workspace.root, checkout);
  return { drift, outcome: 'passed', reason: `mended ${count(files.length, 'file')}` };
}
