import type { CDPSession } from 'playwright-core';

/** The JSON value of an expression in the main frame. As with Playwright's `evaluate`, it counts as a gesture. */
export async function evaluateIn<T>(cdp: CDPSession, expression: string): Promise<T> {
  const options = { expression, awaitPromise: true, returnByValue: true, userGesture: true };
  const { result, exceptionDetails } = await cdp.send('Runtime.evaluate', options);
  if (exceptionDetails) throw new Error(exceptionDetails.exception?.description ?? exceptionDetails.text);
  return result.value;
}
