import path from 'node:path';
import { type Goldens, goldensOf } from '../../support/goldens/store.js';
import { messageOf, Refusal } from '../../support/host/errors.js';
import type { RunFolder } from '../../support/runs/folder.js';
import { listRuns } from '../../support/runs/history.js';
import type { RunRecord } from '../../support/runs/record.js';

export class NotFound extends Refusal {}

export interface OpenRun {
  /** Its name in URLs. */
  id: string;
  root: string;
  goldens: Goldens;
  folder: RunFolder;
  record: RunRecord;
  isImported: boolean;
}

/** The runs that a service shows: the project's kept runs, and those imported when it started. */
export class Library {
  /** A folder remembers its parsed record, so the same ones are used from request to request. */
  private kept = new Map<string, RunFolder>();
  private readonly imported = new Map<string, RunFolder>();

  constructor(readonly root: string) {}

  get project(): string {
    return path.basename(this.root);
  }

  /** Returns the newest one's id. The prefix keeps an imported run from standing in for a kept one. */
  async add(folders: RunFolder[]): Promise<string | undefined> {
    for (const folder of folders) this.imported.set(`imported-${(await folder.read()).id}`, folder);
    return [...this.imported.keys()].sort().at(-1);
  }

  async open(id: string): Promise<OpenRun> {
    const folder = (await this.folders()).get(id);
    if (!folder) throw new NotFound(`There is no run "${id}".`, 'Only the latest runs are kept.');
    return this.opened(id, folder);
  }

  /** Newest first. */
  async all(): Promise<{ runs: OpenRun[]; unreadable: { id: string; error: string }[] }> {
    const runs: OpenRun[] = [];
    const unreadable: { id: string; error: string }[] = [];
    for (const [id, folder] of await this.folders()) {
      await this.opened(id, folder).then(
        (run) => runs.push(run),
        (error: unknown) => unreadable.push({ id, error: messageOf(error) }),
      );
    }
    return { runs: runs.sort((a, b) => b.record.startedAt.localeCompare(a.record.startedAt)), unreadable };
  }

  private async opened(id: string, folder: RunFolder): Promise<OpenRun> {
    const { root } = this;
    const record = await folder.read();
    return { id, root, goldens: goldensOf(root, record), folder, record, isImported: !(await folder.wasStartedHere()) };
  }

  private async folders(): Promise<Map<string, RunFolder>> {
    const listed = (await listRuns(this.root)).map((folder) => [path.basename(folder.dir), folder] as const);
    this.kept = new Map(listed.map(([id, folder]) => [id, this.kept.get(id) ?? folder]));
    return new Map([...this.kept, ...this.imported]);
  }
}
