import fs from 'node:fs';
import { sha256 } from '../../support/host/files.js';
import { CLI } from '../helpers/project.js';
import { expect, isAlive, outcomes, test } from './repo.js';

function fingerprint(repo) {
  const files = repo.list(['**', '!.paintproof', '!node_modules']);
  return Object.fromEntries(files.map((file) => [file, sha256(repo.read(file))]));
}

test('each mode gates its own files and config, and the checkout and its .git stay as they were', async ({ repo }) => {
  const show = (label) => `echo ${label} $(cat a.txt) $(ls *.txt) > $MARKS/seen; echo lane > a.txt; git tag from-lane`;
  const main = repo.lanes({ show: show('committed') }).commit({ 'a.txt': 'main', '.gitignore': 'node_modules\nx.txt' });
  repo.git('checkout', '-q', '-b', 'topic');
  repo.commit({ 'a.txt': 'topic' });
  repo.write({ 'a.txt': 'staged', 'b.txt': '' }).git('add', '.');
  repo.lanes({ show: show('edited') }).write({ 'a.txt': 'working', 'c.txt': '', 'x.txt': 'ignored' });
  repo.git('update-index', '--assume-unchanged', 'paintproof.config.ts');
  const before = fingerprint(repo);

  const working = await repo.gate(['--working-tree']);
  expect(repo.mark('seen')).toBe('edited working a.txt b.txt c.txt\n');
  expect(working.output).not.toContain('Not gated');
  const staged = await repo.gate(['--staged']);
  expect(repo.mark('seen')).toBe('committed staged a.txt b.txt\n');
  expect(staged.stdout).toContain('Not gated: unstaged work in 2 files (a.txt, c.txt).');
  const byDefault = await repo.gate();
  expect(repo.mark('seen')).toBe('committed main a.txt\n');
  expect(byDefault.stdout).toContain(`The gate passed for main at ${main.slice(0, 12)} "Work".`);
  expect(byDefault.stdout).toMatch(/Not gated: HEAD.*\nNot gated: uncommitted work in 3 files/);
  expect(byDefault.stdout).toMatch(/\n1 passed, 0 failed, 0 skipped\n$/);
  expect([working, staged, byDefault].map(({ status }) => status)).toEqual([0, 0, 0]);
  expect(fingerprint(repo)).toEqual(before);
});

test('a folder with no .git is gated as a working tree, and in no other way', async ({ project }) => {
  project.configure({
    lanes: {
      look: { run: 'test -f new.txt; test ! -e test-results; test -L node_modules/paintproof' },
      history: { run: 'git rev-parse --is-shallow-repository | grep true' },
    },
  });
  project.write({ 'new.txt': '', 'test-results/old': '', '.gitignore': 'test-results' });
  const run = await project.cli(['gate', '--working-tree']);
  expect(run.stdout).toContain('The gate passed for the working tree (no commit).');
  expect(project.exists('.git')).toBe(false);
  expect(await project.cli(['gate'])).toMatchObject({ status: 2, stderr: expect.stringContaining('--working-tree') });
});

test('a second run waits with its files frozen, and a killed run leaves no lock or process', async ({ repo }) => {
  const hold = 'setsid sleep 600 & echo $! > $MARKS/part; mv $MARKS/part $MARKS/pid; wait';
  repo.lanes({ hold: `if [ -e go ]; then grep -x frozen go; else ${hold}; fi` }).commit();
  const first = repo.start(CLI, ['gate', 'HEAD']);
  await expect.poll(() => repo.mark('pid'), { timeout: 60_000 }).toBeTruthy();
  expect(isAlive(repo.mark('pid'))).toBe(true);
  const second = repo.write({ go: 'frozen' }).start(CLI, ['gate', '--working-tree']);
  await expect.poll(() => second.seen.stderr, { timeout: 60_000 }).toContain('Waiting for another run');
  repo.write({ go: 'edited later' });

  first.child.kill('SIGKILL');
  await expect.poll(() => second.seen.stderr, { timeout: 40_000 }).toContain('Running hold');
  expect((await second.finished).status).toBe(0);
  await expect.poll(() => isAlive(repo.mark('pid')), { timeout: 30_000 }).toBe(false);
  expect(repo.summaries().map(({ ok, exitStatus }) => [ok, exitStatus])).toEqual([
    [false, null],
    [true, 0],
  ]);
});

