import type { Page, Request, Response } from 'playwright-core';
import { withoutSecrets } from '../host/text.js';
import { COPY_PARAMETER } from '../page/still/marks.js';

export interface FailedResource {
  /** Without its query string. A path alone when it is on the page's own origin. */
  url: string;
  type: string;
  /** An HTTP status, or the browser's network error. */
  reason: string;
}

/** These stay open by design, or change nothing on the page. Video frames are awaited in the page. */
const NEVER_AWAITED = new Set(['eventsource', 'websocket', 'media', 'ping']);

const logs = new WeakMap<Page, RequestLog>();

/** It sees only the requests made after the first call, so make that call when the page opens. */
export function requestLogOf(page: Page): RequestLog {
  const log = logs.get(page) ?? new RequestLog(page);
  logs.set(page, log);
  return log;
}

/** The requests of the page's current document. */
export class RequestLog {
  /** The HTTP status of the document itself. */
  status: number | undefined;
  /** Some answer in this tab may be in the browser's cache. Set it back once that is cleared. */
  mayHaveCached = false;
  private readonly open = new Set<Request>();
  private readonly failures = new Map<string, FailedResource>();
  private started: string[] = [];
  private onChange = (): void => {};

  constructor(private readonly page: Page) {
    page.on('request', (request) => {
      if (NEVER_AWAITED.has(request.resourceType())) return;
      this.open.add(request);
      if (!isOurs(request)) this.started.push(request.url());
    });
    page.on('response', (response) => this.answered(response));
    page.on('requestfinished', (request) => this.close(request));
    page.on('requestfailed', (request) => {
      const reason = request.failure()?.errorText ?? 'failed';
      if (reason !== 'net::ERR_ABORTED') this.noteFailure(request, reason);
      this.close(request);
    });
    page.on('framedetached', (frame) => {
      for (const request of this.open) if (request.frame() === frame) this.close(request);
    });
  }

  private answered(response: Response): void {
    const request = response.request();
    const status = response.status();
    const isRedirect = status >= 300 && status < 400;
    if (request.isNavigationRequest() && request.frame() === this.page.mainFrame() && !isRedirect) {
      // The old document's requests end without an event.
      this.status = status;
      this.failures.clear();
      for (const earlier of this.open) if (earlier !== request) this.close(earlier);
    } else if (status >= 400) this.noteFailure(request, String(status));
    const headers = response.headers();
    if (headers['content-type']?.includes('event-stream')) this.close(request);
    this.mayHaveCached ||= !headers['cache-control']?.includes('no-store');
  }

  private noteFailure(request: Request, reason: string): void {
    const url = withoutSecrets(request.url());
    if (!this.failures.has(url) && !isOurs(request))
      this.failures.set(url, { url, type: request.resourceType(), reason });
  }

  private close(request: Request): void {
    this.open.delete(request);
    this.onChange();
  }

  pending(ignored: string[]): string[] {
    return unignored(
      [...this.open].map((request) => request.url()),
      ignored,
    ).map(withoutSecrets);
  }

  /** Resolves once nothing is pending. Says whether any request has started since the last call. */
  async quiet(ignored: string[]): Promise<boolean> {
    while (this.pending(ignored).length > 0) {
      await new Promise<void>((resolve) => {
        this.onChange = resolve;
      });
    }
    const started = unignored(this.started, ignored);
    this.started = [];
    return started.length > 0;
  }

  failed(): FailedResource[] {
    const ownOrigin = `${new URL(this.page.url()).origin}/`;
    return [...this.failures.values()]
      .map((failure) => ({ ...failure, url: failure.url.replace(ownOrigin, '/') }))
      .sort((a, b) => (a.url < b.url ? -1 : 1));
  }
}

function isOurs(request: Request): boolean {
  return request.url().includes(COPY_PARAMETER);
}

function unignored(urls: string[], ignored: string[]): string[] {
  return urls.filter((url) => !ignored.some((part) => url.includes(part)));
}
