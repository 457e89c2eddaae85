import type { Evidence, Mutation, Picture, TestResult } from './plan.js';
import { contentsOf, msOf, type Unit } from './units.js';

export type Finding =
  | { outcome: 'caught'; test: string; message: string }
  | { outcome: 'survived'; test: string; picture: Picture }
  | { outcome: 'no effect' }
  | { outcome: 'not reached' | 'inconclusive' | 'untried'; message: string };

/** What an inquiry needs next, each in these units. */
export type Needs = Record<'try' | 'confirm' | 'control' | 'look' | 'film', Unit[]>;

const NOTHING: Needs = { try: [], confirm: [], control: [], look: [], film: [] };

/**
 * Weighs the results for one mutation. It is caught only by a test that is red twice with the rule off,
 * at an assertion, and green with the rule back after the first of those.
 */
export class Inquiry {
  private readonly toTry: Set<Unit>;
  private readonly toLook: Set<Unit>;
  private readonly toFilm = new Set<Unit>();
  private readonly suspects: Unit[] = [];
  /** A green run with every rule on that came after the unit's red, and so spares it a control. */
  private readonly recoveries = new Map<Unit, TestResult[]>();
  private readonly problems: string[] = [];
  private catch: Finding | undefined;
  private effect: Finding | undefined;
  private doubt: string | undefined;
  private wasOff = false;
  private wasShown = false;
  private hasFilmed = false;
  readonly units: Unit[];

  constructor(
    readonly mutation: Mutation,
    all: Unit[],
  ) {
    this.units = all.filter(({ shown }) => shown.has(mutation.rule));
    this.toTry = new Set(this.units);
    this.toLook = new Set(this.units);
  }

  needs(): Needs {
    if (this.catch) return NOTHING;
    const confirm = this.suspects.slice(0, 1);
    if (confirm.length > 0)
      return { ...NOTHING, confirm, control: confirm.filter((unit) => !this.recoveries.has(unit)) };
    const needsPicture = !this.effect && this.problems.length === 0;
    const [toTry, look] = [[...this.toTry], needsPicture ? [...this.toLook] : []];
    const film = needsPicture && toTry.length + look.length === 0 ? [...this.toFilm] : [];
    // A film takes three runs, and the first unit's usually settles it.
    return { ...NOTHING, try: toTry, look, film: this.hasFilmed ? film : film.slice(0, 1) };
  }

  /** Nothing while there is more to do. */
  finding(): Finding | undefined {
    if (Object.values(this.needs()).some((units) => units.length > 0)) return undefined;
    if (this.catch) return this.catch;
    if (this.units.length === 0)
      return { outcome: 'not reached', message: 'It matches nothing that is on show in a test.' };
    const problem = this.problems[0] ?? (this.wasOff ? undefined : 'No test loaded it again, so it was never off.');
    if (problem) return { outcome: 'inconclusive', message: problem };
    if (this.effect) return this.effect;
    if (this.doubt) return { outcome: 'inconclusive', message: `No test failed, but ${this.doubt}` };
    if (this.wasShown) return { outcome: 'no effect' };
    return { outcome: 'not reached', message: 'It applied only in passing, between two steps of a test.' };
  }

  /** Give it all of one start's tries together, since a red one calls off the rest. */
  tried(runs: [Unit, TestResult[]][]): void {
    // The quickest red is the cheapest to confirm: a golden fails at once, where a polling assertion waits.
    const reds = runs.filter(([, results]) => results.some(isRed)).sort(([, a], [, b]) => msOf(a) - msOf(b));
    this.suspects.push(...reds.map(([unit]) => unit));
    for (const [unit, results] of runs) {
      const isRedHere = results.some(isRed);
      if (!isRedHere && !hasRun(results) && this.suspects.length > 0) continue;
      this.toTry.delete(unit);
      if (!isRedHere) this.passed(unit, results);
    }
  }

