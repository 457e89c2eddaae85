import { describeRange } from '../../../support/audit/describe.js';
import {
  AUDITED_PAGES,
  FINDINGS,
  type KnownFault,
  MENDED,
  type SharedFinding,
} from '../../../support/audit/finding.js';
import { UPDATE_COMMAND } from '../../../support/audit/known.js';
import { readOutcome } from '../../../support/audit/outcome.js';
import type { Entry } from '../api.js';
import type { EntryKind } from './kind.js';

function titleOf({ rule, page, widths }: KnownFault): string {
  return `${rule} on ${page}, ${describeRange(widths)}`;
}

function notice(name: string, text: string): Entry<string> {
  return { name, summary: text, failed: true, images: [], data: text };
}

const findings: EntryKind<SharedFinding> = {
  kind: FINDINGS,
  title: 'Layout faults',
  async read(run) {
    const { fresh, known } = await readOutcome(run);
    const { command, exitStatus } = await run.read();
    // An audit passes with new faults only when it has written them to the baseline.
    const isAccepted = command === 'audit' && exitStatus === 0;
    return [...fresh.map((fault) => ({ ...fault, isKnown: isAccepted })), ...known].map((data) => ({
      name: titleOf(data),
      summary: data.isKnown ? `Known: ${data.message}` : data.message,
      failed: !data.isKnown,
      images: [data.picture],
      data,
    }));
  },
};

const mended: EntryKind<string> = {
  kind: MENDED,
  title: 'Mended, but still in the baseline',
  read: async (run) =>
    (await readOutcome(run)).mended.map((fault) =>
      notice(titleOf(fault), `The fault in \`${fault.where}\` has gone. Run \`${UPDATE_COMMAND}\`.`),
    ),
};

const unaudited: EntryKind<string> = {
  kind: AUDITED_PAGES,
  title: 'Pages not audited',
  read: async (run) => (await readOutcome(run)).errors.map(({ page, error = '' }) => notice(page, error)),
};

export const auditKinds: EntryKind[] = [findings, mended, unaudited];
