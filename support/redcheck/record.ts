import * as z from 'zod';
import { imageIdSchema } from '../runs/record.js';
import { OUTCOMES } from './outcomes.js';

/** The kind of run entry that holds one rule's outcome. */
export const RULES = 'rules';

export const ruleResultSchema = z.object({
  outcome: z.enum(OUTCOMES),
  selector: z.string(),
  /** The at-rules around it, outermost first. */
  context: z.array(z.string()),
  /** Set when this one declaration was switched off, and not the rule. */
  declaration: z.string().optional(),
  declarations: z.array(z.string()),
  /** `file:line`. Absent for a rule that a script put together. */
  source: z.string().optional(),
  /** The test that caught it, or the one whose page a survivor's picture shows. */
  test: z.string().optional(),
  /** How many tests use the rule. */
  tests: z.number(),
  message: z.string().optional(),
  page: z.string().optional(),
  pixels: z.number().optional(),
  /** The part of the page that changed: with the rule, without it, their difference, and the first two side by side. */
  images: z
    .object({ before: imageIdSchema, after: imageIdSchema, diff: imageIdSchema, pair: imageIdSchema })
    .optional(),
});
export type RuleResult = z.infer<typeof ruleResultSchema>;

export function nameOfRule({ context, selector, declaration }: RuleResult): string {
  return [...context, selector, ...(declaration ? [`{ ${declaration} }`] : [])].join(' ');
}
