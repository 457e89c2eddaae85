import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { installHook, uninstallHook } from '../../support/gate/hooks.js';
import { CLI } from '../helpers/project.js';
import { expect, test } from './repo.js';

const COUNTED = 'echo -n x >> $MARKS/runs; grep -x good state.txt';

/** Git with its hooks, which may refuse. */
function tryGit(repo, args, { cwd = repo.dir, env = {} } = {}) {
  const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.invalid'];
  const { status, stdout, stderr } = spawnSync('git', [...identity, ...args], {
    cwd,
    env: repo.env(env),
    encoding: 'utf8',
  });
  return { status, output: stdout + stderr };
}

function addRemote(repo) {
  repo.git('init', '-q', '--bare', `${repo.marks}/remote`);
  repo.git('remote', 'add', 'origin', `${repo.marks}/remote`);
}

function executable(file, text) {
  fs.writeFileSync(file, text, { mode: 0o755 });
}

test('the pushed commit is what is gated, on every ref; a deletion gates nothing', async ({ repo }) => {
  repo.lanes({ check: COUNTED }).commit({ 'state.txt': 'good' });
  addRemote(repo);
  repo.git('branch', 'fine');
  repo.git('push', '-q', 'origin', 'fine:old');
  expect((await repo.cli(['hooks', 'install'])).stdout).toBe(`Installed ${repo.path('.git/hooks/pre-push')}.\n`);
  const faulty = repo.commit({ 'state.txt': 'bad' });
  repo.git('tag', '-am', 'Release', 'v1');
  repo.write({ 'state.txt': 'good' });

  expect(tryGit(repo, ['push', 'origin', '--delete', 'old']).status).toBe(0);
  expect(repo.mark('runs')).toBeUndefined();
  const push = tryGit(repo, ['push', 'origin', 'fine', 'v1']);
  expect(push.output).toContain(`The gate FAILED for ${faulty.slice(0, 12)}`);
  expect(push.status).toBe(1);
  expect(repo.git('ls-remote', 'origin')).toBe('');
});

test('a pass is remembered by tree and renderer, until that tree fails', async ({ repo }) => {
  repo.lanes({ check: `${COUNTED}; test ! -e $MARKS/break` }).commit({ 'state.txt': 'bad' });
  addRemote(repo);
  await installHook(repo.dir, 'pre-push', CLI);
  const browser = `${repo.marks}/chromium`;
  const env = { PAINTPROOF_CHROMIUM: browser };
  executable(browser, 'one version');
  await repo.write({ 'state.txt': 'good' }).gate(['--working-tree'], { env });
  repo.commit();

  expect(tryGit(repo, ['push', 'origin', 'main'], { env })).toMatchObject({
    status: 0,
    output: expect.stringContaining('passed the gate at'),
  });
  expect(repo.mark('runs')).toBe('x');
  executable(browser, 'another version');
  expect(tryGit(repo, ['push', 'origin', 'main:second', 'main:third'], { env }).status).toBe(0);
  expect(repo.mark('runs')).toBe('xx');
  expect(repo.passes()).toEqual([repo.git('rev-parse', 'HEAD^{tree}')]);
  fs.writeFileSync(`${repo.marks}/break`, '');
  await repo.gate(['HEAD'], { env });
  expect(repo.passes()).toEqual([]);
});

test("from a linked worktree, a lane's git commands do not reach the real repository", async ({ repo }) => {
  const run = 'cd $MARKS; mkdir inner; cd inner; git init -q; git config user.name Intruder; git config core.bare true';
  repo.commit({
    'paintproof.config.ts': `import { defineConfig } from 'paintproof/config';
      export default defineConfig(${JSON.stringify({ lanes: { meddle: { run } } })});`,
  });
  addRemote(repo);
  await installHook(repo.dir, 'pre-push', CLI);
  repo.git('worktree', 'add', '-q', '-b', 'linked', `${repo.marks}/linked`);
  const state = () => [repo.read('.git/config').toString(), repo.git('worktree', 'list')];
  const before = state();
  const push = tryGit(repo, ['push', 'origin', 'linked'], { cwd: `${repo.marks}/linked` });
  expect(push.status, push.output).toBe(0);
  expect(repo.mark('inner/.git/config')).toContain('Intruder');
  expect(state()).toEqual(before);
});