test('an interrupted run records the status that it ended with', async ({ repo }) => {
  repo.lanes({ hold: 'touch $MARKS/started; sleep 600' }).commit();
  const run = repo.start(CLI, ['gate', 'HEAD']);
  await expect.poll(() => repo.mark('started'), { timeout: 60_000 }).toBe('');
  run.child.kill('SIGINT');
  expect((await run.finished).status).toBe(130);
  expect(repo.summaries()).toMatchObject([{ ok: false, exitStatus: 130 }]);
});

test('neither lanes nor the config see the variables that would change a result', async ({ repo }) => {
  const cleared = ['HEADED', 'SLOWMO', 'UPDATE_SNAPSHOTS', 'INSTA_UPDATE', 'GIT_DIR', 'GIT_INDEX_FILE', 'SHOP_DEBUG'];
  repo.configure(`{ gate: { clearEnv: ['SHOP_*'] },
    lanes: { show: { run: 'env > $MARKS/env', env: { IN_CONFIG: String(process.env.HEADED) } } } }`);
  repo.commit();
  const env = Object.fromEntries([...cleared, 'KEPT', 'PAINTPROOF_CHROMIUM'].map((name) => [name, '1']));
  expect((await repo.gate(['HEAD'], { env })).status).toBe(0);
  const seen = repo.mark('env').split('\n');
  expect(seen).toEqual(expect.arrayContaining(['KEPT=1', 'IN_CONFIG=undefined']));
  expect(seen.filter((line) => cleared.includes(line.split('=')[0]))).toEqual([]);
  expect(repo.mark('env')).not.toContain(repo.path('node_modules/.bin'));
});

test('overrides reach every lane, are stated, and earn no remembered pass', async ({ repo }) => {
  const look = 'test "$(cat goldens/* data/* one.txt)" = topicfolderfile';
  repo.lanes({ first: look, second: look }).commit({ 'goldens/old': 'old', 'data/old': 'old', 'one.txt': 'old' });
  repo.git('checkout', '-q', '-b', 'topic');
  repo.git('rm', '-q', 'goldens/old');
  repo.commit({ 'goldens/new': 'topic' });
  repo.write({ 'test-results/data/new': 'folder', 'other.txt': 'file' });
  const overrides = ['goldens=topic', 'data/=test-results/data', 'one.txt=other.txt'].flatMap((one) => [
    '--override',
    one,
  ]);
  const run = await repo.gate(['main', ...overrides]);
  expect(run.status, run.output).toBe(0);
  expect(run.stdout).toContain('Override: goldens came from the revision topic, so the verdict is not remembered.');
  expect(repo.summaries()[0].overrides.map(({ kind }) => kind)).toEqual(['revision', 'folder', 'file']);
  expect(repo.passes()).toEqual([]);
});

test('set-up runs in the workspace, and only the declared cache survives, within its budget', async ({ repo }) => {
  const setup = 'mkdir -p node_modules; echo x >> node_modules/runs; echo rewritten > package-lock.json';
  const run = `mkdir -p cache; echo x | tee -a cache/runs left-over; head -c 600000 /dev/urandom >> cache/bulk
    echo $(cat node_modules/runs) / $(cat cache/runs) / $(cat left-over package-lock.json) $(ls node_modules) > $MARKS/seen`;
  repo
    .lanes({ use: run }, { gate: { setup, cache: ['cache'], cacheLimit: 1 } })
    .commit({ 'package-lock.json': 'lock' });
  await repo.gate(['HEAD']);
  const second = await repo.gate(['HEAD']);
  expect(repo.mark('seen')).toBe('x x / x x / x lock runs\n');
  expect(second.stdout).toContain('The cache passed gate.cacheLimit (1 MB), so cache was dropped.');
  await repo.gate(['HEAD']);
  expect(repo.mark('seen')).toBe('x x x / x / x lock runs\n');
  expect(repo.exists('node_modules/runs')).toBe(false);
});

