import { chainOf, isCall, keyName, moduleNamedBy, type Node } from './syntax.js';

/** The members that lead from Playwright's `test` to something that still has its `skip` and `only`. */
const LINKS = new Set(['test', 'extend', 'describe', 'serial', 'parallel', 'fail', 'step', 'info']);

export function staysOnTest(members: string[]): boolean {
  return members.every((member) => LINKS.has(member));
}

/** A call such as `x('title', () => {})`. */
export function hasTitleAndBody(node: Node): boolean {
  return isCall(node) && node.arguments.length > 1 && /Function/.test(node.arguments.at(-1)?.type ?? '');
}

/** The names that stand for a `test` object in a file, each with the module that it came from. */
export function testObjectsIn(nodes: Node[]): Map<string, string> {
  const usedAsTest = new Set(nodes.flatMap(nameUsedAsTest));
  const objects = new Map<string, string>();
  for (const { local, imported, from } of nodes.flatMap(importsOf)) {
    if (imported === 'test' || local === 'test' || usedAsTest.has(local)) objects.set(local, from);
  }
  for (const node of nodes) {
    if (node.type !== 'VariableDeclarator' || !node.init) continue;
    const [root = '', ...members] = chainOf(node.init);
    const merged = root === 'mergeTests' && isCall(node.init) ? node.init.arguments.flatMap(chainOf)[0] : undefined;
    const from = merged ? (objects.get(merged) ?? '@playwright/test') : staysOnTest(members) && objects.get(root);
    if (!from) continue;
    for (const { local, imported } of bindingsOf(node.id)) if (LINKS.has(imported ?? 'test')) objects.set(local, from);
  }
  return objects;
}

/** The local names of `walk`, which declares tests too, each with the module that it came from. */
export function walksIn(nodes: Node[]): Map<string, string> {
  const walks = nodes.flatMap(importsOf).filter(({ imported }) => imported === 'walk');
  return new Map(walks.map(({ local, from }) => [local, from]));
}

/** A fixture file may export its `test` under any name, so its use gives it away. */
function nameUsedAsTest(node: Node): string[] {
  if (!isCall(node)) return [];
  const [root = '', ...members] = chainOf(node.callee);
  const [title] = node.arguments;
  const isTitled = title?.type === 'StringLiteral' || title?.type === 'TemplateLiteral';
  const isDeclaration = isTitled && hasTitleAndBody(node) && staysOnTest(members.filter((name) => !isBypass(name)));
  return isDeclaration || members[0] === 'test' ? [root] : [];
}

export function isBypass(member: string | undefined): member is 'skip' | 'fixme' | 'only' {
  return member === 'skip' || member === 'fixme' || member === 'only';
}

interface Binding {
  local: string;
  /** Absent when the name takes the whole value. */
  imported?: string;
}

function importsOf(node: Node): (Binding & { from: string })[] {
  const from = moduleNamedBy(node.type === 'VariableDeclarator' ? node.init : node);
  if (!from) return [];
  if (node.type === 'VariableDeclarator') return bindingsOf(node.id).map((binding) => ({ ...binding, from }));
  if (node.type !== 'ImportDeclaration') return [];
  return node.specifiers.map((specifier) => ({
    local: specifier.local.name,
    imported: specifier.type === 'ImportSpecifier' ? keyName(specifier.imported, false) : undefined,
    from,
  }));
}

export function bindingsOf(pattern: Node): Binding[] {
  if (pattern.type === 'Identifier') return [{ local: pattern.name }];
  if (pattern.type !== 'ObjectPattern') return [];
  return pattern.properties.flatMap((property) =>
    property.type === 'ObjectProperty' && property.value.type === 'Identifier'
      ? [{ local: property.value.name, imported: keyName(property.key, property.computed) }]
      : [],
  );
}
