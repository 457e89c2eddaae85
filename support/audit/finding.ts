import * as z from 'zod';
import { RULES } from '../page/audit/types.js';
import { imageIdSchema } from '../runs/record.js';

/** The kinds of run entry: a fault on one page, an audited page, and a known fault that has gone. */
export const FINDINGS = 'audit-findings';
export const AUDITED_PAGES = 'audit-pages';
export const MENDED = 'audit-mended';

const rangeSchema = z.tuple([z.int(), z.int()]);

export const knownFaultSchema = z.object({
  page: z.string(),
  rule: z.enum(RULES),
  /** The kinds of the elements at fault and of their ancestors. It outlasts edits to text and to order. */
  where: z.string(),
  widths: rangeSchema,
});
export type KnownFault = z.infer<typeof knownFaultSchema>;

export const findingSchema = knownFaultSchema.extend({
  message: z.string(),
  selectors: z.array(z.string()),
  /** The width that the message and the picture are of. */
  width: z.int(),
  /** The widths that were audited. */
  audited: rangeSchema,
  picture: imageIdSchema,
  /** How many more places on the page have it, and the selectors of some. */
  repeats: z.int(),
  alike: z.array(z.string()),
  /** What else the same fault does. */
  symptoms: z.array(knownFaultSchema.extend({ message: z.string() })),
  /** The baseline has it. */
  isKnown: z.boolean(),
  /** The spec that found it. */
  test: z.string().optional(),
});
export type Finding = z.infer<typeof findingSchema>;

export const auditedPageSchema = z.object({
  page: z.string(),
  /** Why it could not be audited. */
  error: z.string().optional(),
  /** How many widths were laid out. */
  drawn: z.int(),
  durationMs: z.number(),
});
export type AuditedPage = z.infer<typeof auditedPageSchema>;

/** `page` is the first of `pages`. */
export interface SharedFinding extends Finding {
  pages: string[];
}

/** Joins the findings of a fault that pages share, as in their header. New faults come first. */
export function acrossPages(findings: Finding[]): SharedFinding[] {
  const shared = new Map<string, SharedFinding>();
  for (const finding of findings.toSorted((a, b) => a.page.localeCompare(b.page, 'en') || a.widths[0] - b.widths[0])) {
    const { rule, where, widths, isKnown, page, selectors } = finding;
    const identity = JSON.stringify([rule, where || selectors, widths, isKnown]);
    const first = shared.get(identity) ?? { ...finding, pages: [] };
    if (!first.pages.includes(page)) first.pages.push(page);
    shared.set(identity, first);
  }
  return [...shared.values()].sort((a, b) => Number(a.isKnown) - Number(b.isKnown));
}