  /** `results` are of a run with every rule on that came after this mutation's try. */
  ranAfterTry(unit: Unit, results: TestResult[]): void {
    if (hasRun(results) && !results.some(isRed)) this.recoveries.set(unit, results);
  }

  confirmed(unit: Unit, results: TestResult[], control = this.recoveries.get(unit)): void {
    if (!control) return;
    this.suspects.shift();
    const red = results.find(isRed);
    const flaw = red && flawOf(red, results, control);
    if (!red) this.passed(unit, results);
    else if (flaw) this.problems.push(`${red.name} ${flaw}`);
    else this.catch = { outcome: 'caught', test: red.name, message: red.error ?? '' };
  }

  /** A look that pictured other rules may have upset the test in doing so, and is worth another. */
  looked(unit: Unit, results: TestResult[]): void {
    for (const { name, evidence } of results) {
      const look = evidence?.looks[this.mutation.id];
      this.wasShown ||= look !== undefined;
      if (look?.found === 'change') this.effect ??= { outcome: 'survived', test: name, picture: look.picture };
      if (look?.found === 'doubt') this.doubt ??= `the pages of ${name} could not be compared: ${look.why}`;
    }
    const red = results.find(isRed);
    if (this.suspects.length > 0 || (red && results.some(({ evidence }) => hasPicture(evidence)))) return;
    this.toLook.delete(unit);
    if (red || !hasRun(results)) this.doubt ??= `${nameOf(unit)} did not pass while its pages were being drawn.`;
  }

  /** A script may have acted on the rule as the page loaded, which switching it later cannot show. */
  filmed(unit: Unit, off: TestResult[], first: TestResult[], second: TestResult[]): void {
    this.toFilm.delete(unit);
    this.hasFilmed = true;
    const [offFrames = [], frames = [], again = []] = [off, first, second].map((results) =>
      results.flatMap(({ name, evidence }) => evidence?.film.map((frame) => ({ ...frame, name })) ?? []),
    );
    for (const [at, { image: before, page, name }] of frames.entries()) {
      const after = offFrames[at]?.page === page ? offFrames[at].image : undefined;
      if (!before || !after || before === after || before !== again[at]?.image) continue;
      this.effect ??= { outcome: 'survived', test: name, picture: { page, before, after } };
    }
  }

  private passed(unit: Unit, results: TestResult[]): void {
    const state = switchOf(results);
    this.wasOff ||= state === 'held';
    if (contentsOf(results) !== unit.contents) this.toFilm.add(unit);
    if (!hasRun(results)) this.problems.push(`${nameOf(unit)} did not run with the rule off.`);
    if (state === 'lost') this.problems.push(`The rule could not be kept off in ${nameOf(unit)}.`);
  }
}

function flawOf(red: TestResult, results: TestResult[], control: TestResult[]): string | undefined {
  const error = red.error?.trim().split('\n')[0];
  if (!red.evidence || red.evidence.hasCrashed) return `crashed: ${error}`;
  if (!hasRun(control) || control.some(isRed)) return `fails with the rule back too: ${error}`;
  if (switchOf(results) !== 'held') return `failed, but the rule was not off at the time: ${error}`;
  return red.status === 'refuted' ? undefined : `failed, but not at an assertion or a wait for an element: ${error}`;
}

function isRed({ status }: TestResult): boolean {
  return status === 'refuted' || status === 'broke';
}

/** A test that skips itself has evidence. One that Playwright or the fixture skipped has none. */
function hasRun(results: TestResult[]): boolean {
  return results.every(({ evidence }) => evidence);
}

function switchOf(results: TestResult[]): Evidence['off'] {
  const states = results.map(({ evidence }) => evidence?.off);
  return states.includes('lost') ? 'lost' : states.find(Boolean);
}

function hasPicture(evidence: Evidence | undefined): boolean {
  return Object.values(evidence?.looks ?? {}).some(({ found }) => found === 'change');
}

function nameOf({ tests }: Unit): string {
  return tests[0]?.name ?? '';
}
