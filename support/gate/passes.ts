// The pre-push hook reads this on every push, so it loads no config and starts no browser.
import { statSync } from 'node:fs';
import path from 'node:path';
import { FONT_SET } from '../browser/fonts.js';
import { surveyBrowsers } from '../browser/locate.js';
import { messageOf } from '../host/errors.js';
import { readIfPresent, sha256, writeJson } from '../host/files.js';
import { paintproofVersion } from '../host/installation.js';
import { STATE_FOLDER, stateDir } from '../host/state.js';
import { currentJob, REQUIRE_VARIABLE } from '../skips/components.js';

const KEPT_PASSES = 200;
const FILE = 'passes.json';

export interface Pass {
  tree: string;
  /** `browser.executable` in that tree's config. */
  executable?: string;
  machine: string;
  at: string;
}

/** The renderer, and the settings that decide which skips are accepted. */
function machineOf(executable: string | undefined): string {
  const platform = [FONT_SET, process.platform, process.arch, paintproofVersion()];
  return sha256(JSON.stringify([browserFile(executable), platform, currentJob(), process.env[REQUIRE_VARIABLE]]));
}

/** A browser that cannot be found is no reason to stop a gate that passed without one. */
function browserFile(executable: string | undefined): unknown {
  try {
    const { chosen, wanted } = surveyBrowsers({ headed: false, executable });
    const file = chosen && statSync(chosen.executable);
    return [chosen?.executable, file?.size, file?.mtimeMs, wanted];
  } catch (error) {
    return messageOf(error);
  }
}

/** A damaged or newer file only costs another run of the gate. */
async function readPasses(root: string): Promise<Pass[]> {
  try {
    const { version, passes } = JSON.parse(String(await readIfPresent(path.join(root, STATE_FOLDER, 'gate', FILE))));
    return version === 1 ? passes.filter((pass: Pass) => pass.tree) : [];
  } catch {
    return [];
  }
}

async function replacePass(root: string, tree: string, replacement: Pass[]): Promise<void> {
  const others = (await readPasses(root)).filter((pass) => pass.tree !== tree);
  const passes = [...replacement, ...others].slice(0, KEPT_PASSES);
  await writeJson(path.join(stateDir(root, 'gate'), FILE), { version: 1, passes });
}

export async function findPass(root: string, tree: string): Promise<Pass | undefined> {
  return (await readPasses(root)).find((pass) => pass.tree === tree && pass.machine === machineOf(pass.executable));
}

export async function rememberPass(root: string, tree: string, executable: string | undefined): Promise<void> {
  await replacePass(root, tree, [{ tree, executable, machine: machineOf(executable), at: new Date().toISOString() }]);
}

export function forgetPass(root: string, tree: string): Promise<void> {
  return replacePass(root, tree, []);
}
