import { addTo, groupBy } from '../host/maps.js';
import type { Inquiry } from './inquiry.js';
import type { Plan, Task, TestResult } from './plan.js';
import { msOf, type Unit } from './units.js';

/** Each repeat of a test starts new workers, and Playwright holds a copy of the whole suite for each. */
const MOST_ROUNDS = 24;

interface Slot {
  unit: Unit;
  task: Task;
}

/** The work of one start of Playwright. It takes whole inquiries, in order, so that a run cut short has findings. */
export class Batch {
  readonly rounds: number;
  private readonly queues = new Map<Unit, (Task | null)[]>();
  private readonly slots = new Map<Inquiry, Slot[]>();

  /** `mostMs` bounds the tests' own time, though the first inquiry is always taken. */
  constructor(open: Inquiry[], mostMs: number) {
    const isFirstTry = (inquiry: Inquiry): number => Number(inquiry.needs().try.length > 0);
    const needed = new Map<Unit, Task[]>();
    let ms = 0;
    for (const inquiry of open.toSorted((a, b) => isFirstTry(a) - isFirstTry(b))) {
      const slots = slotsOf(inquiry);
      ms += costOf(inquiry).ms;
      if (ms > mostMs && this.slots.size > 0) break;
      if (slots.some(({ unit }) => (needed.get(unit)?.length ?? 0) >= MOST_ROUNDS)) continue;
      this.slots.set(inquiry, slots);
      for (const { unit, task } of slots) addTo(needed, unit, task);
    }
    const arrangements = [...needed].map(([unit, tasks], at) => ({ unit, tasks: arranged(tasks, at) }));
    this.rounds = arrangements.reduce((most, { tasks }) => Math.max(most, tasks.length), 0);
    for (const { unit, tasks } of arrangements) this.queues.set(unit, spread(tasks, this.rounds, unit));
  }

  get tests(): NonNullable<Plan['tests']> {
    const entries = [...this.queues].flatMap(([{ tests }, tasks]) =>
      tests.map(({ key, ms }) => [key, { tasks, usualMs: ms }]),
    );
    return Object.fromEntries(entries);
  }

  /** The inquiries that it leaves for a later batch. */
  leavesOut(inquiry: Inquiry): boolean {
    return !this.slots.has(inquiry);
  }

  /** Hands each inquiry its results. What an interruption cut short is still needed afterwards. */
  settle(results: TestResult[]): void {
    const ended = groupBy(
      results.filter(({ status }) => status !== 'interrupted'),
      ({ key, round }) => `${round}${key}`,
    );
    const runsOf = (unit: Unit, isWanted: (task: Task) => boolean): TestResult[][] =>
      (this.queues.get(unit) ?? [])
        .flatMap((task, round) =>
          task && isWanted(task) ? [unit.tests.flatMap(({ key }) => ended.get(`${round}${key}`) ?? [])] : [],
        )
        .filter(({ length }) => length === unit.tests.length);

    for (const [inquiry, slots] of this.slots) {
      const done = (kind: Task['kind']): [Unit, TestResult[]][] =>
        slots
          .filter(({ task }) => task.kind === kind)
          .flatMap(({ unit, task }) =>
            runsOf(unit, (other) => (kind === 'look' ? other.kind === kind : other === task)).map(
              (run): [Unit, TestResult[]] => [unit, run],
            ),
          );
      inquiry.tried(done('try'));
      for (const [unit, run] of done('look')) inquiry.looked(unit, run);
      for (const [unit, run] of done('confirm')) {
        const [control] = runsOf(unit, ({ kind }) => kind === 'control');
        if (control) inquiry.confirmed(unit, run, control);
      }
      for (const [unit, run] of done('film')) {
        const [first, second] = runsOf(unit, (task) => task.kind === 'film' && !task.mutation);
        if (first && second) inquiry.filmed(unit, run, first, second);
      }
    }
  }
}

/** What the inquiry is known to need yet, in runs of a test and in those tests' own time. */
export function costOf(inquiry: Inquiry): { runs: number; ms: number } {
  const units = slotsOf(inquiry).flatMap(({ unit, task }) => (task.kind === 'look' ? [] : [unit]));
  return {
    runs: units.reduce((sum, { tests }) => sum + tests.length, 0),
    ms: msOf(units),
  };
}

function slotsOf(inquiry: Inquiry): Slot[] {
  const { mutation } = inquiry;
  const needs = inquiry.needs();
  return [
    ...(['confirm', 'try', 'film'] as const).flatMap((kind) =>
      needs[kind].map((unit) => ({ unit, task: { kind, mutation } })),
    ),
    ...needs.look.map((unit) => ({ unit, task: { kind: 'look' as const, mutations: [mutation] } })),
  ];
}

/** Units start their tries at different rules, so that an early red calls off the most. One look serves every rule. */
function arranged(tasks: Task[], offset: number): Task[] {
  const ofKind = (kind: Task['kind']): Task[] => tasks.filter((task) => task.kind === kind);
  const [confirms = [], tries = [], films = []] = (['confirm', 'try', 'film'] as const).map(ofKind);
  const mutations = tasks.flatMap((task) => (task.kind === 'look' ? task.mutations : []));
  const start = offset % Math.max(tries.length, 1);
  const ifAny = (needing: unknown[], ...added: Task[]): Task[] => (needing.length > 0 ? added : []);
  return [
    ...confirms,
    ...ifAny(confirms, { kind: 'control' }),
    ...ifAny(films, { kind: 'film' }, ...films, { kind: 'film' }),
    ...tries.slice(start),
    ...tries.slice(0, start),
    ...ifAny(mutations, { kind: 'look', mutations }),
  ];
}

/**
 * A golden catches the most and fails at once, so other units leave their tries for the last rounds.
 * Every look waits for the very last, when the fewest rules are left.
 */
function spread(tasks: Task[], rounds: number, { comparesGolden }: Unit): (Task | null)[] {
  const firstToWait = tasks.findIndex(({ kind }) => kind === 'look' || (kind === 'try' && !comparesGolden));
  const gap = Array<null>(rounds - tasks.length).fill(null);
  return firstToWait < 0 ? tasks : [...tasks.slice(0, firstToWait), ...gap, ...tasks.slice(firstToWait)];
}
