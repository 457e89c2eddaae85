import * as z from 'zod';
import { RULES } from '../page/audit/types.js';
import { MAX_WIDTH } from './pages.js';

const widthSchema = z.int().min(100).max(MAX_WIDTH);
export const widthRangeSchema = z
  .tuple([widthSchema, widthSchema])
  .refine(([from, to]) => from <= to, 'give the smaller width first');
export type WidthRange = z.infer<typeof widthRangeSchema>;

const NO_REASON = 'say why this is no fault';

export const ignoreSchema = z
  .strictObject({
    selector: z.string().trim().min(1).optional().describe('Faults that name this element, or one inside it.'),
    rule: z.enum(RULES).optional().describe('Faults of this rule. Default: any.'),
    page: z.string().min(1).optional().describe("A glob of the page's path. Default: any."),
    reason: z.string(NO_REASON).trim().min(1, NO_REASON).describe('Why this is no fault.'),
  })
  .refine(({ selector, rule, page }) => selector ?? rule ?? page, 'give a selector, a rule or a page');
export type Ignore = z.infer<typeof ignoreSchema>;

const auditSchema = z.strictObject({
  widths: widthRangeSchema.default([320, 1400]).describe('The least and the greatest viewport width.'),
  ignore: z.array(ignoreSchema).default([]).describe('What is meant, and so never reported.'),
  baseline: z.string().min(1).default('audit-baseline.json').describe('The committed file of known faults.'),
});
export type AuditSettings = z.infer<typeof auditSchema>;

export const auditSettings = {
  audit: auditSchema.prefault({}).describe('The layout audit.'),
};
