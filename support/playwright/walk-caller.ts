import { compileFunction } from 'node:vm';

type Call = <Args extends unknown[]>(callee: (...args: Args) => void, ...args: Args) => void;

/** Playwright places a test where `test` is called. The result makes a call from the line that called `running`. */
export function callerOf(running: (...args: never[]) => unknown): Call {
  const { prepareStackTrace } = Error;
  const holder = {} as { stack: NodeJS.CallSite[] };
  Error.prepareStackTrace = (_, sites) => sites;
  Error.captureStackTrace(holder, running);
  const [site] = holder.stack;
  Error.prepareStackTrace = prepareStackTrace;
  const call = compileFunction('callee(...args)', ['callee', 'args'], {
    filename: site?.getFileName() ?? '',
    lineOffset: (site?.getLineNumber() ?? 1) - 1,
    columnOffset: (site?.getColumnNumber() ?? 1) - 1,
  });
  return (callee, ...args) => call(callee, args);
}
