import { isSettled, OUTCOMES } from '../../../support/redcheck/outcomes.js';
import { nameOfRule, RULES, type RuleResult, ruleResultSchema } from '../../../support/redcheck/record.js';
import type { EntryKind } from './kind.js';

export const rules: EntryKind<RuleResult> = {
  kind: RULES,
  title: 'CSS rules switched off',
  read: async (run) =>
    (await run.entries(RULES, ruleResultSchema))
      .sort((a, b) => OUTCOMES.indexOf(a.outcome) - OUTCOMES.indexOf(b.outcome))
      .map((data) => ({
        name: nameOfRule(data),
        summary: [data.outcome, data.source].filter(Boolean).join(' · '),
        failed: !isSettled(data),
        images: data.images ? [data.images.before, data.images.after, data.images.diff] : [],
        data,
      })),
};
