import type { Bypass } from '../config/skips.js';
import {
  chainOf,
  childrenOf,
  descendantsOf,
  isCall,
  isMember,
  keyName,
  literalText,
  moduleNamedBy,
  type Node,
  parseScript,
} from './syntax.js';
import { bindingsOf, hasTitleAndBody, isBypass, staysOnTest, testObjectsIn, walksIn } from './test-objects.js';

export interface BypassUse {
  component: Bypass;
  line: number;
  /** The groups and the test around it. A title that is computed appears as its source. */
  titles: string[];
}

/** What a script shows without being run. */
export interface Scan {
  imports: string[];
  bypasses: BypassUse[];
  /** The modules whose `test` it declares tests with. */
  declaresWith: string[];
  /** Some of those tests are declared on loading, not by a function that another file would call. */
  declaresOnLoad: boolean;
  matchesGoldens: boolean;
  importsWalk: boolean;
  /** As a walk's step has, when it takes a golden. */
  hasGoldenKey: boolean;
}

interface Scope {
  titles: string[];
  /** Test objects by name, with their modules. */
  objects: Map<string, string>;
  /** Parameters that may hold a `test` or a `testInfo`. Only a call on one counts, since it may be plain data. */
  parameters: string[];
  runsOnLoad: boolean;
}

/** Throws on text that is no script. */
export function scanScript(text: string, file: string): Scan {
  const program = parseScript(text, file);
  const nodes = descendantsOf(program);
  const walks = walksIn(nodes);
  const isWalk = (node: Node): boolean =>
    isCall(node) && node.arguments[1]?.type === 'ObjectExpression' && walks.has(chainOf(node).join('.'));
  const scan: Scan = {
    imports: [...new Set(nodes.flatMap((node) => moduleNamedBy(node) ?? []))],
    bypasses: [],
    declaresWith: [],
    declaresOnLoad: false,
    matchesGoldens: nodes.some((node) => hasKey(node, 'toMatchGolden')),
    importsWalk: walks.size > 0,
    hasGoldenKey: nodes.some((node) => node.type === 'ObjectProperty' && hasKey(node, 'golden')),
  };
  const visit = (node: Node, parent: Node, outer: Scope): void => {
    const scope = scopeOf(node, parent, outer, text);
    for (const member of bypassesAt(node, parent, scope)) {
      scan.bypasses.push({ component: `test.${member}`, line: node.loc?.start.line ?? 0, titles: scope.titles });
    }
    const from = isWalk(node) ? walks.get(chainOf(node).join('.')) : declaringModule(node, scope);
    if (from && !scan.declaresWith.includes(from)) scan.declaresWith.push(from);
    if (from && scope.runsOnLoad) scan.declaresOnLoad = true;
    for (const child of childrenOf(node)) visit(child, node, scope);
  };
  visit(program, program, { titles: [], objects: testObjectsIn(nodes), parameters: [], runsOnLoad: true });
  return scan;
}

function hasKey(node: Node, key: string): boolean {
  if (isMember(node)) return keyName(node.property, node.computed) === key;
  return node.type === 'ObjectProperty' && keyName(node.key, node.computed) === key;
}

/** The members after the test object, when the node is a call on one. */
function testCall(node: Node, { objects, parameters }: Scope): string[] | undefined {
  if (!isCall(node)) return undefined;
  const [root = '', ...members] = chainOf(node.callee);
  return objects.has(root) || parameters.includes(root) ? members : undefined;
}

function isDeclaration(node: Node, scope: Scope): boolean {
  const members = testCall(node, scope)?.filter((member) => !isBypass(member));
  return members !== undefined && hasTitleAndBody(node) && staysOnTest(members) && !members.includes('step');
}

function declaringModule(node: Node, scope: Scope): string | undefined {
  return isDeclaration(node, scope) ? scope.objects.get(chainOf(node)[0] ?? '') : undefined;
}

function scopeOf(node: Node, parent: Node, outer: Scope, text: string): Scope {
  if (isCall(node) && node.arguments[0] && isDeclaration(node, outer)) {
    const [title] = node.arguments;
    return { ...outer, titles: [...outer.titles, literalText(title) ?? text.slice(title.start ?? 0, title.end ?? 0)] };
  }
  if (node.type === 'ForOfStatement' && node.left.type === 'VariableDeclaration') {
    return shadowed(outer, namesIn(node.left.declarations.map(({ id }) => id)));
  }
  if (!('params' in node && 'body' in node)) return outer;
  const names = namesIn(node.params);
  const members = testCall(parent, outer);
  // A test's body gets its `testInfo` second, and a step's gets its own first.
  const info = members ? namesIn(node.params.slice(members.includes('step') ? 0 : 1, 2)) : [];
  const scope = shadowed(outer, names);
  return {
    ...scope,
    parameters: [...scope.parameters, ...info, ...names.filter((name) => name === 'test' || name === 'testInfo')],
    runsOnLoad: outer.runsOnLoad && isCall(parent),
  };
}

function namesIn(patterns: Node[]): string[] {
  return patterns.flatMap(bindingsOf).map(({ local }) => local);
}

function shadowed(scope: Scope, names: string[]): Scope {
  const objects = new Map([...scope.objects].filter(([name]) => !names.includes(name)));
  return { ...scope, objects, parameters: scope.parameters.filter((name) => !names.includes(name)) };
}

/** A mere mention counts, as in `const maybe = isSlow ? test.skip : test`. */
function bypassesAt(node: Node, parent: Node, { objects, parameters }: Scope): ('skip' | 'fixme' | 'only')[] {
  if (node.type === 'VariableDeclarator' && node.init) {
    const [root = '', ...members] = chainOf(node.init);
    const taken = bindingsOf(node.id).map(({ imported }) => imported);
    return objects.has(root) && staysOnTest(members) ? taken.filter(isBypass) : [];
  }
  if (!isMember(node)) return [];
  const member = keyName(node.property, node.computed);
  if (!isBypass(member)) return [];
  const [root = '', ...members] = chainOf(node.object);
  const isCalled = isCall(parent) && parent.callee === node;
  return (objects.has(root) || (isCalled && parameters.includes(root))) && staysOnTest(members) ? [member] : [];
}
