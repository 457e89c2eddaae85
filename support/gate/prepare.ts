import { execFile } from 'node:child_process';
import { existsSync } from 'node:fs';
import { cp, rm } from 'node:fs/promises';
import path from 'node:path';
import { configFileIn, loadConfig } from '../config/load.js';
import type { Config } from '../config/schema.js';
import { messageOf, Refusal } from '../host/errors.js';
import { neededInstalls } from '../host/packages.js';
import { STATE_FOLDER, stateDir } from '../host/state.js';
import { indent, lastLines } from '../host/text.js';
import type { Workspace } from '../host/workspace.js';
import { runLogged, whyFailed } from './command.js';
import { clearedEnvironment } from './environment.js';
import type { LaneSite } from './lane.js';

/** A config is code, so it too must see the workspace's files and the cleared variables. */
export async function configOf({ root }: Workspace, subjectName: string): Promise<Config> {
  const fix = 'Add `lanes` to paintproof.config.ts and commit it, or try them first with --working-tree.';
  if (!configFileIn(root)) throw new Refusal(`There is no paintproof.config.ts in ${subjectName}.`, fix);
  const outer = { cwd: process.cwd(), env: { ...process.env } };
  const cleared = clearedEnvironment(outer.env);
  for (const name of Object.keys(outer.env)) if (!(name in cleared)) delete process.env[name];
  process.chdir(root);
  const config = await loadConfig(root)
    .catch((error: unknown) => {
      throw new Refusal(`In ${subjectName}, ${messageOf(error).replaceAll(`${root}/`, '')}`);
    })
    .finally(() => {
      process.chdir(outer.cwd);
      Object.assign(process.env, outer.env);
    });
  if (Object.keys(config.lanes).length > 0) return config;
  throw new Refusal(`The config in ${subjectName} has no lanes.`, fix);
}

/** Without `gate.setup`, the revision's packages are installed only when its lockfile is not the checkout's. */
export async function setUp({ workspace, config, env, folder, emit }: LaneSite): Promise<void> {
  const { setup, setupTimeout: timeoutMs, cache } = config.gate;
  const steps = setup ? [{ command: setup, cwd: workspace.root }] : await neededInstalls(workspace);
  await workspace.keep(cache, { ownModules: steps.length > 0 });
  if (steps.length === 0) return;
  const log = path.join(folder, '_setup.log');
  const onOutput = (text: string): void => emit({ type: 'output', name: 'set-up', text });
  for (const { command, cwd } of steps) {
    emit({
      type: 'notice',
      text: `Setting up${setup ? '' : ", since the lockfile is not the checkout's"}: ${command}`,
    });
    const finished = await runLogged(command, { cwd, env, timeoutMs, log, onOutput });
    const reason = whyFailed(finished, timeoutMs);
    if (!reason) continue;
    throw new Refusal(
      `The set-up \`${command}\` ${reason}:\n${indent(lastLines(finished.output, 20))}`,
      `Set gate.setup to a command that works without the checkout's node_modules. The log is ${log}.`,
    );
  }
  await workspace.restore();
  await workspace.borrowUnlessInstalled();
}

/** Drops the largest of the kept paths until the rest fit, and says which. */
export async function trimCache(workspace: Workspace, megabytes: number): Promise<string[]> {
  const kept = workspace.keptPaths().filter((file) => existsSync(file));
  const sizes = await Promise.all(kept.map(async (file) => ({ file, kilobytes: await kilobytesOf(file) })));
  let total = sizes.reduce((sum, { kilobytes }) => sum + kilobytes, 0);
  const notes: string[] = [];
  for (const { file, kilobytes } of sizes.sort((a, b) => b.kilobytes - a.kilobytes)) {
    if (total <= megabytes * 1024) break;
    await rm(file, { recursive: true, force: true });
    total -= kilobytes;
    notes.push(
      `The cache passed gate.cacheLimit (${megabytes} MB), so ${path.relative(workspace.root, file)} was dropped.`,
    );
  }
  return notes;
}

/** `du` fails on one unreadable file, yet still prints the sum of the rest. */
function kilobytesOf(file: string): Promise<number> {
  return new Promise((resolve) =>
    execFile('du', ['-sk', file], (_, stdout) => resolve(Number.parseInt(stdout, 10) || 0)),
  );
}

/** The shots that lanes took join the checkout's runs, where `review` and `approve` look. */
export async function bringRunsHome(workspace: Workspace, root: string): Promise<void> {
  const runs = path.join(workspace.root, STATE_FOLDER, 'runs');
  if (existsSync(runs)) await cp(runs, stateDir(root, 'runs'), { recursive: true, force: false });
}
