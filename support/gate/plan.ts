import type { LaneSettings } from '../config/gate.js';
import { Refusal } from '../host/errors.js';
import { addTo } from '../host/maps.js';

export interface Lane extends LaneSettings {
  name: string;
  /** Lists the Playwright tests that a narrowed `run` would take, which may be none. */
  listTests?: string;
}

export interface Selection {
  lane?: string[];
  group?: string[];
  fast?: boolean;
  slow?: boolean;
  write?: boolean;
}

export interface Job {
  name: string;
  lanes: string[];
  /** The options of `gate` that run it. */
  args: string;
}

/** The config's order, except that a lane comes after those it needs. */
export function orderLanes(settings: Record<string, LaneSettings>): Lane[] {
  const known = new Map(Object.entries(settings));
  const ordered = new Map<string, Lane>();
  const visit = (name: string, trail: string[]): void => {
    const lane = known.get(name);
    if (!lane) throw unknown(`Lane ${trail.at(-1)} needs "${name}", which is no lane.`, [...known.keys()]);
    if (trail.includes(name)) {
      const circle = [...trail.slice(trail.indexOf(name)), name].join(' needs ');
      throw new Refusal(`Lanes need each other: ${circle}.`, 'Remove one of those needs.');
    }
    if (ordered.has(name)) return;
    for (const needed of lane.needs) visit(needed, [...trail, name]);
    ordered.set(name, { ...lane, name });
  };
  for (const name of known.keys()) visit(name, []);
  return [...ordered.values()];
}

/** The lanes asked for, without those that they need. */
export function selectLanes(lanes: Lane[], selection: Selection): Lane[] {
  const { lane: names = [], group: groups = [], fast, slow, write } = selection;
  requireKnown('lane', names, [...new Set(lanes.map(({ name }) => name))]);
  requireKnown('group', groups, [...new Set(lanes.flatMap(({ group }) => group ?? []))]);
  const isAsked = ({ group }: Lane): boolean => names.length + groups.length === 0 || groups.includes(group ?? '');
  const isOfKind = (lane: Lane): boolean =>
    (slow || !lane.slow) && (!fast || lane.fast) && (!write || !!lane.regenerates);
  const selected = lanes.filter((lane) => names.includes(lane.name) || (isAsked(lane) && isOfKind(lane)));
  if (selected.length > 0) return selected;
  if (fast) throw new Refusal('There is no fast lane to run.', 'Give the quick lanes `fast: true`.');
  if (write && !lanes.some(({ regenerates }) => regenerates)) {
    throw new Refusal('There is nothing for --write to mend.', 'Give a lane `regenerates`.');
  }
  throw new Refusal('Only slow lanes are left to run.', 'Add --slow, or name one with --lane.');
}

/** `lanes` must be in order. */
export function withNeeds(lanes: Lane[], selected: Lane[]): Lane[] {
  const wanted = new Set(selected.map(({ name }) => name));
  for (const { name, needs } of lanes.toReversed()) if (wanted.has(name)) for (const need of needs) wanted.add(need);
  return lanes.filter(({ name }) => wanted.has(name));
}

/** Each lane is in exactly one job: its group's, or its own. */
export function jobsOf(lanes: Lane[]): Job[] {
  const members = new Map<string, string[]>();
  for (const { name, group = name } of lanes) addTo(members, group, name);
  return [...members].map(([name, lanes]) => ({ name, lanes, args: lanes.map((lane) => `--lane ${lane}`).join(' ') }));
}

function requireKnown(kind: string, names: string[], known: string[]): void {
  const stranger = names.find((name) => !known.includes(name));
  if (stranger !== undefined) throw unknown(`There is no ${kind} "${stranger}".`, known);
}

function unknown(cause: string, known: string[]): Refusal {
  return new Refusal(cause, known.length > 0 ? `The config has ${known.join(', ')}.` : 'The config has none.');
}
