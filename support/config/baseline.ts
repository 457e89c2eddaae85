import * as z from 'zod';

const baselineSchema = z.strictObject({
  otherRenderer: z
    .enum(['fail', 'own-set', 'redraw'])
    .default('fail')
    .describe(
      "For a golden that another renderer drew: `fail` if it differs, keep each renderer's `own-set`, or `redraw` it from the last commit that changed `goldens/`.",
    ),
  install: z
    .union([z.string().min(1), z.literal(false)])
    .optional()
    .describe(
      "Installs a revision's packages; `false` always borrows yours. Default: borrow, unless its lockfile differs.",
    ),
  prepare: z
    .string()
    .min(1)
    .optional()
    .describe("Run in a revision's workspace before it is drawn, for what `app.build` does not make."),
});

export const baselineSettings = {
  baseline: baselineSchema.prefault({}).describe('Baselines drawn from a revision, and goldens of other renderers.'),
};