test("a revision whose lockfile is not the checkout's is installed, not lent the checkout's packages", async ({
  repo,
}) => {
  repo.lanes({ look: 'test "$(ls node_modules)" = installed-ci' }).commit({ 'package-lock.json': 'old' });
  repo.write({ 'package-lock.json': 'new', 'bin/npm': '#!/bin/sh\nmkdir -p node_modules/installed-$1' });
  fs.chmodSync(repo.path('bin/npm'), 0o755);
  const run = await repo.gate(['HEAD', '--json'], { env: { PATH: `${repo.path('bin')}:${process.env.PATH}` } });
  expect(outcomes(run)).toEqual({ look: 'passed' });
});

test('a failed set-up runs no lane', async ({ repo }) => {
  repo.lanes({ a: 'touch $MARKS/ran' }, { gate: { setup: 'echo no registry; exit 3' } }).commit();
  const run = await repo.gate(['HEAD']);
  expect(run).toMatchObject({ status: 2, stderr: expect.stringMatching(/ended with status 3:\n {2}no registry/) });
  expect(repo.mark('ran')).toBeUndefined();
  expect(repo.summaries()).toMatchObject([{ exitStatus: 2, error: expect.stringContaining('no registry') }]);
});

test("a project in a subfolder gets its submodules, git's filters, and the revision's own packages", async ({
  repo,
}) => {
  const library = `${repo.marks}/library`;
  repo.git('init', '-q', library);
  fs.writeFileSync(`${library}/file`, 'pinned');
  repo.git('-C', library, 'add', '.');
  repo.git('-C', library, 'commit', '-qm', 'Library');
  repo.git('-c', 'protocol.file.allow=always', 'submodule', '-q', 'add', library, 'vendor');
  repo.git('config', 'filter.store.clean', 'tr a-z A-Z');
  repo.git('config', 'filter.store.smudge', 'tr A-Z a-z');
  const run = 'echo $(cat ../vendor/file) $(cat a.big) $(cat ../node_modules/ui/index) > $MARKS/seen';
  repo.commit({
    '.gitattributes': '*.big filter=store',
    'ui/index': 'committed',
    'my app/a.big': 'content',
    'my app/src/x': '',
    'my app/paintproof.config.ts': `import { defineConfig } from 'paintproof/config';
      export default defineConfig(${JSON.stringify({ lanes: { look: { run } } })});`,
  });
  fs.symlinkSync('../ui', repo.path('node_modules/ui'));
  repo.write({ 'ui/index': 'edited', 'vendor/file': 'patched' });
  const cwd = repo.path('my app/src');
  await repo.gate(['HEAD'], { cwd });
  expect(repo.mark('seen')).toBe('pinned content committed\n');
  await repo.gate(['--working-tree'], { cwd });
  expect(repo.mark('seen')).toBe('patched content edited\n');
});

test('bad requests are refused before anything runs', async ({ repo }) => {
  const good = { run: 'touch $MARKS/ran' };
  const unreadable = repo.commit({ 'paintproof.config.ts': 'export default {' });
  const unknownKey = repo.lanes({ good, bad: { run: 'true', tiemout: 1 } }).commit();
  repo.lanes({ good }).commit();
  const cases = [
    [[unreadable], 'paintproof.config.ts could not be loaded'],
    [[unknownKey], 'lanes.bad: Unrecognized key: "tiemout"'],
    [['HEAD', '--lane', 'good', '--lane', 'nope'], 'There is no lane "nope".\nThe config has good.'],
    [['--lane', '--slow'], 'That is another option'],
    [['nope'], 'There is no revision "nope"'],
    [['HEAD', '--staged'], 'exclude each other'],
    [['HEAD', '--override', '../up=main'], 'is not PATH=SOURCE'],
    [['HEAD', '--override', 'goldens=nowhere'], '"nowhere" is no folder, file or revision'],
  ];
  for (const [args, message] of cases) {
    expect(await repo.gate(args), args.join(' ')).toMatchObject({
      status: 2,
      stderr: expect.stringContaining(message),
    });
  }
  expect(repo.mark('ran')).toBeUndefined();
});
