import { existsSync } from 'node:fs';
import picomatch from 'picomatch';
import { glob } from 'tinyglobby';
import { Refusal } from '../host/errors.js';
import { isInside } from '../host/files.js';
import { lastOutput } from '../host/text.js';
import { SCRIPT_EXTENSIONS } from '../skips/sources.js';
import { listTests, type PlaywrightRequest } from './playwright.js';
import { type FilePattern, type ReportedProject, specFilesOf, type TestReport } from './report.js';

const SCRIPT = `{${SCRIPT_EXTENSIONS.join(',')}}`;

/** The files that a config's projects pick up. It loads none, since a spec may load only after global set-up. */
export async function pickedUpFiles(request: Omit<PlaywrightRequest, 'command'>): Promise<string[]> {
  const { report, output } = await listTests({ ...request, args: ['^$', ...request.args] });
  if (!report) throw new Refusal('The Playwright config did not load.', lastOutput(output));
  return claimedBy(report, await scriptsIn(report.projects.map(({ testDir }) => testDir)));
}

export async function scriptsIn(folders: string[]): Promise<string[]> {
  const options = { absolute: true, ignore: ['**/node_modules/**'], followSymbolicLinks: false };
  const tops = [...new Set(folders)].filter((folder) => existsSync(folder));
  const found = await Promise.all(tops.map((cwd) => glob(`**/*.${SCRIPT}`, { ...options, cwd })));
  return [...new Set(found.flat())];
}

/** By pattern too, since `.only` or a project's `grep` can leave a file that is picked up without a test. */
export function claimedBy({ projects, tests }: TestReport, scripts: string[]): string[] {
  return [...new Set([...specFilesOf(tests), ...projects.flatMap((project) => scripts.filter(pickerOf(project)))])];
}

function pickerOf({ testDir, testMatch, testIgnore }: ReportedProject): (file: string) => boolean {
  const [isMatch, isIgnored] = [matcherOf(testMatch), matcherOf(testIgnore)];
  return (file) => isInside(testDir, file) && isMatch(file) && !isIgnored(file);
}

/** Playwright matches the whole path, in any case, and lets a glob start in any folder. */
function matcherOf(patterns: FilePattern[]): (file: string) => boolean {
  const expressions = patterns.map((pattern) =>
    typeof pattern === 'string'
      ? picomatch.makeRe(`**/${pattern.replace(/^(?:\*\*)?\//, '')}`, { nocase: true, dot: true })
      : new RegExp(pattern.source, pattern.flags),
  );
  return (file) => expressions.some((expression) => file.search(expression) >= 0);
}
