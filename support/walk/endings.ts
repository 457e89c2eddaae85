import type { Download, Page, Request, Response } from 'playwright-core';
import { duration, withoutSecrets } from '../host/text.js';
import type { Ending } from './definition.js';
import type { Guide } from './guide.js';
import { NEVER_CAME, type Outcome } from './outcome.js';
import { matches } from './waiting.js';

interface Watch {
  wanted: string;
  /** Starts listening, and gives the function that stops. `other` notes what came in its place. */
  listen(come: (value: unknown) => void, other: (what: string) => void): () => void;
}

const MOST_OTHERS = 5;

/** An outcome that is a response, a download or an event. `excuse` is told of a response that was asked for. */
export function watchEnding(ending: Ending, page: Page, guide: Guide, excuse: (request: Request) => void): Outcome {
  const { wanted, listen } =
    'response' in ending
      ? responseWatch(ending, page, excuse)
      : 'download' in ending
        ? downloadWatch(ending.download, page)
        : eventWatch(ending.event, guide);
  const others = new Set<string>();
  let stop = (): void => {};
  const came = new Promise((resolve) => {
    stop = listen(resolve, (what) => others.add(what));
  });
  const expect = (timeout: number): Promise<unknown> =>
    new Promise((resolve, reject) => {
      const timer = setTimeout(() => {
        const instead = others.size > 0 ? ` Instead: ${[...others].slice(-MOST_OTHERS).join('; ')}.` : '';
        reject(new Error(`${NEVER_CAME} no ${wanted} within ${duration(timeout)}.${instead}`));
      }, timeout).unref();
      void came.then(resolve).finally(() => clearTimeout(timer));
    });
  return { came, expect, stop, firstLook: async () => {} };
}

function responseWatch(
  { response: wanted, status }: Extract<Ending, { response: unknown }>,
  page: Page,
  excuse: (request: Request) => void,
): Watch {
  const context = page.context();
  return {
    wanted: `response ${typeof wanted === 'function' ? 'that passes the test' : `from ${wanted}`}${status ? ` with status ${status}` : ''}`,
    listen(come, other) {
      // An answer to a request from before this step is not this step's doing.
      const started = new WeakSet<Request>();
      const onRequest = (request: Request): unknown => started.add(request);
      const judge = async (response: Response): Promise<unknown> => {
        const request = response.request();
        if (!started.has(request)) return undefined;
        const isIt = typeof wanted === 'function' ? await wanted(response) : matches(response.url(), wanted);
        if (!isIt || !(status ? response.status() === status : response.status() < 400)) {
          return other(`${response.status()} from ${request.method()} ${withoutSecrets(response.url())}`);
        }
        excuse(request);
        return come(response);
      };
      const onResponse = (response: Response): unknown =>
        judge(response).catch((error: unknown) => other(`the test threw ${error}`));
      context.on('request', onRequest).on('response', onResponse);
      return () => context.off('request', onRequest).off('response', onResponse);
    },
  };
}

function downloadWatch(name: true | string | RegExp, page: Page): Watch {
  return {
    wanted: name === true ? 'download' : `download of ${name}`,
    listen(come, other) {
      const onDownload = async (download: Download): Promise<void> => {
        const file = download.suggestedFilename();
        const isIt = name === true || (typeof name === 'string' ? file === name : matches(file, name));
        if (!isIt) return other(`a download of ${file}`);
        const failure = await download.failure().catch(String);
        return failure ? other(`the download of ${file} failed (${failure})`) : come(download);
      };
      page.on('download', onDownload);
      return () => page.off('download', onDownload);
    },
  };
}

function eventWatch(type: string, guide: Guide): Watch {
  return {
    wanted: `"${type}" event`,
    listen(come) {
      const onEvent = ({ name, detail }: { name: string; detail: unknown }): unknown => name === type && come(detail);
      guide.on('event', onEvent);
      return () => guide.off('event', onEvent);
    },
  };
}
