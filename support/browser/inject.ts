import { readFileSync } from 'node:fs';
import type { Frame, JSHandle, Page } from 'playwright-core';
import { distFile } from '../host/installation.js';
import { cdpOf } from './cdp.js';
import { evaluateIn } from './evaluate.js';

type PageFunction = (...args: never[]) => unknown;
type FunctionsOf<Module> = { [Name in keyof Module]: Module[Name] extends PageFunction ? Name : never }[keyof Module];
type ArgumentsOf<Fn> = Fn extends (...args: infer Args) => unknown
  ? { [Index in keyof Args]: Args[Index] | JSHandle<Args[Index]> }
  : never;
type ResultOf<Fn> = Fn extends (...args: never[]) => infer Result ? Awaited<Result> : never;

/** The exports of `support/page/NAME/index.ts`, callable in any frame. Handles arrive as what they point to. */
export interface PageModule<Module> {
  call<Name extends FunctionsOf<Module>>(
    where: Page | Frame,
    name: Name,
    ...args: ArgumentsOf<Module[Name]>
  ): Promise<ResultOf<Module[Name]>>;
  /** As `call`, for JSON arguments and results. In a main frame it spares the helper that Playwright would inject. */
  ask<Name extends FunctionsOf<Module>>(
    frame: Frame,
    name: Name,
    ...args: ArgumentsOf<Module[Name]>
  ): Promise<ResultOf<Module[Name]>>;
  /** As `call`, for a result that stays in the page. */
  handle<Name extends FunctionsOf<Module>>(
    where: Page | Frame,
    name: Name,
    ...args: ArgumentsOf<Module[Name]>
  ): Promise<JSHandle<ResultOf<Module[Name]>>>;
  /** A script for `addInitScript` that installs the module and makes one call, with JSON arguments. */
  initScript<Name extends FunctionsOf<Module>>(name: Name, ...args: ArgumentsOf<Module[Name]>): string;
}

interface Invocation {
  key: string;
  name: string;
  args: unknown[];
}

interface Evaluator {
  evaluate(expression: string): Promise<unknown>;
}

function leanestFor(frame: Frame): Evaluator {
  if (frame.parentFrame()) return frame;
  return { evaluate: async (expression) => evaluateIn(await cdpOf(frame.page()), expression) };
}

const NOT_INSTALLED = 'paintproof: page module not installed';

// Runs in the page. It must hold no named inner function, which tsx would wrap in a missing helper.
function invoke({ key, name, args }: Invocation): unknown {
  const module = Reflect.get(globalThis, Symbol.for(key));
  if (!module) throw new Error('paintproof: page module not installed');
  return module[name](...args);
}

/** Injects by evaluation, once per document, so a page's content security policy has no say. */
export function pageModule<Module>(moduleName: string): PageModule<Module> {
  const key = `paintproof.${moduleName}`;
  let source: string | undefined;
  const installed = (): string => {
    source ??= readFileSync(distFile('page', `${moduleName}.js`), 'utf8');
    return `(globalThis[Symbol.for(${JSON.stringify(key)})] ??= (() => {${source}\nreturn pageModule;})())`;
  };

  async function installingIfNeeded<T>(where: Evaluator, attempt: () => Promise<unknown>): Promise<T> {
    try {
      return (await attempt()) as T;
    } catch (error) {
      if (!String(error).includes(NOT_INSTALLED)) throw error;
      await where.evaluate(`void ${installed()}`);
      return (await attempt()) as T;
    }
  }

  return {
    call: (where, name, ...args) =>
      installingIfNeeded(where, () => where.evaluate(invoke, { key, name: String(name), args })),
    ask: (frame, name, ...args) => {
      const where = leanestFor(frame);
      const invocation = JSON.stringify({ key, name: String(name), args });
      return installingIfNeeded(where, () => where.evaluate(`(${invoke})(${invocation})`));
    },
    handle: (where, name, ...args) =>
      installingIfNeeded(where, () => where.evaluateHandle(invoke, { key, name: String(name), args })),
    initScript: (name, ...args) => `void ${installed()}[${JSON.stringify(name)}](...${JSON.stringify(args)});`,
  };
}
