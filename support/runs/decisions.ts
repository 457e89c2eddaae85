import path from 'node:path';
import * as z from 'zod';
import { messageOf, Refusal } from '../host/errors.js';
import { readIfPresent, writeAtomic } from '../host/files.js';
import { STATE_FOLDER } from '../host/state.js';
import { imageIdSchema, type ShotResult } from './record.js';

const KEPT_DECISIONS = 50_000;

const decisionSchema = z.object({
  name: z.string(),
  /** The candidate, or the golden that an orphan's decision is about. */
  image: imageIdSchema,
  isOrphan: z.boolean(),
  verdict: z.enum(['approved', 'rejected']),
  reason: z.string().optional(),
});
export type Decision = z.infer<typeof decisionSchema>;
export type Decided = Pick<Decision, 'name' | 'image' | 'isOrphan'>;

const fileSchema = z.object({ version: z.literal(1), decisions: z.array(decisionSchema) });

function keyOf({ name, image, isOrphan }: Decided): string {
  return `${isOrphan ? 'orphan' : image}/${name}`;
}

/**
 * What reviewers said, by name and image, so a rejection also holds for a rerun that draws the same bytes.
 * It is never the proof of an approval: only the golden's own bytes are.
 */
export class Decisions {
  private constructor(
    private readonly file: string,
    private readonly byKey: Map<string, Decision>,
  ) {}

  static async read(root: string): Promise<Decisions> {
    const file = path.join(root, STATE_FOLDER, 'decisions.json');
    const bytes = await readIfPresent(file);
    try {
      const decisions = bytes ? fileSchema.parse(JSON.parse(bytes.toString())).decisions : [];
      return new Decisions(file, new Map(decisions.map((decision) => [keyOf(decision), decision])));
    } catch (error) {
      const why = error instanceof z.ZodError ? 'it is not in a format that this release knows' : messageOf(error);
      throw new Refusal(`${file} cannot be read: ${why}.`, 'Delete it to forget all rejections and reasons.');
    }
  }

  onShot({ name, images }: ShotResult): Decision | undefined {
    return this.byKey.get(keyOf({ name, image: images.actual ?? '', isOrphan: false }));
  }

  onOrphan(name: string): Decision | undefined {
    return this.byKey.get(keyOf({ name, image: '', isOrphan: true }));
  }

  /** No verdict forgets them. Read and record inside one hold of the goldens' lock. */
  async record(subjects: Decided[], verdict?: Decision['verdict'], reason?: string): Promise<void> {
    if (subjects.length === 0) return;
    for (const subject of subjects) {
      const earlier = this.byKey.get(keyOf(subject));
      const keptReason = earlier?.verdict === verdict ? earlier?.reason : undefined;
      this.byKey.delete(keyOf(subject));
      if (verdict) this.byKey.set(keyOf(subject), { ...subject, verdict, reason: reason || keptReason });
    }
    const decisions = [...this.byKey.values()].slice(-KEPT_DECISIONS);
    await writeAtomic(this.file, JSON.stringify({ version: 1, decisions }), { durable: true });
  }
}
