import { type Browser, type TestInfo, test } from '@playwright/test';
import { interceptForeignSheets } from '../redcheck/foreign-sheets.js';
import {
  EVIDENCE_ATTACHMENT,
  isCalledOff,
  type Plan,
  RULE_OFF_ANNOTATION,
  setMark,
  testKey,
} from '../redcheck/plan.js';
import { currentMutation, Probe } from '../redcheck/probe.js';
import { RunFolder } from '../runs/folder.js';
import { requireSession } from './session.js';

/** A first try is cut short at this many times the test's usual length, plus the allowance. */
const HASTE_FACTOR = 2;
const HASTE_ALLOWANCE_MS = 1500;

const probes = new WeakMap<TestInfo, Probe>();

/** On the browser, so that it also covers the contexts that tests and their hooks make for themselves. */
export async function probeContexts(browser: Browser, plan: Plan): Promise<void> {
  await interceptForeignSheets(browser, currentMutation);
  const newContext = browser.newContext.bind(browser);
  browser.newContext = async (options) => {
    const context = await newContext(options);
    await probeOf(test.info(), plan)?.attach(context);
    return context;
  };
}

export async function doTask(info: TestInfo, plan: Plan, runTest: () => Promise<void>): Promise<void> {
  const probe = probeOf(info, plan);
  if (!probe) return runTest();
  const { task } = probe.assignment;
  const isRetry = info.retry > 0 && task.kind !== 'survey';
  info.skip(isRetry || isCalledOff(plan, task));
  if (currentMutation()) info.annotations.push({ type: RULE_OFF_ANNOTATION });
  const usualMs = plannedFor(info, plan)?.usualMs ?? 0;
  const hastyMs = usualMs * HASTE_FACTOR + HASTE_ALLOWANCE_MS;
  if (task.kind === 'try' && hastyMs < (info.timeout || Infinity)) info.setTimeout(hastyMs);

  await runTest();
  const isRed = info.status === 'failed' || info.status === 'timedOut';
  if (task.kind === 'try' && isRed) setMark(plan, 'red', task.mutation);
  const evidence = await probe.finish();
  await info.attach(EVIDENCE_ATTACHMENT, { body: JSON.stringify(evidence) });
  // As with `test.fail()`, Playwright then keeps the worker and its browser. Tests that share state need new ones.
  const isAlone = !evidence.sharesContext && !info.annotations.some(({ type }) => type === 'serial');
  if (info.status === 'failed' && task.kind !== 'survey' && isAlone && !evidence.hasCrashed) {
    info.expectedStatus = 'failed';
  }
}

function plannedFor(info: TestInfo, plan: Plan): NonNullable<Plan['tests']>[string] | undefined {
  return plan.tests?.[testKey(info.project.name, info.titlePath)];
}

/** Nothing for a test that only sets up others. */
function probeOf(info: TestInfo, plan: Plan): Probe | undefined {
  const task = plan.tests ? plannedFor(info, plan)?.tasks[info.repeatEachIndex] : ({ kind: 'survey' } as const);
  if (task && !probes.has(info)) {
    const session = requireSession();
    const studio = { ...session, run: new RunFolder(session.runDir) };
    probes.set(info, new Probe({ plan, task, studio, offTheClock: (work) => offTheClock(info, work) }));
  }
  return probes.get(info);
}

async function offTheClock(info: TestInfo, work: () => Promise<void>): Promise<void> {
  const { timeout } = info;
  const startedAt = performance.now();
  info.setTimeout(0);
  await work();
  info.setTimeout(timeout && Math.ceil(timeout + performance.now() - startedAt));
}
