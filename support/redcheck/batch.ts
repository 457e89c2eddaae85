import { addTo, groupBy } from '../host/maps.js';
import type { Inquiry } from './inquiry.js';
import type { Mutation, Plan, Task, TestResult } from './plan.js';
import { msOf, type Unit } from './units.js';

/** Each repeat of a test starts new workers, and Playwright holds a copy of the whole suite for each. */
const MOST_ROUNDS = 24;
const FEW_UNITS = 4;
const HEAD_START_ROUNDS = 2;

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
    const rare = new Set(open.flatMap(({ units, mutation }) => (units.length <= FEW_UNITS ? mutation : [])));
    const arrangements = [...needed].map(([unit, tasks], at) => ({ unit, tasks: arranged(tasks, at, rare) }));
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

    const places = new Map(results.map((result, at) => [result, at]));
    const isAfter = (run: TestResult[], other: TestResult[]): boolean =>
      run.every((result, at) => (places.get(result) ?? 0) > (places.get(other[at] as TestResult) ?? 0));

    for (const [inquiry, slots] of this.slots) {
      const done = (kind: Task['kind']): [Unit, TestResult[]][] =>
        slots
          .filter(({ task }) => task.kind === kind)
          .flatMap(({ unit, task }) =>
            runsOf(unit, (other) => (kind === 'look' ? other.kind === kind : other === task)).map(
              (run): [Unit, TestResult[]] => [unit, run],
            ),
          );
      const tries = done('try');
      inquiry.tried(tries);
      for (const [unit, run] of tries) {
        const [later] = runsOf(unit, ({ kind }) => kind === 'look').filter((look) => isAfter(look, run));
        if (later) inquiry.ranAfterTry(unit, later);
      }
      for (const [unit, run] of done('look')) inquiry.looked(unit, run);
      for (const [unit, run] of done('confirm')) {
        inquiry.confirmed(unit, run, runsOf(unit, ({ kind }) => kind === 'control')[0]);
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
    ...needs.control.map((unit) => ({ unit, task: { kind: 'control' as const } })),
    ...needs.look.map((unit) => ({ unit, task: { kind: 'look' as const, mutations: [mutation] } })),
  ];
}

/**
 * A unit first tries the rare rules, which no other is likely to call off. Units then start at different rules,
 * so that an early red calls off the most. One look serves every rule.
 */
function arranged(tasks: Task[], offset: number, rare: Set<Mutation>): Task[] {
  const ofKind = (kind: Task['kind']): Task[] => tasks.filter((task) => task.kind === kind);
  const [confirms = [], tries = [], films = []] = (['confirm', 'try', 'film'] as const).map(ofKind);
  const mutations = tasks.flatMap((task) => (task.kind === 'look' ? task.mutations : []));
  const isRare = (task: Task): boolean => task.kind === 'try' && rare.has(task.mutation);
  const common = tries.filter((task) => !isRare(task));
  const start = offset % Math.max(common.length, 1);
  const ifAny = (needing: unknown[], ...added: Task[]): Task[] => (needing.length > 0 ? added : []);
  return [
    ...confirms,
    ...ofKind('control').slice(0, 1),
    ...ifAny(films, { kind: 'film' }, ...films, { kind: 'film' }),
    ...tries.filter(isRare),
    ...common.slice(start),
    ...common.slice(0, start),
    ...ifAny(mutations, { kind: 'look', mutations }),
  ];
}

/**
 * A golden catches the most and fails at once, so its unit has a head start where there is room.
 * Every look waits for the very last, when the fewest rules are left.
 */
function spread(tasks: Task[], rounds: number, { comparesGolden }: Unit): (Task | null)[] {
  const queue: (Task | null)[] = [...tasks];
  const putOff = (kind: Task['kind'], most: number): void => {
    const at = queue.findIndex((task) => task?.kind === kind);
    if (at >= 0) queue.splice(at, 0, ...Array<null>(Math.min(most, rounds - queue.length)).fill(null));
  };
  putOff('try', comparesGolden ? 0 : HEAD_START_ROUNDS);
  putOff('look', rounds);
  return queue;
}
