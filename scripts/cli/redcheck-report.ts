import path from 'node:path';
import colors from 'picocolors';
import { count, duration, indent, printable, shortened } from '../../support/host/text.js';
import { MEANINGS, OUTCOMES, type RuleOutcome } from '../../support/redcheck/outcomes.js';
import type { Progress } from '../../support/redcheck/progress.js';
import { nameOfRule, type RuleResult } from '../../support/redcheck/record.js';
import type { RedcheckOutcome } from '../../support/redcheck/redcheck.js';
import type { RunFolder } from '../../support/runs/folder.js';
import type { JsonDocument } from './output.js';

const MOST_LISTED = 30;
const LONGEST_NAME = 110;

const COLOURS = { bad: colors.red, warn: colors.yellow, plain: colors.dim, good: colors.green };

export function describeProgress({ msLeft }: Progress): string {
  if (msLeft === undefined) return 'tests with every rule on';
  const left = msLeft < 90_000 ? `${Math.ceil(msLeft / 1000)} s` : `${Math.round(msLeft / 60_000)} min`;
  return `tests with a rule off, about ${left} left`;
}

/** The outcome as `--json` prints it, with images as paths. */
export function redcheckDocument(outcome: RedcheckOutcome): JsonDocument {
  const { exitStatus, unmatched, stopped, testRuns, run } = outcome;
  const rules = outcome.rules.map((rule) => ({ ...rule, images: rule.images && run.imageFiles(rule.images) }));
  const counts = Object.fromEntries(OUTCOMES.map((kind) => [kind, rulesWith(kind, outcome).length]));
  return { ok: exitStatus === 0, run: path.basename(run.dir), counts, testRuns, stopped, unmatched, rules };
}

/** What matters most comes last, next to the prompt. */
export function redcheckSummary(outcome: RedcheckOutcome): string {
  const { exitStatus, unmatched, stopped, run, durationMs } = outcome;
  const present = OUTCOMES.filter((kind) => rulesWith(kind, outcome).length > 0);
  const counts = present.map((kind) => `${rulesWith(kind, outcome).length} ${kind}`).join(', ') || 'no rules';
  const verdict = [colors.green('passed'), colors.red('failed')][exitStatus] ?? colors.yellow('unfinished');
  return [
    ...present.toReversed().map((kind) => section(kind, rulesWith(kind, outcome), run)),
    ...unmatched.map(printable),
    stopped && `${stopped} Give it more time, or fewer rules or specs.`,
    present.includes('survived') && 'Look at the survivors with: npx paintproof review',
    `${verdict}  ${counts}  ${colors.dim(duration(durationMs))}`,
  ]
    .filter(Boolean)
    .join('\n\n');
}

function rulesWith(kind: RuleOutcome, { rules }: RedcheckOutcome): RuleResult[] {
  return rules.filter(({ outcome }) => outcome === kind);
}

function section(kind: RuleOutcome, rules: RuleResult[], run: RunFolder): string {
  const { tone, meaning } = MEANINGS[kind];
  const lines = rules.slice(0, MOST_LISTED).map((rule) => describeRule(rule, run));
  if (rules.length > lines.length) lines.push(`and ${rules.length - lines.length} more, in --json and the review UI`);
  return `${COLOURS[tone](kind)}: ${meaning}\n${indent(lines.join('\n'))}`;
}

function describeRule(rule: RuleResult, run: RunFolder): string {
  const source = colors.cyan(printable(rule.source ?? '(from a script)'));
  const details = detailsOf(rule, run).map((line) => `\n${indent(printable(line), '    ')}`);
  return `${source}  ${colors.bold(printable(shortened(nameOfRule(rule), LONGEST_NAME)))}${details.join('')}`;
}

function detailsOf(rule: RuleResult, run: RunFolder): string[] {
  const { outcome, test, images, message = '' } = rule;
  if (outcome === 'caught') return [`by ${test}`];
  if (!images) return outcome === 'inconclusive' || outcome === 'not reached' ? [message] : [];
  return [
    ...(rule.declaration ? [] : [shortened(`{ ${rule.declarations.join('; ')} }`, LONGEST_NAME)]),
    `${count(rule.pixels ?? 0, 'pixel changes', 'pixels change')} on ${rule.page} in ${test}`,
    `Before and after: ${path.relative(process.cwd(), run.imageFile(images.pair))}`,
  ];
}
