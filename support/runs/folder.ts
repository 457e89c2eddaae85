import { randomUUID } from 'node:crypto';
import { appendFileSync, existsSync, mkdirSync, statSync } from 'node:fs';
import { readdir, readFile } from 'node:fs/promises';
import path from 'node:path';
import type { z } from 'zod';
import { messageOf, Refusal } from '../host/errors.js';
import { ifPresent, sha256, writeAtomic, writeJson } from '../host/files.js';
import { imageIdSchema, RUN_FORMAT, type RunRecord, runSchema } from './record.js';

export const RECORD_FILE = 'run.json';
const ORIGIN_FILE = 'origin';

/** Differs whenever the file has been written or replaced. Nothing when there is no such file. */
export function fileVersion(file: string): string | undefined {
  const stats = statSync(file, { throwIfNoEntry: false, bigint: true });
  return stats && `${stats.ino}:${stats.size}:${stats.ctimeNs}`;
}

/** One run on disk: `run.json`, `images/`, `logs/` and `entries/`. Several processes may add to it at once. */
export class RunFolder {
  private lastRead?: { version: string; record: Promise<RunRecord> };

  constructor(readonly dir: string) {}

  /** Parses again only when the file has been replaced, so callers share the record and must not alter it. */
  async read(): Promise<RunRecord> {
    const version = fileVersion(path.join(this.dir, RECORD_FILE));
    if (!version) return this.parse();
    if (this.lastRead?.version !== version) this.lastRead = { version, record: this.parse() };
    return this.lastRead.record;
  }

  private async parse(): Promise<RunRecord> {
    const file = path.join(this.dir, RECORD_FILE);
    const fix = 'Run the check again to get a new one.';
    const json = await readFile(file, 'utf8')
      .then(JSON.parse)
      .catch((error: unknown) => {
        throw new Refusal(`${file} cannot be read: ${messageOf(error)}`, fix);
      });
    if (json?.version > RUN_FORMAT) throw new Refusal(`${file} is from a newer paintproof.`, 'Upgrade paintproof.');
    const { data, error } = runSchema.safeParse(json);
    if (data) return data;
    throw new Refusal(`${file} is not a run record: ${error.issues[0]?.path.join('.')} is wrong.`, fix);
  }

  write(record: RunRecord): Promise<void> {
    this.lastRead = undefined;
    return writeJson(path.join(this.dir, RECORD_FILE), record);
  }

  /** Only the process that started the run may call it. */
  async update(changes: Partial<RunRecord>): Promise<RunRecord> {
    const record = { ...(await this.read()), ...changes };
    await this.write(record);
    return record;
  }

  async finish(changes: Partial<RunRecord> & { exitStatus: number }): Promise<RunRecord> {
    const { startedAt } = await this.read();
    return this.update({ ...changes, durationMs: Date.now() - Date.parse(startedAt) });
  }

  /** The mark is the folder's inode number, which no copy or archive of the folder keeps. */
  markAsStartedHere(): Promise<void> {
    return writeAtomic(path.join(this.dir, ORIGIN_FILE), this.inode());
  }

  /** False for a run that was put into `.paintproof/runs/` from somewhere else. */
  async wasStartedHere(): Promise<boolean> {
    return (await ifPresent(readFile(path.join(this.dir, ORIGIN_FILE), 'utf8')))?.trim() === this.inode();
  }

  private inode(): string {
    return String(statSync(this.dir, { bigint: true }).ino);
  }

  imageFile(id: string): string {
    return path.join(this.dir, 'images', `${imageIdSchema.parse(id)}.png`);
  }

  /** The same roles, each with its image's path in place of its id. */
  imageFiles(images: Record<string, string>): Record<string, string> {
    return Object.fromEntries(Object.entries(images).map(([role, id]) => [role, this.imageFile(id)]));
  }

  async addImage(png: Buffer): Promise<string> {
    const id = sha256(png);
    if (!existsSync(this.imageFile(id))) await writeAtomic(this.imageFile(id), png);
    return id;
  }

  /** Exactly the bytes that the run stored. */
  async readImage(id: string): Promise<Buffer> {
    const png = await ifPresent(readFile(this.imageFile(id)));
    if (png && sha256(png) === id) return png;
    throw new Refusal(
      `${this.imageFile(id)} is ${png ? 'not as the run wrote it' : 'missing'}.`,
      'Run the check again.',
    );
  }

  log(name: string, text: string): void {
    mkdirSync(path.join(this.dir, 'logs'), { recursive: true });
    appendFileSync(path.join(this.dir, 'logs', `${name}.log`), text);
  }

  /** Keeps one result of some kind, such as a spec's shot. Each is a file of its own, so writers never meet. */
  addEntry(kind: string, entry: unknown): Promise<void> {
    const time = Math.round((performance.timeOrigin + performance.now()) * 1000);
    return writeJson(path.join(this.dir, 'entries', kind, `${time}-${randomUUID()}.json`), entry);
  }

  /** Oldest first. */
  async entries<Schema extends z.ZodType>(kind: string, schema: Schema): Promise<z.output<Schema>[]> {
    const dir = path.join(this.dir, 'entries', kind);
    const files = ((await ifPresent(readdir(dir))) ?? []).filter((file) => file.endsWith('.json')).sort();
    const entries: z.output<Schema>[] = [];
    for (const file of files) entries.push(schema.parse(JSON.parse(await readFile(path.join(dir, file), 'utf8'))));
    return entries;
  }
}
