// What passes between the command, Playwright's runner and its workers. All come from one installation.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import type { Switch } from '../page/redcheck/format.js';
import type { Position } from './blocks.js';
import type { LoadedSheet } from './loaded-rules.js';

export interface Mutation extends Switch {
  id: string;
  /** For a sheet from another origin, which the page cannot change in time: what to cut from it as it arrives. */
  cut?: { sheet: string; positions: Position[] };
}

export type Task =
  | { kind: 'survey' }
  /** A first try, cut short once the test has run far longer than it did in the survey. */
  | { kind: 'try'; mutation: Mutation }
  /** The same, with the test's own time limits. */
  | { kind: 'confirm'; mutation: Mutation }
  /** With every rule on. */
  | { kind: 'control' }
  /** Switches each rule off and on again wherever the test pauses, and compares the paint. */
  | { kind: 'look'; mutations: Mutation[] }
  /** Draws each page as the test leaves it. */
  | { kind: 'film'; mutation?: Mutation };

/** One start of Playwright. A test's nth repeat does its nth task, if any. With no `tests`, all are surveyed. */
export interface Plan {
  tests?: Record<string, { tasks: (Task | null)[]; usualMs: number }>;
  /** Holds a file for each mutation that needs no more first tries, or no more looks. */
  marks: string;
}

/** Image ids, in the session's run folder. */
export interface Picture {
  page: string;
  before: string;
  after: string;
}

export type Look = { found: 'change'; picture: Picture } | { found: 'same' } | { found: 'doubt'; why: string };

export interface Evidence {
  sheets: LoadedSheet[];
  unreadable: string[];
  shown: string[];
  /** A digest of each page's content as the test left it. */
  contents: string[];
  /** A browser context outlived the test. */
  sharesContext: boolean;
  hasCrashed: boolean;
  off?: 'held' | 'lost';
  /** By mutation, for those that applied at some step. */
  looks: Record<string, Look>;
  film: { page: string; image: string }[];
}

export interface TestResult {
  key: string;
  name: string;
  round: number;
  /** How many results this start of Playwright will give. */
  outOf: number;
  /** Tests of one serial group have the same. */
  serialGroup?: string;
  project: string;
  /** `refuted` is a failed assertion, or a wait for an element that ran out. `broke` is any other failure. */
  status: 'passed' | 'refuted' | 'broke' | 'skipped' | 'interrupted';
  isExpected: boolean;
  comparesGolden: boolean;
  error?: string;
  ms: number;
  /** Absent when the worker died, or the test does not use paintproof's `test`. */
  evidence?: Evidence;
}

export const EVIDENCE_ATTACHMENT = '_paintproof-redcheck';
/** On a test that runs with a rule off. */
export const RULE_OFF_ANNOTATION = '_paintproof-rule-off';
export const RESULT_PREFIX = '\u001epaintproof-redcheck ';

export function planFile(runDir: string): string {
  return path.join(runDir, 'redcheck-plan.json');
}

/** Nothing, unless `paintproof redcheck` started this session. */
export function readPlan(runDir: string | undefined): Plan | undefined {
  const file = runDir && planFile(runDir);
  return file && existsSync(file) ? JSON.parse(readFileSync(file, 'utf8')) : undefined;
}

export function testKey(project: string, titlePath: string[]): string {
  return JSON.stringify([project, ...titlePath]);
}

type Mark = 'red' | 'pictured';

export function setMark({ marks }: Plan, mark: Mark, { id }: Mutation): void {
  writeFileSync(path.join(marks, `${mark}-${id}`), '');
}

function hasMark({ marks }: Plan, mark: Mark, { id }: Mutation): boolean {
  return existsSync(path.join(marks, `${mark}-${id}`));
}

export function stillToLookFor(plan: Plan, mutations: Mutation[]): Mutation[] {
  return mutations.filter((mutation) => !hasMark(plan, 'red', mutation) && !hasMark(plan, 'pictured', mutation));
}

/** Another test has already given the answer. Once true, it stays true. */
export function isCalledOff(plan: Plan, task: Task): boolean {
  if (task.kind === 'look') return stillToLookFor(plan, task.mutations).length === 0;
  return task.kind === 'try' && hasMark(plan, 'red', task.mutation);
}
