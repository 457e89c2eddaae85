import { expect, isAlive, outcomes, test } from './repo.js';

const skip = (component) => `echo '{"component":"${component}","reason":"no server"}' >> $PAINTPROOF_SKIP_REPORT`;
const allowance = {
  component: 'db',
  jobs: ['local'],
  reason: 'laptops lack Postgres',
  owner: 'data team',
  runsIn: 'ci',
};

test('every lane runs before the report, and each way to fail fails', async ({ repo }) => {
  const lanes = {
    pipe: 'false | cat',
    firstLine: 'false\ntrue',
    after: { run: 'true', needs: ['pipe'] },
    absent: 'no-such-tool-here',
    declared: { run: 'true', tools: ['no-such-tool-here'] },
    optional: { run: 'no-such-zig build', optional: true },
    builtin: { run: 'cd nowhere', optional: true },
    unlisted: skip('cache'),
    listed: skip('db'),
    garbled: 'echo skipped >> $PAINTPROOF_SKIP_REPORT',
    fixer: 'echo mended > fault.txt',
    fooled: 'grep mended fault.txt',
    nightly: { run: 'false', slow: true },
  };
  repo.lanes(lanes, { skips: [allowance] }).commit({ 'fault.txt': 'fault' });
  const run = await repo.gate(['HEAD'], { env: { GITHUB_STEP_SUMMARY: `${repo.marks}/summary` } });
  const [summary] = repo.summaries();
  expect(summary.lanes.map(({ name, outcome, reason }) => [name, outcome, reason])).toEqual([
    ['pipe', 'failed', 'ended with status 1'],
    ['firstLine', 'failed', 'ended with status 1'],
    ['after', 'blocked', 'needs pipe (failed)'],
    ['absent', 'failed', 'ended with status 127'],
    ['declared', 'failed', 'needs no-such-tool-here: not installed'],
    ['optional', 'skipped', 'needs no-such-zig'],
    ['builtin', 'failed', 'ended with status 1'],
    ['unlisted', 'failed', '1 skip not accounted for'],
    ['listed', 'passed', undefined],
    ['garbled', 'failed', 'its skip report cannot be read'],
    ['fixer', 'passed', undefined],
    ['fooled', 'failed', 'ended with status 1'],
  ]);
  expect([run.status, summary.exitStatus, summary.ok]).toEqual([1, 1, false]);
  expect(run.stdout).toMatch(/^optional +skipped .* needs no-such-zig$/m);
  expect(run.stdout).toContain('2 skips, 1 not accounted for');
  expect(run.stdout).toContain('Not run: nightly.');
  expect(run.stdout).toMatch(/\n2 passed, 9 failed, 1 skipped\n$/);
  expect(repo.mark('summary')).toMatch(/The gate FAILED[\s\S]*\| pipe +\| FAILED/);
  expect(repo.passes()).toEqual([]);
});

test('a time limit kills the whole tree, and a lane that ends leaves nothing running', async ({ repo }) => {
  const detach = (name) => `setsid sleep 600 & echo $! > $MARKS/${name}`;
  repo.lanes({ hang: { run: `${detach('hang')}; wait`, timeout: 4000 }, leak: detach('leak') }).commit();
  const { json } = await repo.gate(['HEAD', '--json']);
  expect(json.lanes).toMatchObject([{ outcome: 'failed', reason: 'timed out after 4.0 s' }, { outcome: 'passed' }]);
  for (const name of ['hang', 'leak'])
    expect([/^\d+\n$/.test(repo.mark(name)), isAlive(repo.mark(name))]).toEqual([true, false]);
});

test('a run in which no lane ran fails, and a required tool may not be skipped', async ({ repo }) => {
  repo.lanes({ zig: { run: 'true', tools: ['no-such-zig'], optional: true } }).commit();
  expect(await repo.gate(['HEAD'])).toMatchObject({ status: 1, stdout: expect.stringContaining('no lane ran') });
  expect(outcomes(await repo.gate(['HEAD', '--json'], { env: { PAINTPROOF_REQUIRE: 'all' } }))).toEqual({
    zig: 'failed',
  });
});

