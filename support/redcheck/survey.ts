import { Refusal } from '../host/errors.js';
import { count, indent, withoutSecrets } from '../host/text.js';
import { notSetUp } from '../verdict/orders.js';
import type { TestReport } from '../verdict/report.js';
import type { LoadedSheet } from './loaded-rules.js';
import type { TestResult } from './plan.js';
import { type Unit, unitsOf } from './units.js';

export interface Survey {
  units: Unit[];
  loaded: LoadedSheet;
  /** What the survey could not see. */
  notices: string[];
}

const MOST_NAMED = 5;

/** What the run with every rule on has shown. It refuses unless that run passed. */
export function surveyOf(allResults: TestResult[], report: TestReport): Survey {
  // A retry takes the place of the try before it.
  const results = [...new Map(allResults.map((result) => [result.key, result])).values()];
  refuseFailure(results, report);
  if (!report.runDir) throw notSetUp();
  const units = unitsOf(results);
  const unwatched = results.filter(({ status, evidence }) => status === 'passed' && !evidence);
  if (units.length === 0) {
    throw unwatched.length > 0
      ? new Refusal(
          "No test uses paintproof's `test`, so no rule can be switched off.",
          "Import `test` from 'paintproof'.",
        )
      : new Refusal('Every test was skipped or is expected to fail.', 'Choose specs that run here.');
  }

  const evidence = allResults.flatMap((result) => result.evidence ?? []);
  const sheets = evidence.flatMap((one) => one.sheets);
  const rules = new Map(sheets.flatMap((sheet) => sheet.rules).map((rule) => [rule.id, rule]));
  const unreadable = new Set(evidence.flatMap((one) => one.unreadable).map(withoutSecrets));
  const notices = [...unreadable].map((url) => `Left out, because the page may not read it: ${url}`);
  if (unwatched.length > 0) {
    notices.push(`Left out: ${count(unwatched.length, 'test')} whose \`test\` is not imported from 'paintproof'.`);
  }
  return { units, loaded: { rules: [...rules.values()], dropped: sheets.flatMap(({ dropped }) => dropped) }, notices };
}

function refuseFailure(results: TestResult[], report: TestReport): void {
  if (report.status === 'passed') return;
  const failed = report.tests.filter(({ outcome }) => outcome === 'failed');
  if (failed.length === 0) throw new Refusal(`The specs could not run: ${report.errors[0] ?? report.status}`);
  const names = failed.slice(0, MOST_NAMED).map(({ name }) => name);
  const error = results.find(({ isExpected, error }) => !isExpected && error)?.error;
  throw new Refusal(
    `The specs must pass with every rule on, and ${count(failed.length, 'test')} failed:\n${indent(names.join('\n'))}`,
    `${error ? `\n${indent(error.trim())}\n\n` : ''}Mend them with \`npx paintproof test\`, or leave them out with a filter.`,
  );
}
