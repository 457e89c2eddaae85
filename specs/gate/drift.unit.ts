import { expect, outcomes, test } from './repo.js';

const GENERATE = 'echo generating; mkdir -p out; for file in src/*; do cp $file out/; done; touch out/x.tmp';
const figures = { run: GENERATE, regenerates: ['out/**'], exempt: { 'out/README': 'written by hand' } };
const inStep = {
  'src/a': 'a',
  'src/b': 'b',
  'src/c': 'c',
  'out/a': 'a',
  'out/b': 'b',
  'out/c': 'c',
  'out/README': 'hi',
};

test('drift is reported by kind, and --write mends it with no commit and loses nothing', async ({ repo }) => {
  repo.lanes({ figures, later: 'test -e out/gone; test ! -e out/new' });
  repo.commit({ ...inStep, '.gitignore': 'node_modules\n*.tmp' });
  repo.commit({ 'out/b': 'b, by hand', 'notes.txt': '' });
  repo.write({ 'src/a': 'a2', 'src/new': 'n', 'out/gone': 'only here', 'out/c': 'c\r\n' });

  const run = await repo.gate(['--working-tree']);
  expect(run.status).toBe(1);
  expect(run.stdout).toContain(`figures: 5 generated files out of step
  stale (the generator now writes other bytes):
    out/a
  hand-edited (changed, though the generator writes what it did):
    out/b
    out/c
  missing (expected, but not there):
    out/gone
  unexpected (written by the generator, but not in the revision):
    out/new
  Its output ended with:
    generating
  To mend it:
    paintproof gate --write --lane figures`);
  expect(run.stdout).toMatch(/^later +passed/m);
  expect(run.stdout).toContain('Exempt from figures: out/README (written by hand)');
  expect(repo.read('out/a').toString()).toBe('a');

  expect(outcomes(await repo.gate(['--write', '--json']))).toEqual({ figures: 'passed' });
  const contents = (pattern) => repo.list(pattern).map((file) => repo.read(file).toString());
  expect(contents('out/*')).toEqual(['hi', 'a2', 'b', 'c', 'n']);
  expect(contents('.paintproof/gate/runs/*/replaced/out/*')).toEqual(['a', 'b, by hand', 'c\r\n', 'only here']);
  expect(repo.passes()).toEqual([]);
  expect((await repo.gate(['--working-tree', '--lane', 'figures'])).status).toBe(0);
});

test('a source that was put back makes its output stale, and a lone edit is by hand', async ({ repo }) => {
  repo.lanes({ figures }).commit({ ...inStep, '.gitignore': 'node_modules\n*.tmp' });
  repo.commit({ 'src/a': 'a2', 'out/a': 'a2' });
  repo.commit({ 'src/a': 'a', 'src/b': 'b2' });
  repo.commit({ 'out/b': 'b2, roughly' });
  expect((await repo.gate(['HEAD', '--json'])).json.lanes[0].drift).toEqual([
    { kind: 'stale', path: 'out/a' },
    { kind: 'hand-edited', path: 'out/b' },
  ]);
});

test('a generator that fails or writes nothing mends nothing, and one that reads another sees its new output', async ({
  repo,
}) => {
  repo.lanes({
    crash: { run: 'echo half > one; exit 1', regenerates: ['one'] },
    idle: { run: 'true', regenerates: ['two'] },
    typo: { run: 'true', regenerates: ['nowhere/**'] },
    first: { run: 'echo new > three', regenerates: ['three'] },
    second: { run: 'cp three four', regenerates: ['four'], needs: ['first'] },
  });
  repo.commit({ one: 'old', two: 'old', three: 'old', four: 'old' });
  const run = await repo.gate(['--write', '--json']);
  expect(outcomes(run)).toEqual({ crash: 'failed', idle: 'failed', typo: 'failed', first: 'passed', second: 'passed' });
  expect(['one', 'two', 'three', 'four'].map((file) => repo.read(file).toString())).toEqual([
    'old',
    'old',
    'new\n',
    'new\n',
  ]);
});

test('a lane that runs the generator first cannot hide drift', async ({ repo }) => {
  const run = 'echo new > made';
  repo.lanes({ build: run, drift: { run, regenerates: ['made'], needs: ['build'] } }).commit({ made: 'old' });
  expect(outcomes(await repo.gate(['HEAD', '--json']))).toEqual({ build: 'passed', drift: 'failed' });
});

test('identical files fail when they drift, and so does an undeclared copy', async ({ repo }) => {
  const pair = (name) => [`goldens/${name}`, `docs/${name}`];
  const watch = ['docs', 'goldens'];
  repo.lanes({
    fine: { identical: [pair('same')], watch, exempt: { '**/sneak*': 'a sample of a copy' } },
    copies: { identical: ['same', 'drifted', 'gone'].map(pair), watch },
  });
  repo.commit({
    ...{ 'goldens/same': 's', 'docs/same': 's', 'goldens/drifted': 'new', 'docs/drifted': 'old', 'goldens/gone': 'g' },
    ...{ 'goldens/sneak': 'k', 'docs/sneaked': 'k', 'docs/.keep': '', 'goldens/.keep': '', 'elsewhere/same': 's' },
  });
  const run = await repo.gate(['HEAD']);
  expect(run.stdout).toMatch(/^fine +passed/m);
  expect(run.stdout).toContain(`copies: 3 files out of step
  missing (expected, but not there):
    docs/gone and goldens/gone
  different (declared identical):
    docs/drifted and goldens/drifted
  undeclared copy (the same bytes, in no group):
    goldens/sneak and docs/sneaked
  To mend it:
    cp ./goldens/drifted ./docs/drifted`);
  expect(run.status).toBe(1);
});
