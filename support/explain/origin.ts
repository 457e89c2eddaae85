import { shortened } from '../host/text.js';
import { type Rule, STYLE_ATTRIBUTE } from '../page/layout/format.js';
import { stemOf } from '../page/layout/names.js';
import type { Change } from './changes.js';
import { type Edit, keyOf } from './edits.js';
import { familyOf } from './properties.js';
import { escapeName, shortSelectorOf } from './selector.js';
import { type LayoutNode, lineOf } from './tree.js';

const LONGEST_SELECTOR = 60;

/** The edit behind a change. */
export interface Origin {
  /** Equal for everything that the edit changed, on any page and at any width. */
  key: string;
  note?: string;
}

/** `deleted` holds the keys of the golden's rules that no sheet has any more. */
export function originOf(change: Change, deleted: Set<string>): Origin {
  const { kind, node, property = '', before, after, edit, note } = change;
  if (edit) return originOfEdit(edit, deleted);
  const subject = kind === 'font' || kind === 'image' ? '' : shortSelectorOf(node);
  const what = kind === 'style' ? familyOf(property) : property;
  return {
    key: JSON.stringify([kind, kind === 'image' && !after ? shortSelectorOf(node) : subject, what, before, after]),
    note,
  };
}

function originOfEdit(edit: Edit, deleted: Set<string>): Origin {
  const { property, node, lost, gained } = edit;
  const rule = gained ?? lost;
  if (!rule) return { key: `order ${property} ${shortSelectorOf(node)}`, note: 'its rules are in another order' };
  const family = Object.entries(rule.declarations).filter(([name]) => familyOf(name) === familyOf(property));
  const key = JSON.stringify([keyOf(rule), gained ? 'now' : 'was', family]);
  if (rule.sheet === STYLE_ATTRIBUTE) return { key: key + shortSelectorOf(node), note: 'in its style attribute' };
  const matchesIn = (version: LayoutNode | undefined): boolean =>
    version?.look.rules.some((other) => keyOf(other) === keyOf(rule)) ?? false;
  if (matchesIn(node) && matchesIn(node.twin)) {
    return { key, note: gained ? undefined : `${property} was deleted from ${nameOf(rule)}` };
  }
  const classes = classEdit(edit);
  if (classes) return { key: classes, note: classes };
  if (lost && deleted.has(keyOf(lost)))
    return {
      key: `deleted ${keyOf(lost)}`,
      note: `the rule ${nameOf(lost)} was deleted${lost.context && ', or has another condition'}`,
    };
  const matching = `${keyOf(rule)} ${gained ? 'now applies' : 'no longer applies'}`;
  return { key: matching, note: gained ? undefined : `the rule ${nameOf(rule)} no longer applies` };
}

function nameOf({ context, selector, sheet }: Rule): string {
  return [context, shortened(selector, LONGEST_SELECTOR), sheet && `in ${sheet.replace(/^\//, '')}`]
    .filter(Boolean)
    .join(' ');
}

/** The classes that the node or an ancestor lost and gained, if that is why other rules reach it. */
function classEdit({ node, lost, gained }: Edit): string | undefined {
  const onlyIn = (these: string[], those: string[]): string[] =>
    these.filter((name) => !those.some((other) => (stemOf(other) || other) === (stemOf(name) || name)));
  const names = (rule: Rule | undefined, classes: string[]): boolean =>
    classes.some((name) => rule?.selector.includes(`.${escapeName(name)}`));
  for (const step of lineOf(node)) {
    const earlier = step.twin?.classes ?? step.classes;
    const [removed, added] = [onlyIn(earlier, step.classes), onlyIn(step.classes, earlier)];
    if (!names(lost, [...removed, ...added]) && !names(gained, [...removed, ...added])) continue;
    const what = [
      removed.length > 0 && `lost class ${removed.join(' ')}`,
      added.length > 0 && `gained class ${added.join(' ')}`,
    ];
    return `${step.tag.startsWith('::') ? '' : step.tag} ${what.filter(Boolean).join(' and ')}`;
  }
  return undefined;
}
