import { readWalks, WALKS, type WalkRecord } from '../../../support/walk/record.js';
import { tally, walkTitle } from '../../../support/walk/table.js';
import type { EntryKind } from './kind.js';

export const walks: EntryKind<WalkRecord> = {
  kind: WALKS,
  title: 'Walks',
  read: async (run) =>
    (await readWalks(run)).map((data) => {
      const failure = data.steps.find(({ status }) => status === 'failed');
      return {
        name: walkTitle(data),
        summary: failure ? `Failed at "${failure.step}": ${tally(data)}` : tally(data),
        failed: !data.ok,
        images: data.steps.flatMap(({ picture, screenshot }) => [picture ?? [], screenshot ?? []].flat()),
        data,
      };
    }),
};
