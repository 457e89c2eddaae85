import path from 'node:path';
import { FlattenMap, originalPositionFor, sourceContentFor, type TraceMap } from '@jridgewell/trace-mapping';
import { stableUrl } from '../page/layout/scrub.js';

export interface CssSource {
  /** From the served root, or as the source map has it. */
  file: string;
  /** From 1. */
  line: number;
  /** The line, or a part of it where it is long. */
  text: string;
}

export interface SheetAddress {
  /** The page's address. */
  page: string;
  /** Empty for a sheet that a script made. */
  sheet: string;
  /** As in the sheet's `sourceMappingURL` comment. */
  map: string;
}

const LONGEST_LINE = 200;

export class SourceMap {
  private constructor(
    private readonly map: TraceMap,
    private readonly origin: string,
  ) {}

  /** A map is taken from the sheet itself or from the page's own origin. Nothing if it is elsewhere, missing or broken. */
  static async load(
    address: SheetAddress,
    fetchText: (url: string) => Promise<string>,
  ): Promise<SourceMap | undefined> {
    try {
      const { origin } = new URL(address.page);
      const sheet = new URL(address.sheet, address.page);
      const url = new URL(address.map, sheet);
      if (url.protocol === 'data:') {
        return new SourceMap(FlattenMap(await (await fetch(url)).text(), address.sheet && sheet.href), origin);
      }
      if (url.origin !== origin) return undefined;
      return new SourceMap(FlattenMap((await fetchText(url.href)).replace(/^\uFEFF/, ''), url.href), origin);
    } catch {
      return undefined;
    }
  }

  /** `line` and `column` are in the served text, and count from 0. `property` is what is declared there. */
  sourceOf(line: number, column: number, property?: string): CssSource | undefined {
    const found = originalPositionFor(this.map, { line: line + 1, column });
    if (!found.source) return undefined;
    const lines = sourceContentFor(this.map, found.source)?.split('\n') ?? [];
    const at = property ? lineDeclaring(property, lines, found.line - 1) : found.line - 1;
    if (at === undefined) return undefined;
    return { file: fileName(found.source, this.origin), line: at + 1, text: excerpt(lines[at] ?? '', found.column) };
  }
}

/**
 * Some tools map only the start of each rule. Nothing if the map points at some other declaration,
 * as it does once the built sheet has been edited by hand.
 */
function lineDeclaring(property: string, lines: string[], mapped: number): number | undefined {
  const declaredOn = (at: number): string | undefined => /^\s*([\w-]+)\s*:[^{]*;\s*$/.exec(lines[at] ?? '')?.[1];
  const firstWord = (name: string): string | undefined => name.replace(/^-(\w+)?-/, '').split('-')[0];
  const declared = declaredOn(mapped);
  if (declared) return firstWord(declared) === firstWord(property) ? mapped : undefined;
  if (lines[mapped]?.includes(property) || lines[mapped]?.includes(';')) return mapped;
  for (let at = mapped; at < lines.length && !lines[at]?.includes('}'); at++)
    if (declaredOn(at) === property) return at;
  return mapped;
}

/** A served address, a bundler's name for a file or an absolute path, as a person would look for it. */
export function fileName(address: string, origin: string): string {
  const bare = address.replace(/^(webpack|turbopack):\/\/[^/]*\/(\[project\]\/|\.\/)?/, '').replace(/^file:\/\//, '');
  const decode = (escaped: string): string => Buffer.from(escaped.replaceAll('%', ''), 'hex').toString();
  const file = stableUrl(bare, origin)
    .replace(/(%[\da-f]{2})+/gi, decode)
    .replace(/^\/@fs\//, '/');
  return file.startsWith(process.cwd() + path.sep) ? path.relative(process.cwd(), file) : file.replace(/^\//, '');
}

/** The whole line if it is short. Query strings are left out. */
export function excerpt(line: string, from: number, to?: number): string {
  const part = line.length > LONGEST_LINE ? line.slice(from, to) : line;
  return part
    .trim()
    .slice(0, LONGEST_LINE)
    .replace(/\?[^\s"')]+/g, '');
}
