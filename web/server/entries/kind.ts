import type { RunFolder } from '../../../support/runs/folder.js';
import type { Entry } from '../api.js';

/** One kind of run entry. Its view is the component of the same `kind` in web/ui/entries/registry.ts. */
export interface EntryKind<Data = unknown> {
  kind: string;
  /** The heading of its list. */
  title: string;
  /** A run may be a stranger's, so parse with a schema, and type its images with `imageIdSchema`. */
  read(run: RunFolder): Promise<Entry<Data>[]>;
}
