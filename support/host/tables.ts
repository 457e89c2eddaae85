import Table from 'cli-table3';
import { printable } from './text.js';

/** `widths` are where each column's cells wrap. A `compact` table has no lines between its rows. */
export function boxedTable(head: string[], rows: string[][], widths: number[], { compact = false } = {}): string {
  const table = new Table({ head, style: { head: [], border: [], compact } });
  table.push(...rows.map((row) => row.map((cell, column) => wrap(printable(cell), widths[column] ?? 0))));
  return table.toString();
}

/** The table's own wrapping cuts a long word short, and a file's path is one. */
function wrap(text: string, width: number): string {
  return text.replaceAll('\t', ' ').replace(new RegExp(`(?=.{${width + 1}})(.{1,${width}}|\\S+) +`, 'g'), '$1\n');
}
