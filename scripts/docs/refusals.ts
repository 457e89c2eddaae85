import { readFileSync } from 'node:fs';
import path from 'node:path';
import { markdownTable } from 'markdown-table';
import { globSync } from 'tinyglobby';
import { descendantsOf, type Node, parseScript } from '../../support/skips/syntax.js';

/** A cause that is nearly all values says nothing on a page. */
const FEWEST_LETTERS = 12;

/** What a message says whatever its values are. Of two wordings, the longer. */
function wordingOf(node: Node | undefined): string {
  switch (node?.type) {
    case undefined:
      return '';
    case 'StringLiteral':
      return node.value;
    case 'TemplateLiteral':
      return node.quasis.map(({ value }) => value.cooked).join('…');
    case 'BinaryExpression':
      return wordingOf(node.left) + wordingOf(node.right);
    case 'ConditionalExpression':
      return [node.consequent, node.alternate].map(wordingOf).reduce((a, b) => (b.length > a.length ? b : a));
    default:
      return '…';
  }
}

function refusalsIn(file: string): string[][] {
  const cell = (text = ''): string =>
    text
      .replace(/\s+/g, ' ')
      .replace(/…(?:[ :;]?…)+/g, '…')
      .replace(/[|<*]/g, '\\$&');
  return descendantsOf(parseScript(readFileSync(file, 'utf8'), file)).flatMap((node) => {
    if (node.type !== 'NewExpression' || node.callee.type !== 'Identifier' || node.callee.name !== 'Refusal') return [];
    const [cause = '', fix = ''] = node.arguments.map(wordingOf);
    return cause.replace(/\W/g, '').length < FEWEST_LETTERS ? [] : [[cell(cause), fix === '…' ? '' : cell(fix)]];
  });
}

export function refusalsReference(root: string): string {
  const byArea = new Map<string, string[][]>();
  for (const file of globSync('{support,web/server,scripts/cli}/**/*.ts', { cwd: root }).sort()) {
    const area = file.split('/')[1] ?? '';
    byArea.set(area, [...(byArea.get(area) ?? []), ...refusalsIn(path.join(root, file))]);
  }
  const sections = [...byArea]
    .filter(([, rows]) => rows.length > 0)
    .map(([area, rows]) => `## ${area}\n\n${markdownTable([['Message', 'Fix'], ...rows], { alignDelimiters: false })}`);
  const introduction =
    'What paintproof says when it cannot do a job, or one shot of it, by the part that says so. `…` stands for a\n' +
    'value. Where no fix is listed, the message goes on with the details.';
  return ['# Refusals', introduction, ...sections].join('\n\n');
}
