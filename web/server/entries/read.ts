import { messageOf } from '../../../support/host/errors.js';
import type { RunFolder } from '../../../support/runs/folder.js';
import type { EntryList } from '../api.js';
import { ENTRY_KINDS } from './registry.js';

/** A damaged kind is named in `unreadable`, and does not keep the rest of the run from being reviewed. */
export async function readEntries(run: RunFolder): Promise<{ entryLists: EntryList[]; unreadable: string[] }> {
  const entryLists: EntryList[] = [];
  const unreadable: string[] = [];
  for (const { kind, title, read } of ENTRY_KINDS) {
    try {
      const entries = await read(run);
      if (entries.length > 0) entryLists.push({ kind, title, entries });
    } catch (error) {
      unreadable.push(`${title} cannot be read: ${messageOf(error).replace(/\s+/g, ' ').slice(0, 300)}`);
    }
  }
  return { entryLists, unreadable };
}
