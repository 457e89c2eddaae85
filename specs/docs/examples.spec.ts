import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { loadConfig } from '../../support/config/load.js';
import { REPO } from '../helpers/project.js';
import { expect, test } from '../helpers/test.js';
import { blocksOf, PAGES } from './pages.js';

const DOCS = PAGES.filter((page) => page.startsWith('docs/'));
const EXAMPLES = DOCS.flatMap((page) =>
  blocksOf(page, 'ts').map((code, at) => ({ name: `${path.basename(page, '.md')}-${at}`, code })),
);
const isSpec = ({ code }) => /^(test|walk)\(|^(await|const .* = await) /m.test(code);

const SHOP = `<!doctype html><meta name="viewport" content="width=device-width"><link rel="stylesheet" href="/css/cart.css">
  <h1>Orders</h1>
  <table><tr><td class="pins">Boston fern</td><td id="total" class="price" data-testid="total">$64.00</td></tr></table>
  <p class="clock" data-testid="clock">Noon</p><p id="plans">Plans</p><p role="status" id="note">Draft</p>
  <button>Pay</button> <button>Menu</button> <button>Filters</button>
  <button onclick="note.textContent = 'Saved'">Save</button>`;

/** All that the examples take for granted. */
const SITE = {
  ...Object.fromEntries(
    ['index', 'orders', 'pricing', 'docs/start', 'shops/demo'].map((name) => [`dist/${name}.html`, SHOP]),
  ),
  'dist/css/cart.css': '.price { color: #036 }',
  'signed-in.json': '{}',
};

/** An example that shows only part of a config, put into a whole one. */
function asConfigs({ code }) {
  const imports = "import { defineConfig } from 'paintproof/config';";
  if (code.includes('export default')) return [code.includes(imports) ? code : `${imports}\n${code}`];
  if (code.startsWith('app:'))
    return code
      .trim()
      .split('\n')
      .map((line) => `export default {\n${line}\n}`);
  if (code.startsWith('{ path:')) return [`export default { pages: [${code}] }`];
  if (code.startsWith('{ component:')) return [`export default { skips: [${code}] }`];
  return [code.startsWith('gate:') ? `export default { ${code} }` : `export default { lanes: { ${code} } }`];
}

function asSpec({ code }) {
  if (code.includes("from 'paintproof';")) return code;
  const [imports, rest] = [code.match(/^import .*/gm) ?? [], code.replace(/^import .*/gm, '')];
  const body = rest.startsWith('walk(')
    ? rest.replace('/* ... */', "{ title: 'Look', check: () => shop }")
    : `test('example', async ({ page }) => { await page.goto('/'); ${rest} });`;
  return ["import { expect, test, walk } from 'paintproof';", ...imports, body].join('\n');
}

test("the README's commands and spec work on the sample app", async ({ project }) => {
  fs.cpSync(path.join(REPO, 'web/sample'), project.path('public'), { recursive: true });
  const commands = blocksOf('README.md', 'sh').flatMap((block) => [...block.matchAll(/npx paintproof (.*)/g)]);
  const statuses = [];
  for (const [, args] of commands) statuses.push((await project.cli(args.split(' '))).status);
  expect(statuses).toEqual([0, 1, 0]);
  const run = await project.write({ 'specs/readme.spec.ts': blocksOf('README.md', 'ts')[0] }).cli(['test', '-u']);
  expect(run.output).toContain('2 passed, 0 failed, 0 skipped');
});

test('every config in the docs loads', async ({ project }) => {
  const configs = [...EXAMPLES.filter((one) => !isSpec(one)).flatMap(asConfigs), 'export default { widht: 1 }'];
  expect(configs.length).toBeGreaterThan(15);
  const errors = [];
  for (const [at, config] of configs.entries()) {
    project.write({ [`${at}/paintproof.config.ts`]: config });
    await loadConfig(project.path(`${at}`)).catch(({ message }) => errors.push(message));
  }
  expect(errors).toEqual([expect.stringContaining('widht')]);
});

test('every spec in the docs passes', async ({ project }) => {
  const specs = EXAMPLES.filter(isSpec);
  expect(specs.length).toBeGreaterThan(7);
  project
    .write({ ...SITE, ...Object.fromEntries(specs.map((one) => [`specs/${one.name}.spec.ts`, asSpec(one)])) })
    .write({ shop: '#!/bin/sh\ntest "$1" = import' })
    .configure({ app: { dir: 'dist', build: 'install shop {bin}' } })
    .spec('');
  const { output } = await project.cli(['test', '-u'], { env: { DATABASE_URL: 'set' } });
  expect(output).toContain(`${specs.length} passed, 0 failed, 0 skipped`);
});

/** These wait for a person, and have specs of their own. */
const WAITS = /--watch|review(?! --report)|walk saving/;

test('every command in the docs runs', { tag: '@long' }, async ({ project }) => {
  test.setTimeout(300_000);
  const example = (name) => EXAMPLES.find((one) => one.name === name).code;
  project
    .write({ ...SITE, 'specs/saving.spec.ts': example('walks-0'), 'specs/orders.spec.ts': example('matchers-0') })
    .write({ 'specs/cart.spec.ts': example('matchers-0') })
    .spec('', { projects: [{ name: 'mobile' }] })
    .write({
      'paintproof.config.ts': example('goldens-0')
        .replace('pages: [', "lanes: { lint: { run: 'true' } }, $& '/docs/start',")
        .replace("{ path: '/missing'", "{ allowBlank: true, path: '/missing'"),
    });
  project.git('init', '--initial-branch=main');
  project.git('add', '.');
  project.git('commit', '-m', 'Shop');
  project.git('update-ref', 'refs/remotes/origin/main', 'HEAD');

  const commands = ['docs/goldens.md', ...DOCS.filter((page) => !/(goldens|cli)\.md/.test(page))]
    .flatMap((page) => blocksOf(page, 'sh').flatMap((block) => block.match(/^(?:npx )?paintproof .*/gm) ?? []))
    .filter((command) => !WAITS.test(command.replace(/ *#.*/, '')));
  expect(commands.length).toBeGreaterThan(15);
  for (const command of commands) {
    if (command.includes('origin/new-goldens')) {
      project.git('add', 'goldens');
      project.git('update-ref', 'refs/remotes/origin/new-goldens', project.git('stash', 'create'));
    }
    const run = spawnSync(command.replace(/^npx /, ''), { shell: true, cwd: project.dir, env: project.env() });
    expect.soft([0, 1], `${command}\n${run.stdout}${run.stderr}`).toContain(run.status);
  }
});
