// `npm start`: checks the sample app, plants a regression in a copy of it, and shows it caught.
import { spawnSync } from 'node:child_process';
import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import colors from 'picocolors';
import { distFile } from '../support/host/installation.js';
import { stateDir } from '../support/host/state.js';
import { lastRunWithShots } from '../support/runs/approve.js';

const repo = path.join(import.meta.dirname, '..');
rmSync(stateDir(repo, 'demo'), { recursive: true });
const project = stateDir(repo, 'demo');
cpSync(path.join(repo, 'web/sample'), path.join(project, 'site'), { recursive: true });
// Marks the top of a project, so that this repository's own config does not apply.
writeFileSync(path.join(project, 'package.json'), '{}\n');

function paintproof(args: string[], expectedStatus: number, { quiet = false } = {}): void {
  console.log(colors.dim(`$ paintproof ${args.join(' ')}`));
  const { status, stdout, stderr } = spawnSync(process.execPath, [distFile('cli.js'), ...args], {
    cwd: project,
    stdio: quiet ? 'pipe' : 'inherit',
    encoding: 'utf8',
  });
  if (status === expectedStatus) return;
  fail(`${quiet ? stdout + stderr : ''}It exited with status ${status}, not ${expectedStatus}.`);
}

function fail(why: string): never {
  console.error(colors.red(why));
  process.exit(1);
}

function step(title: string): void {
  console.log(`\n${colors.bold(title)}`);
}

step('1. Draw the sample app, and approve its images as the goldens');
paintproof(['check', 'site'], 1, { quiet: true });
paintproof(['approve', '--all'], 0, { quiet: true });

step('2. Check the clean app');
paintproof(['check', 'site'], 0);

step('3. Plant a regression in the copy: the totals turn white, though every DOM assertion would still pass');
const stylesheet = path.join(project, 'site/css/site.css');
writeFileSync(stylesheet, readFileSync(stylesheet, 'utf8').replace('td.total {\n', '$&  color: #fff;\n'));
paintproof(['check', 'site'], 1);

const { id, shots } = await (await lastRunWithShots(project)).read();
const isRight = shots.every(({ page, outcome }) => outcome === (page === '/orders.html' ? 'changed' : 'same'));
if (!isRight) fail('The check did not fail on exactly the pages that the regression reaches.');

step('4. The regression was caught. Review it');
if (process.stdout.isTTY) {
  // Ctrl-C reaches the whole terminal group, and is how a review ends.
  process.on('SIGINT', () => {});
  spawnSync(process.execPath, [distFile('cli.js'), 'review', id], { cwd: project, stdio: 'inherit' });
} else paintproof(['review', id, '--report', 'report.html'], 0);
