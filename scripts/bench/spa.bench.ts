// Every command and matcher on a React app, Swagger UI, with a small API and with a large one.
import { appendFileSync, cpSync } from 'node:fs';
import path from 'node:path';
import { git } from '../../support/host/git.js';
import { duration } from '../../support/host/text.js';
import { unpacked } from './corpus.js';
import { type Figure, timeNode } from './measure.js';
import { benchProject, CLI, commitAll, configFile } from './project.js';

const SIZES = [10, 400];

const PAGE = `<!doctype html><meta name="viewport" content="width=device-width"><link rel="stylesheet" href="swagger-ui.css">
<div id="app"></div><script src="swagger-ui-bundle.js"></script>
<script>SwaggerUIBundle({ url: 'api.json', dom_id: '#app' })</script>`;

function apiOf(operations: number): object {
  const pathOf = (_: unknown, at: number): [string, object] => [
    `/items${at}`,
    {
      get: {
        tags: [`Group ${Math.floor(at / 10)}`],
        summary: `Lists ${at}`,
        responses: { 200: { description: 'OK' } },
      },
    },
  ];
  const paths = Object.fromEntries(Array.from({ length: operations }, pathOf));
  return { openapi: '3.0.0', info: { title: 'Shop', version: '1' }, paths };
}

const MATCHERS = {
  toBeSeen: 'expect(row).toBeSeen()',
  toBeReadable: 'expect(row).toBeReadable()',
  toStayInside: 'expect(row).toStayInside()',
  toBeReachable: 'expect(row).toBeReachable()',
  toMatchGolden: "expect(page).toMatchGolden('api')",
  toPassAudit: 'expect(page).toPassAudit().catch(() => {})',
};

const SPEC = `import { test, expect, walk } from 'paintproof';
const rowOf = (page) => page.getByText('Lists 3', { exact: true });
${Object.entries(MATCHERS)
  .map(
    ([name, call]) => `test('${name}', async ({ page }) => {
      await page.goto('/');
      const row = rowOf(page);
      await expect(row).toBeVisible();
      const startedAt = performance.now();
      await ${call};
      console.log('timed ${name}', performance.now() - startedAt);
    });`,
  )
  .join('\n')}
walk('opening', { start: '/', steps: [{
  title: 'Open an operation', target: rowOf, act: (row) => row.click(),
  until: (page) => expect(page.getByText('Try it out')).toBeVisible(),
}] });`;

async function timeAll(operations: number): Promise<Map<string, number>> {
  const project = benchProject({
    ...configFile({ app: { dir: 'site' }, offline: true }),
    'playwright.config.js': `import { withPaintproof } from 'paintproof/config';
      export default withPaintproof({ workers: 1, timeout: 300_000 });`,
    'api.spec.js': SPEC,
    'site/index.html': PAGE,
    'site/api.json': JSON.stringify(apiOf(operations)),
    '.gitignore': 'node_modules\ntest-results\n',
  });
  for (const file of ['swagger-ui.css', 'swagger-ui-bundle.js']) {
    cpSync(path.join(unpacked('swagger-ui-dist@5.36.0'), file), path.join(project, 'site', file));
  }
  const times = new Map<string, number>();
  const time = (what: string, args: string, ...statuses: number[]): string => {
    const { ms, status, stdout, stderr } = timeNode(project, [CLI, ...args.split(' ')]);
    if (!statuses.includes(status ?? -1)) throw new Error(`${args} gave status ${status}:\n${stdout}${stderr}`);
    if (what) times.set(what, ms);
    return stdout;
  };

  time('`check` at three widths, new', 'check', 1);
  time('`approve`', 'approve --all', 0);
  time('`check`, unchanged', 'check', 0);
  const shards = [1, 2].map((shard) => JSON.parse(time('', `check --json --shard ${shard}/2`, 0)).run);
  time('`merge` of two shards', `merge ${shards.map((run) => `.paintproof/runs/${run}`).join(' ')}`, 0);
  time('`audit`', 'audit', 0, 1);
  time('', 'test -u -g toMatchGolden', 0);
  for (const [, name, ms] of time('', 'test', 0).matchAll(/timed (\w+) ([\d.]+)/g))
    times.set(`\`${name}\``, Number(ms));
  time('`test` of a one-step walk', 'test -g opening', 0);
  time('`redcheck` of one surviving rule in one test', 'redcheck --rule .swagger-ui -g toBeSeen', 1);

  await git(project, ['init', '--quiet']);
  await commitAll(project);
  appendFileSync(path.join(project, 'site/swagger-ui.css'), '\n.opblock-summary { padding-top: 9px !important }');
  time('`check`, changed', 'check', 1);
  time('`review --report`', 'review --report report.html', 0);
  time('`check --against`, cold', 'check --against HEAD', 1);
  time('`check --against`, warm', 'check --against HEAD', 1);
  return times;
}

export default async function measure(): Promise<Figure[]> {
  const runs: Map<string, number>[] = [];
  for (const operations of SIZES) runs.push(await timeAll(operations));
  return [...(runs[0]?.keys() ?? [])].map((what) => ({
    what: `${what}, ${SIZES.join(' and ')} operations`,
    measured: runs.map((times) => duration(times.get(what) ?? Number.NaN)).join('; '),
  }));
}
