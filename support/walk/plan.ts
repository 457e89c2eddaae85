import * as z from 'zod';
import { Refusal } from '../host/errors.js';
import type { Opening, Step, Subject, Walk } from './definition.js';

export type PlannedStep<Golden = object> = Step<Golden> & { timeout: number };

/** One walk on one subject. */
export interface Plan<Golden = object> {
  name: string;
  subject?: string;
  isOnRequest: boolean;
  explain?: string;
  open(opening: Omit<Opening<unknown>, 'subject'>): string | Promise<string>;
  steps: PlannedStep<Golden>[];
  ignore: (string | RegExp)[];
}

const DEFAULT_TIMEOUT_MS = 10_000;

const callback = z.custom((value) => typeof value === 'function', 'expected a function');
const words = z.string().regex(/\S/, 'expected some text');
const pattern = z.union([words, z.instanceof(RegExp)]);
const timeout = z.number().positive().max(86_400_000).optional();
const stepSchema = z.strictObject({
  title: words,
  explain: z.string().optional(),
  target: callback.optional(),
  also: callback.optional(),
  act: callback.optional(),
  until: z
    .union(
      [
        callback,
        z.strictObject({ response: z.union([pattern, callback]), status: z.int().optional() }),
        z.strictObject({ download: z.union([z.literal(true), pattern]) }),
        z.strictObject({ event: words }),
      ],
      'expected a function, { response }, { download } or { event }',
    )
    .optional(),
  check: callback.optional(),
  golden: z.union([words, z.looseObject({ name: words })]).optional(),
  needs: z.array(z.string()).optional(),
  broken: z.string('expected the reason why it is broken').regex(/\S/, 'expected a reason').optional(),
  timeout,
});
const walkSchema = z.strictObject({
  start: z.union([words, callback]).optional(),
  explain: z.string().optional(),
  subjects: z.record(words, z.looseObject({ start: words.optional(), onRequest: z.boolean().optional() })).optional(),
  steps: z.union([z.array(z.unknown()), callback], 'expected a list of steps, or a function that gives one'),
  ignore: z.array(pattern).optional(),
  timeout,
});

/** One plan for each subject. A walk that could prove nothing is refused. */
export function plansOf<Data, Golden>(name: string, walk: Walk<Data, Golden>): Plan<Golden>[] {
  if (!words.safeParse(name).success)
    throw new Refusal('A walk needs a name.', "For example: walk('saving', { ... }).");
  refuseInvalid(name, walkSchema, walk);
  const named = Object.entries(walk.subjects ?? {});
  const subjects: [string | undefined, Data & Subject][] =
    named.length > 0 ? named : [[undefined, {} as Data & Subject]];
  return subjects.map(([subject, data]) => {
    const steps = typeof walk.steps === 'function' ? walk.steps(data) : walk.steps;
    refuseFaultySteps(name, steps);
    const start = data.start ?? walk.start ?? '/';
    return {
      name,
      subject,
      isOnRequest: data.onRequest ?? false,
      explain: walk.explain,
      open: (opening) => (typeof start === 'string' ? start : start({ ...opening, subject: data })),
      steps: steps.map((step) => ({ ...step, timeout: step.timeout ?? walk.timeout ?? DEFAULT_TIMEOUT_MS })),
      ignore: walk.ignore ?? [],
    };
  });
}

function refuseInvalid(name: string, schema: z.ZodType, value: unknown): void {
  const { error } = schema.safeParse(value);
  if (error) throw new Refusal(`The walk "${name}" is not valid:\n${z.prettifyError(error)}`, 'See docs/walks.md.');
}

function refuseFaultySteps(name: string, steps: Step<unknown>[]): void {
  refuseInvalid(name, z.object({ steps: z.array(stepSchema).min(1, 'expected a step') }), { steps });
  const earlier: string[] = [];
  for (const step of steps) {
    const fault = faultOf(step, earlier);
    if (fault) throw new Refusal(`The step "${step.title}" of the walk "${name}" ${fault[0]}.`, fault[1]);
    earlier.push(step.title);
  }
}

function faultOf(step: Step<unknown>, earlier: string[]): [cause: string, fix: string] | undefined {
  const unknown = step.needs?.find((title) => !earlier.includes(title));
  if (unknown !== undefined) {
    return [`needs "${unknown}", which is no earlier step`, `The earlier steps are: ${earlier.join(', ') || 'none'}.`];
  }
  if (step.needs?.some((title) => earlier.indexOf(title) !== earlier.lastIndexOf(title))) {
    return ['needs a title that two earlier steps have', 'Rename one of them.'];
  }
  if ((step.act || step.also) && !step.target) {
    return ['acts with no `target`', 'Name the control. To load another address, call page.goto in `check`.'];
  }
  if (step.act && !step.until) return ['acts with no `until`', 'Say what outcome the action must have.'];
  if (step.target || step.until || step.check || step.golden) return undefined;
  return ['checks nothing', 'Give it a `target`, an `until`, a `check` or a `golden`.'];
}
