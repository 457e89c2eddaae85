import { markdownTable } from 'markdown-table';

export function table(head: string[], rows: string[][]): string {
  const cells = rows.map((row) => row.map((cell) => cell.replaceAll('|', '\\|')));
  return markdownTable([head, ...cells], { alignDelimiters: false });
}

export function code(text: string): string {
  return `\`${text}\``;
}
