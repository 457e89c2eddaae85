import type { Page, Request, Response, WebError } from 'playwright-core';
import { requestLogOf } from '../capture/requests.js';
import { count, firstFew, withoutSecrets } from '../host/text.js';
import { matches, within } from './waiting.js';

interface Problem {
  text: string;
  /** What `ignore` is matched with. Unlike `text`, it has the whole URL. */
  source: string;
  during: { title: string; broken?: string };
  request?: Request;
}

/** The last action's requests may still fail. A long poll never ends, and is no failure. */
const LAST_REQUESTS_MS = 2000;
/** How `offline` fails a request to another host. */
const CUT_OFF = 'net::ERR_NAME_NOT_RESOLVED';
const MOST_LISTED = 20;

/** Notes the uncaught errors and failed requests of every page in the walk. */
export class Health {
  /** What goes wrong in a step that is known to be broken is part of that. */
  during: Problem['during'] = { title: 'the start' };
  private readonly problems: Problem[] = [];
  private readonly excused = new WeakSet<Request>();

  constructor(
    private readonly page: Page,
    private readonly ignored: (string | RegExp)[],
    private readonly ignoredRequests: string[],
    isOffline: boolean,
  ) {
    requestLogOf(page);
    page
      .context()
      .on('weberror', (webError: WebError) => {
        const text = `Uncaught ${webError.error().name || 'error'}: ${webError.error().message}`;
        this.problems.push({ text, source: text, during: this.during });
      })
      .on('response', (response: Response) => {
        if (response.status() >= 400) this.noteRequest(response.request(), String(response.status()));
      })
      .on('requestfailed', (request: Request) => {
        const reason = request.failure()?.errorText ?? 'no answer';
        if (isOffline && reason === CUT_OFF) return;
        // The page itself gave up on it, as a navigation or a download does.
        if (reason !== 'net::ERR_ABORTED') this.noteRequest(request, reason);
      });
  }

  excuse(request: Request): void {
    this.excused.add(request);
  }

  private noteRequest(request: Request, reason: string): void {
    const source = request.url();
    if (this.ignoredRequests.some((part) => source.includes(part))) return;
    const text = `${reason} from ${request.method()} ${withoutSecrets(source)}`;
    this.problems.push({ text, source, request, during: this.during });
  }

  /** Throws what went wrong. */
  async check(): Promise<string | undefined> {
    const quiet = requestLogOf(this.page).quiet(this.ignoredRequests);
    await within(LAST_REQUESTS_MS, 'Waiting', quiet).catch(() => {});
    // What the last response's handler threw arrives before the answer to this.
    await this.page.evaluate(() => 0).catch(() => {});
    const counted = this.problems.filter(
      ({ source, request, during }) =>
        !during.broken && !(request && this.excused.has(request)) && !this.ignored.some((one) => matches(source, one)),
    );
    const lines = [...new Set(counted.map(({ text, during }) => `${text} (during ${during.title})`))];
    if (lines.length > 0) throw new Error(firstFew(lines, MOST_LISTED).join('\n'));
    return this.problems.length > 0 ? `${count(this.problems.length, 'problem')} expected or ignored` : undefined;
  }
}
