import { SIGHTINGS, type Sighting, sightingSchema } from '../../../support/runs/sightings.js';
import type { EntryKind } from './kind.js';

export const sightings: EntryKind<Sighting> = {
  kind: SIGHTINGS,
  title: 'Failed visibility checks',
  read: async (run) =>
    (await run.entries(SIGHTINGS, sightingSchema)).map((data) => ({
      name: data.locator,
      summary: data.message,
      failed: true,
      images: data.picture ? [data.picture] : [],
      data,
    })),
};
