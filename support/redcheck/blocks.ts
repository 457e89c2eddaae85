import { type AtRule, type Container, type Declaration, type Node, parse } from 'postcss';
import { nested, selectorParts } from '../page/layout/selectors.js';

/** From 1, and from 0, as source maps count. */
export interface Position {
  line: number;
  column: number;
}

/** A block of declarations as it is written. Blocks come in the order in which a browser lists its rules. */
export interface Block extends Position {
  selector: string;
  context: string[];
  declarations: (Position & { text: string })[];
}

const HOLDS_NO_STYLE_RULES = /keyframes$|^(?:page|font-face|property|counter-style|mixin|function)$/i;

/** Nothing for text that is not CSS. */
export function parseBlocks(css: string): Block[] {
  try {
    return [...blocksIn(parse(css, { map: false }), '', [])];
  } catch {
    return [];
  }
}

/** The text without the declarations that start at these positions. */
export function withoutDeclarations(css: string, positions: Position[]): string {
  const root = parse(css, { map: false });
  root.walkDecls((node) => {
    const { line, column } = positionOf(node);
    if (positions.some((at) => at.line === line && at.column === column)) node.remove();
  });
  return root.toString();
}

function* blocksIn(container: Container, selector: string, context: string[]): Generator<Block> {
  let run: Declaration[] = [];
  let start: Node | undefined = container.type === 'rule' ? container : undefined;
  function* endRun(): Generator<Block> {
    const declarations = run.map((node) => ({ ...positionOf(node), text: textOf(node) }));
    if (selector && run[0]) yield { ...positionOf(start ?? run[0]), selector, context, declarations };
    [run, start] = [[], undefined];
  }
  for (const node of container.nodes ?? []) {
    if (node.type === 'decl') run.push(node);
    else if (node.type === 'rule') {
      yield* endRun();
      const own = node.selectors.join(', ').replace(/\s+/g, ' ');
      yield* blocksIn(node, selector ? nested(own, selector) : own, context);
    } else if (node.type === 'atrule' && node.nodes && !HOLDS_NO_STYLE_RULES.test(node.name)) {
      yield* endRun();
      yield* blocksIn(node, selector, [...context, preludeOf(node)]);
    }
  }
  yield* endRun();
}

function positionOf({ source }: Node): Position {
  return { line: source?.start?.line ?? 1, column: (source?.start?.column ?? 1) - 1 };
}

function textOf({ prop, value, important, raws }: Declaration): string {
  // An old hack such as `*zoom` must stay invalid.
  const hack = raws.before?.match(/[*_]$/)?.[0] ?? '';
  return `${hack}${prop}: ${value.replace(/\s*\n\s*/g, ' ').trim()}${important ? ' !important' : ''}`;
}

function preludeOf({ name, params }: AtRule): string {
  return `@${name} ${params}`.trim();
}

/** The same for the ways in which people, minifiers and browsers spell one selector. */
export function plainSelector(selector: string): string {
  return selector
    .toLowerCase()
    .replace(/["']/g, '')
    .replace(/\s+/g, ' ')
    .replace(/ ?([>+~,=]) ?|([([]) | ([)\]])/g, '$1$2$3')
    .replace(/(^|[ >+~,(])\*(?=[.#[:])/g, '$1')
    .replaceAll('::', ':')
    .replaceAll('(even)', '(2n)')
    .replaceAll('(odd)', '(2n+1)')
    .trim();
}

/** The plain selectors by which a rule can be asked for: its whole list, and each member. */
export function namesOf(list: string): string[] {
  return [...new Set([list, ...selectorParts(list)])].map(plainSelector);
}

/** Undoes the commonest things that a minifier does to a value. */
export function plainDeclaration(text: string): string {
  return withoutSpacing(
    text
      .replace(/#[\da-f]{3,8}\b/gi, (colour) => colour.toLowerCase().replace(/^#(.)\1(.)\2(.)\3$/, '#$1$2$3'))
      .replace(/(?<![\w.])0(?:px\b|(?=\.\d))/g, (zero) => (zero === '0' ? '' : '0')),
  );
}

function withoutSpacing(text: string): string {
  return text.replace(/[\s"']+/g, '');
}

export type Content = Pick<Block, 'selector' | 'context'> & { declarations: { text: string }[] };

export function placeKey({ selector, context }: Content): string {
  return withoutSpacing(context.join('{')) + plainSelector(selector);
}

export function bodyKey({ declarations }: Content): string {
  return declarations.map(({ text }) => plainDeclaration(text)).join(';');
}

export function propertyOf({ text }: { text: string }): string {
  return text.slice(0, text.indexOf(':'));
}

/** Equal for blocks that differ only in layout, quotes, comments and the spelling of colours and numbers. */
export function contentKey(block: Content): string {
  return `${placeKey(block)}{${bodyKey(block)}`;
}
