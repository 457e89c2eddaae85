import { auditKinds } from './audit.js';
import type { EntryKind } from './kind.js';
import { rules } from './rules.js';
import { sightings } from './sightings.js';
import { walks } from './walks.js';

export const ENTRY_KINDS: EntryKind[] = [sightings, walks, ...auditKinds, rules];
