import { Readable } from 'node:stream';
import { type Context, Hono } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { HTTPException } from 'hono/http-exception';
import { secureHeaders } from 'hono/secure-headers';
import * as z from 'zod';
import { messageOf, Refusal } from '../../support/host/errors.js';
import { readConfined } from '../../support/runs/golden-files.js';
import type { RunList } from './api.js';
import { decide, decisionRequestSchema } from './decide.js';
import { guard } from './guard.js';
import { historyOf } from './history.js';
import { type Library, NotFound, type OpenRun } from './library.js';
import { type Assets, pageStart } from './page.js';
import { reportOf } from './report.js';
import type { Rerunner } from './rerun.js';
import { detailOf, imageOf, summaryOf, viewOf } from './run-view.js';
import { markdownSummary } from './summary.js';

const LARGEST_BODY_BYTES = 16 * 2 ** 20;
const SELF = ["'self'"];
const NONE = ["'none'"];
const POLICY = { defaultSrc: SELF, imgSrc: [...SELF, 'data:'], baseUri: NONE, formAction: NONE, frameAncestors: NONE };

export interface Parts {
  library: Library;
  rerunner: Rerunner;
  assets: Assets;
  token?: string;
}

export function routes(parts: Parts): Hono {
  const { assets, token } = parts;
  const page = `${pageStart('<link rel="stylesheet" href="main.css">')}<script src="main.js"></script>\n`;
  return new Hono()
    .use(secureHeaders({ contentSecurityPolicy: POLICY, strictTransportSecurity: false, xFrameOptions: 'DENY' }))
    .use(guard(token), bodyLimit({ maxSize: LARGEST_BODY_BYTES }))
    .get('/', (c) => c.html(page))
    .get('/main.js', (c) => c.body(assets.script, 200, { 'content-type': 'text/javascript; charset=utf-8' }))
    .get('/main.css', (c) => c.body(assets.style, 200, { 'content-type': 'text/css; charset=utf-8' }))
    .route('/api', apiRoutes(parts))
    .notFound((c) => c.json({ version: 1, error: 'There is nothing at this address.' }, 404))
    .onError((error, c) => c.json({ version: 1, error: messageOf(error) || 'Refused.' }, statusOf(error)));
}

function apiRoutes({ library, rerunner, assets }: Parts): Hono {
  const runOf = (c: Context): Promise<OpenRun> => library.open(c.req.param('run') ?? '');
  return new Hono()
    .get('/runs', async (c) => {
      const { runs, unreadable } = await library.all();
      const summaries = await Promise.all(runs.map(summaryOf));
      return json(c, { project: library.project, runs: summaries, unreadable } satisfies RunList);
    })
    .get('/runs/:run', async (c) => json(c, await viewOf(await runOf(c))))
    .get('/runs/:run/shot', async (c) => json(c, await detailOf(await runOf(c), c.req.query('name') ?? '')))
    .get('/runs/:run/history', async (c) => json(c, await historyOf(library, await runOf(c))))
    .get('/runs/:run/images/:id{[0-9a-f]{64}}', async (c) =>
      png(c, await imageOf(await runOf(c), c.req.param('id')), 'private, max-age=31536000, immutable'),
    )
    .get('/runs/:run/golden', async (c) => {
      const golden = await readConfined((await runOf(c)).goldens, c.req.query('name') ?? '');
      if (!golden) throw new NotFound('There is no such golden.');
      return png(c, golden, 'no-store');
    })
    .get('/runs/:run/report.html', async (c) => {
      const chunks = Readable.from(await reportOf(library, await runOf(c), assets), { objectMode: false });
      return c.body(Readable.toWeb(chunks) as ReadableStream, 200, download('text/html', 'paintproof-report.html'));
    })
    .get('/runs/:run/summary.md', async (c) =>
      c.body(markdownSummary(await viewOf(await runOf(c))), 200, download('text/markdown', 'paintproof-summary.md')),
    )
    .post('/runs/:run/decisions', async (c) =>
      json(c, await decide(await runOf(c), await bodyOf(c, decisionRequestSchema))),
    )
    .get('/rerun', (c) => json(c, rerunner.status()))
    .post('/rerun', async (c) => {
      const { run } = await bodyOf(c, z.strictObject({ run: z.string() }));
      await rerunner.start(await library.open(run));
      return json(c, rerunner.status());
    })
    .delete('/rerun', async (c) => {
      await rerunner.stop();
      return json(c, rerunner.status());
    });
}

function json(c: Context, document: object): Response {
  return c.json({ version: 1, ...document }, 200, { 'cache-control': 'no-store' });
}

function png(c: Context, bytes: Buffer, caching: string): Response {
  return c.body(bytes as Uint8Array<ArrayBuffer>, 200, { 'content-type': 'image/png', 'cache-control': caching });
}

function download(type: string, name: string): Record<string, string> {
  return { 'content-type': `${type}; charset=utf-8`, 'content-disposition': `attachment; filename="${name}"` };
}

/** A form cannot send this content type, and another site's script cannot without asking first. */
async function bodyOf<Schema extends z.ZodType>(c: Context, schema: Schema): Promise<z.output<Schema>> {
  if (!c.req.header('content-type')?.startsWith('application/json')) {
    throw new HTTPException(415, { message: 'Send the body as application/json.' });
  }
  const body = schema.safeParse(await c.req.json().catch(() => undefined));
  if (body.success) return body.data;
  throw new HTTPException(400, { message: z.prettifyError(body.error) });
}

function statusOf(error: Error): HTTPException['status'] {
  if (error instanceof HTTPException) return error.status;
  if (error instanceof NotFound) return 404;
  return error instanceof Refusal ? 409 : 500;
}