test('lanes run one at a time in order, or side by side on request', async ({ repo }) => {
  const step = (name) => `echo -n "${name}( " >> $MARKS/order; touch ${name}; echo -n ") " >> $MARKS/order`;
  const meet = (me, other) => ({
    run: `echo here; touch ${me}; until [ -e ${other} ]; do sleep 0.05; done`,
    slow: true,
    group: 'pair',
  });
  const lanes = {
    c: { run: `test -e b; ${step('c')}`, needs: ['b'] },
    a: step('a'),
    b: step('b'),
    x: meet('x', 'y'),
    y: meet('y', 'x'),
  };
  repo.lanes(lanes).commit();
  expect((await repo.gate(['HEAD'])).status).toBe(0);
  expect(repo.mark('order')).toBe('b( ) c( ) a( ) ');
  const pair = await repo.gate(['HEAD', '--group', 'pair', '--slow', '--parallel', '2', '--verbose', '--json']);
  expect(outcomes(pair)).toEqual({ x: 'passed', y: 'passed' });
  expect(pair.stderr).toContain('y | here');
});

test("the matrix's jobs together run exactly the gate, and none earns a remembered pass", async ({ repo }) => {
  const lane = (name, rest) => ({ run: `echo ${name} >> $MARKS/ran`, ...rest });
  const group = 'static';
  repo
    .lanes({
      lint: lane('lint', { group }),
      unit: lane('unit'),
      types: lane('types', { group }),
      fuzz: lane('fuzz', { group, slow: true }),
    })
    .commit();
  const { matrix } = (await repo.gate(['HEAD', '--list', '--json'])).json;
  expect(repo.mark('ran')).toBeUndefined();
  expect(matrix.include.map(({ name }) => name)).toEqual(['static', 'unit']);
  for (const { args } of matrix.include) expect((await repo.gate(['HEAD', ...args.split(' ')])).status).toBe(0);
  expect(repo.mark('ran')).toBe('lint\ntypes\nunit\n');
  expect(repo.passes()).toEqual([]);
});

test('--changed runs the lanes and specs that the diff from main reaches', async ({ repo }) => {
  const spec = (name) => `import fs from 'node:fs';\nimport { test } from '@playwright/test';
    test('${name}', () => fs.appendFileSync(process.env.MARKS + '/specs', '${name}'));`;
  repo.lanes({
    docs: { run: 'true', inputs: ['docs'] },
    api: { run: 'true', inputs: ['api/**'] },
    specs: { run: 'playwright test', inputs: ['specs', 'app'] },
    others: { run: 'playwright test one.spec', inputs: ['specs'] },
  });
  repo.commit({ 'specs/one.spec.ts': spec('one'), 'specs/two.spec.ts': spec('two'), 'docs/a.md': '' });
  expect(await repo.gate(['--changed'])).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('The diff reaches no lane.'),
  });
  repo.git('branch', 'topic');
  repo.commit({ 'api/only-on-main': '' });
  repo.git('checkout', '-q', 'topic');
  repo.git('mv', 'docs/a.md', 'a.md');
  repo.commit();
  repo.write({ 'specs/two.spec.ts': spec('TWO') });
  expect(outcomes(await repo.gate(['--changed', '--json']))).toEqual({
    docs: 'passed',
    specs: 'passed',
    others: 'skipped',
  });
  expect(repo.mark('specs')).toBe('TWO');
  expect(repo.passes()).toEqual([]);
});

test('a failure names its first errors and who last changed each line, and logs are kept for twenty runs', async ({
  repo,
}) => {
  repo.lanes({
    lint: 'printf "\\033[2Jchecking\\n"; grep -Hn TODO "src/a b.js"; mkdir -p .paintproof/runs/shots; exit 7',
  });
  const commit = repo.commit({ 'src/a b.js': 'fine\nTODO old\n' }, 'Add the cart');
  repo.write({ 'src/a b.js': 'fine\nTODO old\nTODO new\n' });
  for (let run = 10; run < 35; run++) repo.write({ [`.paintproof/gate/runs/2000${run}/summary.json`]: '{}' });
  const { child, finished } = repo.start(repo.path('node_modules/.bin/paintproof'), ['gate', '--working-tree']);
  const chunks = [];
  child.stdout.on('data', (text) => chunks.push(text));
  await finished;
  expect(chunks.join('')).toContain(`lint: ended with status 7
  src/a b.js:2 TODO old
    last changed by Test in ${commit.slice(0, 12)} "Add the cart"
  src/a b.js:3 TODO new
    not committed yet
  Its output ended with:
    checking\n`);
  expect(repo.exists('.paintproof/runs/shots')).toBe(true);
  const summaries = repo.summaries();
  expect(summaries).toHaveLength(20);
  const [{ exitStatus, log }] = summaries.at(-1).lanes;
  expect(exitStatus).toBe(7);
  expect(repo.read(log.slice(repo.dir.length)).toString()).toContain('src/a b.js:3:TODO new');
});
