import { projectRoot } from '../config/load.js';
import type { Config } from '../config/schema.js';
import type { Snapshot } from '../host/snapshot.js';
import { type Workspace, withWorkspace } from '../host/workspace.js';
import { diffFrom, reachedLanes } from './changed.js';
import { laneEnvironment } from './environment.js';
import { type GateEvent, runLanes } from './lane.js';
import { applyOverrides } from './override.js';
import { forgetPass, rememberPass } from './passes.js';
import { type Job, jobsOf, type Lane, orderLanes, type Selection, selectLanes, withNeeds } from './plan.js';
import { bringRunsHome, configOf, setUp, trimCache } from './prepare.js';
import { hasFailed, isPass, recordRun, type Summary, type Verdict } from './record.js';
import { describeSubject, fixSubject, mainOf, type Subject, type SubjectRequest, ungatedWork } from './subject.js';

export interface GateRequest extends SubjectRequest, Selection {
  cwd: string;
  override?: string[];
  /** How many lanes may run at once. */
  parallel?: number;
}

type Emit = (event: GateEvent) => void;

interface Plan {
  workspace: Workspace;
  config: Config;
  lanes: Lane[];
  /** These lanes are the whole gate, each with its whole command. */
  isFull: boolean;
}

export async function runGate(request: GateRequest, emit: Emit): Promise<Summary> {
  const root = projectRoot(request.cwd);
  const [subject, original] = await fixSubject(root, request);
  const [snapshot, overrides] = await applyOverrides(original, request.override ?? [], request.cwd);
  emit({ type: 'notice', text: `Gating ${describeSubject(subject)}` });
  const ungated = ungatedWork(root, subject);
  return recordRun(root, { subject, overrides }, (folder) =>
    withPlan({ request, subject, snapshot, emit }, async (plan) => {
      const verdict = await carryOut(plan, { request, root, folder, emit });
      return { ...verdict, notes: [...(await ungated), ...verdict.notes] };
    }),
  );
}

export async function listGate(
  request: GateRequest,
  emit: Emit,
): Promise<{ subject: Subject; lanes: Lane[]; jobs: Job[] }> {
  const [subject, original] = await fixSubject(projectRoot(request.cwd), request);
  const [snapshot] = await applyOverrides(original, request.override ?? [], request.cwd);
  return withPlan({ request, subject, snapshot, emit }, async ({ lanes }) => ({ subject, lanes, jobs: jobsOf(lanes) }));
}

function withPlan<T>(
  { request, subject, snapshot, emit }: { request: GateRequest; subject: Subject; snapshot: Snapshot; emit: Emit },
  work: (plan: Plan) => Promise<T>,
): Promise<T> {
  const onWait = (): void => emit({ type: 'notice', text: 'Waiting for another run of the gate in this project.' });
  return withWorkspace({ name: 'gate', snapshot, onWait }, async (workspace) => {
    const config = await configOf(workspace, subject.name);
    const whole = orderLanes(config.lanes);
    let asked = selectLanes(whole, request);
    let all = whole;
    if (request.changed) {
      const main = await mainOf(snapshot.repository.top, config.gate.main);
      const reached = reachedLanes(whole, await diffFrom(main, snapshot));
      all = whole.map((lane) => reached.find(({ name }) => name === lane.name) ?? lane);
      asked = reached.filter((lane) => asked.some(({ name }) => name === lane.name));
    }
    const lanes = withNeeds(all, asked);
    return work({ workspace, config, lanes, isFull: whole.every((lane) => lane.slow || lanes.includes(lane)) });
  });
}

async function carryOut(
  { workspace, config, lanes, isFull }: Plan,
  { request, root, folder, emit }: { request: GateRequest; root: string; folder: string; emit: Emit },
): Promise<Verdict> {
  const notRun = Object.keys(config.lanes).filter((name) => !lanes.some((lane) => lane.name === name));
  if (lanes.length === 0) return { lanes: [], notRun, notes: ['The diff reaches no lane.'], remembered: false };
  const env = laneEnvironment(workspace, config.gate.clearEnv);
  const site = { workspace, config, env, folder, emit, mend: request.write ? root : undefined };
  await setUp(site);
  const results = await runLanes(lanes, request.parallel ?? 1, site);

  const isOwnVerdict = !request.override?.length && !request.write;
  const remembered = isOwnVerdict && isFull && isPass(results);
  if (remembered) await rememberPass(root, workspace.snapshot.tree, config.browser.executable);
  if (results.some(hasFailed)) {
    if (isOwnVerdict) await forgetPass(root, workspace.snapshot.tree);
    await bringRunsHome(workspace, root);
  }
  const notes = [
    ...lanes.flatMap(({ name, exempt }) =>
      Object.entries(exempt).map(([glob, why]) => `Exempt from ${name}: ${glob} (${why})`),
    ),
    ...(await trimCache(workspace, config.gate.cacheLimit)),
  ];
  return { lanes: results, notRun, notes, remembered };
}
