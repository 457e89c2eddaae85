import { readFileSync, statSync } from 'node:fs';
import path from 'node:path';
import { glob } from 'tinyglobby';
import { git, records } from '../host/git.js';
import { findRepository } from '../host/repository.js';
import { type Block, parseBlocks } from './blocks.js';

/** A block in one of the project's files. Its lines count from the top of the file. */
export interface SourceBlock extends Block {
  file: string;
  /** It was found in a plain string, which may only look like CSS. */
  isGuess: boolean;
}

const STYLESHEET = /\.(?:css|pcss|postcss|scss|less)$/i;
const MAY_HOLD_CSS =
  /\.(?:x?html?|vue|svelte|astro|[cm]?[jt]sx?|php|erb|ejs|hbs|njk|liquid|twig|j2|jinja2?|tmpl|gohtml|templ|heex|cshtml|razor|go|py|rb|rs)$/i;
const LARGEST_FILE = 5_000_000;

const STYLE_ELEMENT = /(?<=<style\b[^<>]{0,200}>)[^<]*(?:<(?!\/style)[^<]*)*/gi;
const TAGGED_TEMPLATE = /(?<=\bcss`)[^`]*/g;
const ANY_STRING = /(?<=`)[^`]*(?=`)|(?<=')[^'\n]*(?=')|(?<=")[^"\n]*(?=")/g;
const LOOKS_LIKE_CSS = /\{\s*[\w-]+\s*:/;

/** The files that the project's authors write, from its root: no dependencies, and nothing that git ignores. */
export async function projectFiles(root: string): Promise<string[]> {
  const files = (await findRepository(root))
    ? records(await git(root, ['ls-files', '-z', '--cached', '--others', '--exclude-standard']))
    : await glob('**', { cwd: root, ignore: ['**/node_modules/**'] });
  return files.filter((file) => !file.includes('node_modules/'));
}

export function mayHoldCss(file: string): boolean {
  return STYLESHEET.test(file) || MAY_HOLD_CSS.test(file);
}

/** Empty for a file that is gone or far too large to have been written by hand. */
export function readSource(root: string, file: string): string {
  const stats = statSync(path.join(root, file), { throwIfNoEntry: false });
  return stats?.isFile() && stats.size <= LARGEST_FILE ? readFileSync(path.join(root, file), 'utf8') : '';
}

export function blocksOfFile(file: string, text: string): SourceBlock[] {
  if (STYLESHEET.test(file)) return parseBlocks(text).map((block) => ({ ...block, file, isGuess: false }));
  if (!MAY_HOLD_CSS.test(file)) return [];
  const certain = [STYLE_ELEMENT, TAGGED_TEMPLATE].flatMap((pattern) => embedded(file, text, pattern, false));
  const lines = new Set(certain.map(({ line }) => line));
  return [...certain, ...embedded(file, text, ANY_STRING, true).filter(({ line }) => !lines.has(line))];
}

function embedded(file: string, text: string, pattern: RegExp, isGuess: boolean): SourceBlock[] {
  let [linesAbove, countedTo] = [0, 0];
  return [...text.matchAll(pattern)].flatMap(({ 0: css, index }) => {
    if (!LOOKS_LIKE_CSS.test(css) && isGuess) return [];
    linesAbove += text.slice(countedTo, index).split('\n').length - 1;
    countedTo = index;
    const moved = <T extends { line: number }>(at: T): T => ({ ...at, line: at.line + linesAbove });
    const withoutHoles = css.replace(/\$\{[^{}\n]*\}|\{\{[^{}\n]*\}\}/g, '_');
    return parseBlocks(withoutHoles).map((block) => ({
      ...moved(block),
      declarations: block.declarations.map(moved),
      file,
      isGuess,
    }));
  });
}
