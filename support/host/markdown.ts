import { appendFile } from 'node:fs/promises';
import { markdownTable } from 'markdown-table';
import { printable } from './text.js';

/** Shows as the text that it is, in a paragraph or a table's cell. */
export function markdownText(text: string): string {
  return printable(text)
    .replace(/[\\`*_[\]<>|&~$#!@]/g, '\\$&')
    .replaceAll('\n', '<br>');
}

/** Adds to the GitHub job summary, when there is one. */
export async function addToJobSummary(markdown: string, file = process.env.GITHUB_STEP_SUMMARY): Promise<void> {
  if (file && markdown) await appendFile(file, `\n${markdown}\n`);
}

/** Every cell shows as the text that it is. */
export function markdownTextTable(head: string[], rows: string[][]): string {
  return markdownTable([head, ...rows.map((row) => row.map(markdownText))], { alignDelimiters: false });
}
