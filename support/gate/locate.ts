import path from 'node:path';
import { gitIn, UNCOMMITTED_AUTHOR } from '../host/snapshot.js';
import { printable } from '../host/text.js';
import type { Workspace } from '../host/workspace.js';
import { projectFiles } from '../host/workspace.js';

export interface LocatedError {
  /** From the project's folder. */
  file: string;
  line: number;
  message: string;
  lastChange?: string;
}

const MOST_ERRORS = 5;
const LONGEST_LINE = 400;

/** `a.go:3`, `a.ts(3,1)`, `"a.py", line 3` and `a.pl line 3`. */
const PLACE = /(?::|\(|",? line | (?:on )?line )(\d+)(?:[:,]\d+)?\)?/g;
/** ESLint and Stylelint name the file once, then give rows of `line:column`. */
const ROW = /^\s+(\d+):\d+\s+(.*)/;
const PASSING = /^\s*(?:[✓✔√]|ok\b|PASS\b|-\s+\d+ |\[\d+\/\d+\])/;
const NAMES_ERROR = /error|exception|panic|assert|fail|[×✖✘]/i;
const IS_FRAME = /^\s*(?:at\b|File "|-->|┌─|from\b)|^\W*$/;

/** The first places in `files` that a tool's output names, warnings last. `root` is where the tool ran. */
export function locateErrors(output: string, root: string, files: string[]): LocatedError[] {
  const resolve = resolver(root, files);
  const lines = printable(output.replace(/\r\n?/g, '\n'))
    .split('\n')
    .map((line) => line.replaceAll(`file://${root}/`, '').replaceAll(`${root}/`, '').slice(0, LONGEST_LINE));
  const found = new Map<string, LocatedError>();
  let heading: string | undefined;
  for (const [index, text] of lines.entries()) {
    const row = ROW.exec(text);
    if (/^\S/.test(text)) heading = resolve(text.trim());
    const error =
      heading && row ? { file: heading, line: Number(row[1]), message: row[2] ?? '' } : placeIn(text, resolve);
    if (!error || PASSING.test(text) || found.has(`${error.file}:${error.line}`)) continue;
    const message = IS_FRAME.test(error.message) ? messageNear(lines, index) : error.message;
    found.set(`${error.file}:${error.line}`, { ...error, message: message.replace(/\s+/g, ' ').trim() });
  }
  const isWarning = ({ message }: LocatedError): number => Number(/^\W*(warning|note|info)\b/i.test(message));
  return [...found.values()].sort((a, b) => isWarning(a) - isWarning(b)).slice(0, MOST_ERRORS);
}

type Resolve = (name: string) => string | undefined;

/** Some tools print a path from their own folder, which is enough when one file ends with it. */
function resolver(root: string, files: string[]): Resolve {
  const known = new Set(files);
  const byEnding = new Map<string, string | undefined>();
  for (const file of files) {
    for (let at = file.indexOf('/'); at >= 0; at = file.indexOf('/', at + 1)) {
      byEnding.set(file.slice(at + 1), byEnding.has(file.slice(at + 1)) ? undefined : file);
    }
  }
  return (name) => {
    const file = path.isAbsolute(name) ? path.relative(root, name) : name.replace(/^\.\//, '');
    return known.has(file) ? file : name.includes('.') ? byEnding.get(file) : undefined;
  };
}

/** A name may hold spaces and brackets, so each way to begin it is tried, the longest first. */
function placeIn(text: string, resolve: Resolve): LocatedError | undefined {
  for (const place of text.matchAll(PLACE)) {
    const before = text.slice(0, place.index);
    for (const { index: start } of before.matchAll(/(?<=^|[\s("'[=])\S/g)) {
      const file = resolve(before.slice(start));
      if (!file) continue;
      const rest = text.slice(place.index + place[0].length).replace(/^[\s:›-]+|[\s━─]+$/g, '');
      return { file, line: Number(place[1]), message: `${before.slice(0, start)}${rest}` };
    }
  }
  return undefined;
}

/** A stack frame says nothing itself. Python puts the error below it, and most others above. */
function messageNear(lines: string[], index: number): string {
  const above = lines.slice(Math.max(0, index - 30), index).reverse();
  const below = lines.slice(index + 1, index + 30);
  const near = lines[index]?.includes('File "') ? below.filter((line) => /^\S/.test(line)) : [...above, ...below];
  return near.find((line) => NAMES_ERROR.test(line) && !IS_FRAME.test(line) && !/^[\s>]*\d+ [|│]/.test(line)) ?? '';
}

export async function firstErrors(output: string, workspace: Workspace): Promise<LocatedError[]> {
  const errors = locateErrors(output, workspace.root, projectFiles(workspace));
  return Promise.all(errors.map(async (error) => ({ ...error, lastChange: await lastChange(error, workspace) })));
}

async function lastChange({ file, line }: LocatedError, { snapshot }: Workspace): Promise<string | undefined> {
  const target = [snapshot.commit, '--', path.join(snapshot.repository.prefix, file)];
  const blame = await gitIn(snapshot, ['blame', '--porcelain', `-L${line},${line}`, ...target]).catch(() => undefined);
  if (!blame) return undefined;
  const field = (name: string): string => new RegExp(`^${name} (.*)$`, 'm').exec(blame)?.[1] ?? '';
  if (field('author') === UNCOMMITTED_AUTHOR) return 'not committed yet';
  return `last changed by ${field('author')} in ${blame.slice(0, 12)} "${field('summary')}"`;
}
