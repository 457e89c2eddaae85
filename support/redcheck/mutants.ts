import { sha256 } from '../host/files.js';
import type { Place } from './loaded-rules.js';
import { isForeign, type Rule } from './locate.js';
import type { Mutation } from './plan.js';
import type { Diff } from './since.js';

/** A rule, or one declaration of it, to switch off. With no `mutation`, no test loaded its stylesheet. */
export interface Mutant {
  rule: Rule;
  declaration?: string;
  place?: Place;
  mutation?: Mutation;
}

export function mutantsOf(rule: Rule, isByDeclaration: boolean, diff?: Diff): Mutant[] {
  const { declarations } = rule;
  if (!isByDeclaration) return [{ rule, place: rule.place, mutation: mutationOf(rule, declarations) }];
  const edited = declarations.filter((one) => diff?.touchesDeclaration(rule, one));
  return (edited.length > 0 ? edited : declarations).map((one) => ({
    rule,
    declaration: one.text,
    place: one.place ?? rule.place,
    mutation: mutationOf(rule, [one]),
  }));
}

function mutationOf(rule: Rule, removed: Rule['declarations']): Mutation | undefined {
  const { id, sheet, selector, declarations, isAsWritten } = rule;
  if (!id) return undefined;
  const textOf = (kept: Rule['declarations']): string => kept.map(({ text }) => `${text};`).join(' ');
  return {
    id: sha256([id, ...removed.map((one) => declarations.indexOf(one))].join()).slice(0, 16),
    rule: id,
    selector,
    on: isAsWritten ? textOf(declarations) : undefined,
    off: textOf(declarations.filter((one) => !removed.includes(one))),
    cut: isForeign(rule) ? { sheet, positions: removed.flatMap(({ served }) => served ?? []) } : undefined,
  };
}
