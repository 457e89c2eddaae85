import type { Browser } from 'playwright-core';
import { fileName } from '../explain/source-map.js';
import { withoutDeclarations } from './blocks.js';
import type { Mutation } from './plan.js';

interface Header {
  name: string;
  value: string;
}

const CORS_HEADER = /^access-control-allow-(origin|credentials)$/i;

/**
 * A page cannot read a stylesheet from another origin until it has fetched it again with CORS. This allows that
 * request, and cuts the rule that is off out of the first copy. It touches no response but a stylesheet's,
 * and works on the browser's own session, so a test's routes neither see it nor remove it.
 */
export async function interceptForeignSheets(browser: Browser, mutation: () => Mutation | undefined): Promise<void> {
  const cdp = await browser.newBrowserCDPSession();
  cdp.on('Fetch.requestPaused', ({ requestId, request, responseStatusCode: responseCode, responseHeaders = [] }) => {
    const origin = request.headers.Origin;
    const cut = mutation()?.cut;
    const positions = !origin && responseCode === 200 && cut?.sheet === fileName(request.url, 'none') && cut.positions;

    const answer = async (): Promise<unknown> => {
      if (!responseCode || !(origin || positions)) return cdp.send('Fetch.continueRequest', { requestId });
      const sent = responseCode === 200 ? await cdp.send('Fetch.getResponseBody', { requestId }) : undefined;
      const bytes = Buffer.from(sent?.body ?? '', sent?.base64Encoded ? 'base64' : 'utf8');
      return cdp.send('Fetch.fulfillRequest', {
        requestId,
        responseCode,
        responseHeaders: origin ? allowing(origin, responseHeaders) : responseHeaders,
        body: (positions ? Buffer.from(withoutDeclarations(bytes.toString(), positions)) : bytes).toString('base64'),
      });
    };
    // It fails only when the request has been cancelled.
    answer().catch(() => {});
  });
  await cdp.send('Fetch.enable', { patterns: [{ resourceType: 'Stylesheet', requestStage: 'Response' }] });
}

function allowing(origin: string, headers: Header[]): Header[] {
  return [
    ...headers.filter(({ name }) => !CORS_HEADER.test(name)),
    { name: 'Access-Control-Allow-Origin', value: origin },
    { name: 'Access-Control-Allow-Credentials', value: 'true' },
  ];
}
