import * as z from 'zod';

const FILLER = new Set(
  `a an and the this that it is was be to for of in on at now later yet not no none nobody someone unknown n na
  todo tbd tba fixme fix wip xxx temp temporary temporarily skip skips skipped skipping test tests flaky broken
  disable disabled ignore ignored because reason reasons needed does doesn't work working fails failing`.split(/\s+/),
);

function wordsOf(text: string): string[] {
  const segments = [...new Intl.Segmenter('en', { granularity: 'word' }).segment(text.toLowerCase())];
  return segments.filter(({ isWordLike }) => isWordLike).map(({ segment }) => segment);
}

const saysSomething = (text: string): boolean => wordsOf(text).some((word) => !FILLER.has(word));

const sentence = z
  .string({ error: 'say why, in a few words' })
  .refine((text) => wordsOf(text).length > 1 && saysSomething(text), 'say why, in words that a stranger could act on');

/** A component's name holds no comma or space, since those part the names in `PAINTPROOF_REQUIRE`. */
export const COMPONENT_NAME = /^[^\s,:]+(?::[^\s,:]+)*$/;

/** What a skip is called when it did not come through `requireComponent`. */
export const BYPASSES = ['test.skip', 'test.fixme', 'test.only'] as const;
export type Bypass = (typeof BYPASSES)[number];

const allowanceSchema = z
  .strictObject({
    component: z
      .string()
      .regex(COMPONENT_NAME, 'give one name, such as db or db:postgres')
      .refine((name) => !/^browser(?::|$)/i.test(name), 'the browser is always required')
      .describe('The missing component, or `test.skip`, `test.fixme` or `test.only` for a direct use of one.'),
    test: z
      .union([z.string().trim().min(1), z.instanceof(RegExp)])
      .optional()
      .describe('Only tests whose `file › group › title` holds this text (`*` is any text) or matches this RegExp.'),
    jobs: z.array(z.string().min(1)).min(1).describe('The jobs where the skip is valid. `*` is any text.'),
    reason: sentence.describe('Why the test cannot run in those jobs.'),
    owner: z
      .string({ error: 'name who answers for this skip' })
      .refine(saysSomething, 'name who answers for this skip')
      .describe('Who answers for it.'),
    runsIn: z
      .string()
      .refine(saysSomething, 'name the job where it runs, or give `nowhere`')
      .optional()
      .describe('The job where the test runs for real. The entry is never valid there.'),
    nowhere: sentence.optional().describe('In place of `runsIn`: why the test runs nowhere.'),
  })
  .refine(({ runsIn, nowhere }) => (runsIn === undefined) !== (nowhere === undefined), {
    error: 'give exactly one of runsIn (the job where it runs for real) and nowhere (why there is none)',
  })
  .refine(({ runsIn, jobs }) => runsIn === undefined || !jobs.includes(runsIn), {
    error: 'it cannot both skip and run for real in one job',
    path: ['runsIn'],
  })
  .refine(({ component, test }) => test !== undefined || !BYPASSES.some((name) => name === component), {
    error: 'say which tests may bypass requireComponent',
    path: ['test'],
  });
export type Allowance = z.infer<typeof allowanceSchema>;

export const skipsSettings = {
  skips: z.array(allowanceSchema).default([]).describe('The skips that are accounted for. Any other fails the run.'),
};
