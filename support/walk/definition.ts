import type { Locator, Page, Response } from 'playwright-core';

export type Ending =
  /** Part of the URL, a pattern for it, or a test. Default `status`: any success. */
  | { response: string | RegExp | ((response: Response) => boolean | Promise<boolean>); status?: number }
  /** Any download, or one with this file name. */
  | { download: true | string | RegExp }
  /** The type of a DOM event, dispatched anywhere in any frame. */
  | { event: string };

// biome-ignore lint/suspicious/noExplicitAny: a list of steps has no way to tie each `check` to its own `until`
type Result = any;

export interface Step<Golden = object> {
  title: string;
  /** Why the step matters, for the person who takes it. */
  explain?: string;
  /** The control. It may match several elements, and each gets a hole. */
  target?: (page: Page) => Locator;
  /** More holes, such as the place where a drag ends. */
  also?: (page: Page) => Locator[];
  act?: (target: Locator, page: Page) => unknown;
  /** The outcome. A function says that it has not come yet by throwing, or by giving `false`. */
  until?: ((page: Page) => unknown) | Ending;
  /** Runs once the outcome has come, and gets its response, download, event detail or value. Text is the detail. */
  check?: (page: Page, result: Result) => unknown;
  golden?: string | (Golden & { name: string; of?: (page: Page) => Locator });
  /** Earlier steps that must have passed. Default: the last action must have had its outcome. */
  needs?: string[];
  /** Why it is known to fail. The walk then fails when it passes. */
  broken?: string;
  /** Milliseconds for the target to come, and again for the outcome. */
  timeout?: number;
}

export interface Subject {
  /** Replaces the walk's own `start`. */
  start?: string;
  /** It runs only when `--subject` names it. */
  onRequest?: boolean;
}

export interface Opening<Data> {
  page: Page;
  subject: Data;
  /** Runs when the walk has ended, however it ends. */
  onEnd(cleanUp: () => unknown): void;
}

export interface Walk<Data = object, Golden = object> {
  /** The address to open, or a function that prepares the subject and gives the address. Default: `/`. */
  start?: string | ((opening: Opening<Data>) => string | Promise<string>);
  /** What the walk shows, for its intro. */
  explain?: string;
  subjects?: Record<string, Data & Subject>;
  steps: Step<Golden>[] | ((subject: Data) => Step<Golden>[]);
  /** Page errors and failed requests that the health step lets pass: part of the message or URL, or a pattern. */
  ignore?: (string | RegExp)[];
  /** The default for each step. */
  timeout?: number;
}
