import { type TestInfo, test } from '@playwright/test';
import { COMPONENT_NAME } from '../config/skips.js';
import { Refusal } from '../host/errors.js';
import { whyRequired } from '../skips/components.js';
import { appendSkips, markerLine } from '../skips/report.js';
import { SKIP_ANNOTATION } from '../verdict/report.js';
import { nameOfTest, runningTest } from './running-test.js';

/**
 * Skips the test when `reasonIfMissing` is a reason, or fails it where the component is required.
 * At the top of a file or in a `describe`, it applies to every test there.
 */
export function requireComponent(name: string, reasonIfMissing: string | false | null | undefined): void {
  if (typeof name !== 'string' || !COMPONENT_NAME.test(name)) {
    throw new Refusal(`${JSON.stringify(name)} cannot name a component.`, 'Use one word, such as db or db:postgres.');
  }
  if (!reasonIfMissing) return;
  if (typeof reasonIfMissing !== 'string') {
    throw new Refusal(
      'requireComponent takes the reason why the component is missing, or nothing when it is present.',
      `For example: requireComponent('${name}', isPresent ? undefined : 'it is not installed').`,
    );
  }
  const description = `${name} is missing: ${reasonIfMissing}`;
  const report = (): boolean => {
    reportMissing(test.info(), name, reasonIfMissing);
    return true;
  };
  // While a file loads, a callback defers the skip to the worker, ahead of the group's own hooks.
  if (runningTest()) test.skip(report(), description);
  else test.skip(report, description);
}

function reportMissing(info: TestInfo, component: string, reason: string): void {
  const required = whyRequired(component);
  if (required) {
    // Under `test.fail`, the error would count as a pass.
    info.expectedStatus = 'passed';
    throw new Refusal(`${component} is missing: ${reason}`, `This test may not skip, because ${required}.`);
  }
  const skip = { component, reason, test: nameOfTest(info) };
  info.annotations.push({ type: SKIP_ANNOTATION, description: JSON.stringify({ component, reason }) });
  console.log(markerLine(skip));
  appendSkips([skip]);
}
