import { appendFileSync } from 'node:fs';
import { Refusal } from '../host/errors.js';
import { readIfPresent } from '../host/files.js';
import type { Plan } from './plan.js';

export const REQUEST_VARIABLE = 'PAINTPROOF_WALK';
export const WALK_TAG = '@paintproof-walk';

/** What `paintproof walk` asks of the spec files that Playwright loads. */
export interface WalkRequest {
  name?: string;
  subjects?: string[];
  /** A file to which each walk adds its lines. */
  catalogue?: string;
}

export type Listed = Pick<Plan, 'name' | 'subject' | 'isOnRequest'>;

export function currentRequest(): WalkRequest {
  return JSON.parse(process.env[REQUEST_VARIABLE] ?? '{}');
}

export function isRequested(plan: Listed, { name, subjects }: WalkRequest): boolean {
  if (name !== undefined && name !== plan.name) return false;
  return subjects ? subjects.some((subject) => subject === plan.subject) : !plan.isOnRequest;
}

export function addToCatalogue({ name, subject, isOnRequest }: Listed): void {
  const { catalogue } = currentRequest();
  if (catalogue) appendFileSync(catalogue, `${JSON.stringify({ name, subject, isOnRequest })}\n`);
}

export async function readCatalogue(file: string): Promise<Listed[]> {
  const lines = String((await readIfPresent(file)) ?? '').split('\n');
  return [...new Set(lines)].filter(Boolean).map((line) => JSON.parse(line));
}

export function describeCatalogue(listed: Listed[]): string {
  const describe = (name: string): string => {
    const subjects = listed
      .filter((one) => one.name === name && one.subject)
      .map(({ subject, isOnRequest }) => `${subject}${isOnRequest ? ' (on request)' : ''}`);
    return `  ${name}${subjects.length > 0 ? `: ${subjects.join(', ')}` : ''}`;
  };
  return [...new Set(listed.map(({ name }) => name))].map(describe).join('\n');
}

/** A name that selects nothing is refused, with the valid ones. */
export function refuseUnknown(listed: Listed[], request: WalkRequest): void {
  const named = listed.filter(({ name }) => name === (request.name ?? name));
  if (named.length === 0) {
    throw new Refusal(`There is no walk "${request.name}".`, `The walks are:\n${describeCatalogue(listed)}`);
  }
  const choices = named.some(({ subject }) => subject) ? `The subjects are:\n${describeCatalogue(named)}` : undefined;
  const unknown = request.subjects?.find((wanted) => named.every(({ subject }) => subject !== wanted));
  if (unknown !== undefined) {
    throw new Refusal(`There is no subject "${unknown}".`, choices ?? 'Leave out --subject: there are none.');
  }
  if (named.some((one) => isRequested(one, request))) return;
  throw new Refusal('Every subject runs on request only. Name one with --subject.', choices);
}
