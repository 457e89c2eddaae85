import type { EntryKind } from './kind.js';
import { sightings } from './sightings.js';

export const ENTRY_KINDS: EntryKind[] = [sightings];
