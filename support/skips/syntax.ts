import { type ParserPlugin, parse } from '@babel/parser';
import type { Node } from '@babel/types';

export type { Node };

/** Throws on text that is no script. In a `.ts` file, `<T>x` is a cast and not JSX. */
export function parseScript(text: string, file: string): Node {
  const plugins: ParserPlugin[] = ['typescript', 'decorators', 'decoratorAutoAccessors', 'deprecatedImportAssert'];
  if (!/\.[cm]?ts$/.test(file)) plugins.push('jsx');
  return parse(text, { sourceType: 'unambiguous', errorRecovery: true, attachComment: false, plugins }).program;
}

export function childrenOf(node: Node): Node[] {
  return Object.values(node)
    .flat()
    .filter((value): value is Node => typeof value?.type === 'string');
}

/** In the order of the source. */
export function descendantsOf(root: Node): Node[] {
  const found: Node[] = [];
  const waiting = [root];
  for (let node = waiting.pop(); node; node = waiting.pop()) {
    found.push(node);
    for (const child of childrenOf(node).reverse()) waiting.push(child);
  }
  return found;
}

export function isCall(node: Node): node is Extract<Node, { type: 'CallExpression' | 'OptionalCallExpression' }> {
  return node.type === 'CallExpression' || node.type === 'OptionalCallExpression';
}

export function isMember(node: Node): node is Extract<Node, { type: 'MemberExpression' | 'OptionalMemberExpression' }> {
  return node.type === 'MemberExpression' || node.type === 'OptionalMemberExpression';
}

/** The value of a string that needs no evaluation. */
export function literalText(node: Node | undefined): string | undefined {
  if (node?.type === 'StringLiteral') return node.value;
  return node?.type === 'TemplateLiteral' && node.expressions.length === 0 ? node.quasis[0]?.value.raw : undefined;
}

export function keyName(key: Node, isComputed: boolean): string {
  return (key.type === 'Identifier' && !isComputed ? key.name : literalText(key)) ?? '';
}

/** `(test as any).info()['skip']` gives test, info, skip. Empty unless it starts with a name. */
export function chainOf(node: Node): string[] {
  if (node.type === 'Identifier') return [node.name];
  if (isCall(node)) return chainOf(node.callee);
  if (isMember(node)) {
    const start = chainOf(node.object);
    return start.length > 0 ? [...start, keyName(node.property, node.computed)] : [];
  }
  const isTypeWrapper = node.type.startsWith('TS') && 'expression' in node && typeof node.expression === 'object';
  return isTypeWrapper ? chainOf(node.expression as Node) : [];
}

/** The module that an import, a re-export or a `require` names. One that brings only types gives nothing. */
export function moduleNamedBy(node: Node | null | undefined): string | undefined {
  if (!node || ('importKind' in node && node.importKind === 'type')) return undefined;
  if ('source' in node) return literalText(node.source ?? undefined);
  if (node.type === 'AwaitExpression') return moduleNamedBy(node.argument);
  if (!isCall(node)) return undefined;
  const isLoad = node.callee.type === 'Import' || (node.callee.type === 'Identifier' && node.callee.name === 'require');
  return isLoad ? literalText(node.arguments[0]) : undefined;
}
