import { sha256 } from '../host/files.js';
import { groupBy } from '../host/maps.js';
import type { Cause } from '../runs/record.js';
import type { Change } from './changes.js';
import { rulesDeclaring } from './edits.js';
import { looksMeasured } from './measured.js';
import { originOf } from './origin.js';
import { SHORTHANDS, shorthandOf, shorthandValue } from './properties.js';
import { follows, isSuspect, type Outage, outagesOf } from './resources.js';
import type { Scene } from './scene.js';
import { elementOf, selectorOf } from './selector.js';
import { valueAt } from './style-changes.js';
import type { Tree } from './tree.js';

const MOST_CAUSES = 100;
const MOST_BOXES = 50;

export interface Findings {
  before: Tree;
  after: Tree;
  /** The changes that show, with the pixels that each accounts for. */
  pixels: Map<Change, number>;
  boxes: Scene['boxes'];
}

export interface RankedCause {
  cause: Cause;
  /** The change that stands for it. */
  lead?: Change;
}

function groupId(key: string): string {
  return sha256(Buffer.from(key)).slice(0, 8);
}

/** Joins the changes that are one edit to one property, most likely first. */
export function causesOf(findings: Findings, deletedRules: Set<string>): RankedCause[] {
  const { before, after, pixels } = findings;
  const changes = [...pixels.keys()].sort((a, b) => total([b], pixels) - total([a], pixels));
  const outages = outagesOf(before, after);
  const byOutage = groupBy(changes, (change) => outages.find((outage) => follows(change, outage)));
  const resources = outages
    .filter((outage) => byOutage.has(outage) || isSuspect(outage))
    .map((outage) => ({ cause: resourceCause(outage, total(byOutage.get(outage) ?? [], pixels)), outage }))
    .sort((a, b) => b.cause.pixels - a.cause.pixels);

  const own = (byOutage.get(undefined) ?? []).map((change) => ({ change, origin: originOf(change, deletedRules) }));
  const edits = [
    ...groupBy(own, ({ change, origin }) => `${origin.key} ${shorthandOf(change.property ?? '')}`).values(),
  ]
    .map((members) => ({
      members: members.map(({ change }) => change),
      origin: (members[0] as (typeof own)[0]).origin,
    }))
    .sort((a, b) => total(b.members, pixels) - total(a.members, pixels));
  const ranked: RankedCause[] = edits.slice(0, MOST_CAUSES).map(({ members, origin }) => ({
    cause: { ...causeOf(members, findings), note: origin.note, group: groupId(origin.key) },
    lead: members[0],
  }));
  const rest = edits.slice(MOST_CAUSES).flatMap(({ members }) => members);
  if (rest.length > 0) {
    const note = `${edits.length - MOST_CAUSES} smaller causes are not listed`;
    ranked.push({ cause: plainCause('unexplained', note, { note, pixels: total(rest, pixels) }) });
  }
  const first = resources.filter(({ outage }) => isSuspect(outage));
  const byPixels: RankedCause[] = [...ranked, ...resources.filter(({ outage }) => !isSuspect(outage))];
  return [...first, ...byPixels.sort((a, b) => isSecondary(a) - isSecondary(b) || b.cause.pixels - a.cause.pixels)];
}

/** These answer to the layout, so any other cause may be why they changed. */
function isSecondary({ lead }: RankedCause): number {
  if (!lead) return 0;
  const isQueried = rulesDeclaring(lead.node, lead.property ?? '').some(({ context }) =>
    context.includes('@container'),
  );
  return Number(looksMeasured(lead) || (isQueried && !lead.edit));
}

function total(changes: Change[], pixels: Findings['pixels']): number {
  return changes.reduce((sum, change) => sum + (pixels.get(change) ?? 0), 0);
}

/** A cause that belongs to no recorded element. */
export function plainCause(kind: Cause['kind'], key: string, fields: Partial<Cause>): Cause {
  return { kind, pixels: 0, boxes: { before: [], after: [] }, group: groupId(`${kind} ${key}`), ...fields };
}

function resourceCause({ type, url, reason, isOver }: Outage, pixels: number): Cause {
  const [before, after] = isOver ? [reason, 'loaded'] : ['loaded', reason];
  return plainCause('resource', `${url} ${after}`, { property: `${type} ${url}`, before, after, pixels });
}

function causeOf(members: Change[], { before, after, pixels, boxes }: Findings): Omit<Cause, 'group'> {
  const lead = members[0] as Change;
  const { kind, node, edit } = lead;
  const nodes = [...new Set(members.map((change) => change.node))];
  const tree = after.nodes[node.index] === node ? after : before;
  const rule = edit?.node === node ? (edit.gained ?? edit.lost) : undefined;
  const elements = new Set(nodes.map(elementOf)).size;
  const boxesIn = (side: Scene['boxes']['after']): Cause['boxes']['after'] =>
    nodes.flatMap((each) => side.get(each) ?? []).slice(0, MOST_BOXES);
  return {
    kind,
    selector: kind === 'font' ? undefined : selectorOf(node, nodes, tree, rule?.selector),
    ...valuesOf(lead, members),
    variable: edit?.property.startsWith('--') ? edit.property : undefined,
    elements: elements > 1 ? elements : undefined,
    pixels: total(members, pixels),
    boxes: { before: boxesIn(boxes.before), after: boxesIn(boxes.after) },
  };
}

/** Several sides of one shorthand read better as the shorthand. */
function valuesOf(
  { node, property, before, after }: Change,
  members: Change[],
): Pick<Cause, 'property' | 'before' | 'after'> {
  const shorthand = shorthandOf(property ?? '');
  const parts = SHORTHANDS[shorthand];
  if (!parts || members.filter((change) => change.node === node).length < 2) return { property, before, after };
  const [was, is] = [node.twin ?? node, node].map((version) =>
    shorthandValue(parts.map((part) => valueAt(version, part))),
  );
  return { property: shorthand, before: was, after: is };
}