test('the pre-commit hook runs the fast lanes on what is being committed', async ({ repo }) => {
  repo.lanes({ quick: { run: COUNTED, fast: true }, long: 'false' }).commit({ 'state.txt': 'good' });
  await repo.cli(['hooks', 'install', '--pre-commit']);
  repo.write({ 'state.txt': 'bad', 'new.txt': '' }).git('add', 'new.txt');
  expect(tryGit(repo, ['commit', '-am', 'All'])).toMatchObject({
    status: 1,
    output: expect.stringContaining('FAILED for the index'),
  });
  expect(tryGit(repo, ['commit', '-m', 'Staged']).status).toBe(0);
  expect(repo.git('log', '--format=%s')).toBe('Staged\nWork');
  expect(repo.passes()).toEqual([]);
  await repo.cli(['hooks', 'uninstall']);
  expect(repo.list('.git/hooks/pre-{push,commit}')).toEqual([]);
});

test('an earlier hook in core.hooksPath runs first under its own name, can refuse, and is restored', async ({
  repo,
}) => {
  repo.lanes({ check: COUNTED }).commit({ 'state.txt': 'good' });
  addRemote(repo);
  repo.git('config', 'core.hooksPath', "our hooks' folder");
  const hook = repo.path("our hooks' folder/pre-push");
  const earlier = '#!/usr/bin/env sh\n{ basename "$0"; echo "$1"; cat; } > $MARKS/earlier\nexit $REFUSE\n';
  fs.mkdirSync(repo.path("our hooks' folder"));
  executable(hook, earlier);
  for (let time = 0; time < 2; time++) await installHook(repo.dir, 'pre-push', CLI);

  expect(tryGit(repo, ['push', 'origin', 'main'], { env: { REFUSE: '1' } }).status).toBe(1);
  expect(repo.mark('runs')).toBeUndefined();
  expect(tryGit(repo, ['push', 'origin', 'main']).status).toBe(0);
  expect(repo.mark('earlier')).toMatch(/^pre-push\norigin\nrefs\/heads\/main \w{40} refs\/heads\/main 0{40}\n$/);
  expect(repo.mark('runs')).toBe('x');

  expect(await uninstallHook(repo.dir, 'pre-push')).toContain('Restored');
  expect(await uninstallHook(repo.dir, 'pre-push')).toBeUndefined();
  expect([fs.readFileSync(hook, 'utf8'), fs.statSync(hook).mode & 0o100]).toEqual([earlier, 0o100]);
  expect(fs.readdirSync(repo.path("our hooks' folder"))).toEqual(['pre-push']);
  expect(repo.read('.git/config').toString()).not.toContain('pre-push');
});

test('a hooks folder that repositories share gates only the one that opted in, and nothing is overwritten', async ({
  repo,
}) => {
  repo.commit();
  addRemote(repo);
  const [hooks, other] = [`${repo.marks}/hooks`, `${repo.marks}/other`];
  repo.git('init', '-q', other);
  for (const dir of [repo.dir, other]) repo.git('-C', dir, 'config', 'core.hooksPath', hooks);
  fs.mkdirSync(hooks);
  executable(
    `${hooks}/pre-push`,
    `#!${process.execPath}\nrequire('fs').writeFileSync(process.env.MARKS + '/node', '');`,
  );
  await installHook(other, 'pre-push', CLI);
  expect(tryGit(repo, ['push', 'origin', 'main']).status).toBe(0);
  expect(repo.mark('node')).toBe('');

  executable(`${hooks}/pre-push`, '#!/bin/sh\n# a third hook');
  await expect(installHook(other, 'pre-push', CLI)).rejects.toThrow('hold other hooks');
  expect(repo.mark('hooks/pre-push')).toContain('a third hook');
  expect(repo.mark('hooks/pre-push.before-paintproof')).toContain('require');
});
