import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { readProc } from '../../support/host/process-tree.js';
import { listRuns } from '../../support/runs/history.js';
import { CLI } from '../helpers/project.js';
import { expect, test } from '../helpers/test.js';

/** The descendants of `ancestor` whose command line matches. */
function browserProcesses(ancestor, kind) {
  const pids = fs.readdirSync('/proc').map(Number).filter(Number.isInteger);
  const parentOf = (pid) => Number(/PPid:\s+(\d+)/.exec(readProc(pid, 'status'))?.[1] ?? 0);
  const descends = (pid) => pid > 1 && (pid === ancestor || descends(parentOf(pid)));
  return pids.filter((pid) => descends(pid) && kind.test(readProc(pid, 'cmdline')));
}

async function checkStuckOnFirstPage(project, serve) {
  let onAsked = () => {};
  const asked = new Promise((resolve) => {
    onAsked = resolve;
  });
  const url = await serve({ '/': 'Up', '/a': 'A<img src=/never>', '/never': () => onAsked(), '/b': 'B' });
  project.configure({ app: { url }, pages: ['/a', '/b'], widths: [400], workers: 1, timeout: 80_000 });
  const run = project.start(CLI, ['check', '--json']);
  await asked;
  return run;
}

test('a crashed tab costs that one shot', async ({ project, serve }) => {
  const { child, finished } = await checkStuckOnFirstPage(project, serve);
  for (const pid of browserProcesses(child.pid, /--type=renderer/)) process.kill(pid, 'SIGKILL');
  const { status, json } = await finished;
  expect(status).toBe(1);
  expect(json.shots).toMatchObject([
    { outcome: 'error', message: expect.stringMatching(/tab crashed/) },
    { outcome: 'new' },
  ]);
});

test('a killed browser ends the run, which never reads as a pass', async ({ project, serve }) => {
  const { child, finished } = await checkStuckOnFirstPage(project, serve);
  const [browser] = browserProcesses(child.pid, /^(?!\/bin\/sh|.*--type=).*--remote-debugging-pipe/s);
  process.kill(browser, 'SIGKILL');
  const { status, json } = await finished;
  expect([status, json.ok, json.error]).toEqual([2, false, expect.stringContaining('The browser ended')]);
  expect((await (await listRuns(project.dir))[0].read()).exitStatus).toBe(2);
});

test('a write that runs out of room leaves the golden whole', async ({ project }) => {
  project.write({ 'index.html': '<body style="background:conic-gradient(red,blue)">Before' });
  await project.cli(['check', '--widths', '400']);
  await project.cli(['approve', '--all']);
  const golden = project.read('goldens/index@400.png');
  await project
    .write({ 'index.html': '<body style="background:conic-gradient(red,blue)">After' })
    .cli(['check', '--widths', '400']);
  // A file-size limit fails a write part of the way through, as a full disk does, once its signal is ignored.
  const limited = spawnSync('sh', ['-c', 'ulimit -f 8; exec paintproof approve --all'], {
    cwd: project.dir,
    env: project.env({ NODE_OPTIONS: "--import data:text/javascript,process.on('SIGXFSZ',()=>{})" }),
    encoding: 'utf8',
  });
  expect([limited.status, limited.stderr]).toEqual([2, expect.stringContaining('EFBIG')]);
  expect(project.list('goldens/*')).toEqual(['goldens/index@400.png']);
  expect(project.read('goldens/index@400.png').equals(golden)).toBe(true);
});
