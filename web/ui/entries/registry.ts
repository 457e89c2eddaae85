import type { ComponentType } from 'preact';
import { SightingView } from './sighting.js';

/** The view for each kind in web/server/entries/registry.ts. It gets the entry's `data`. */
export const ENTRY_VIEWS: Record<string, ComponentType<{ data: never }>> = {
  sightings: SightingView,
};
