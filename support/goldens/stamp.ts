import * as z from 'zod';
import { type Renderer, rendererId, rendererSchema } from '../browser/renderer.js';
import { type Chunk, readChunks } from '../image/chunks.js';

/** What a golden says of itself. It never stands in for comparing images. */
const stampSchema = z.object({
  version: z.literal(1),
  renderer: rendererSchema,
  /** Which kind of run draws it, and so which kind may call it an orphan. */
  owner: z.enum(['check', 'test']),
});
export type Stamp = z.infer<typeof stampSchema>;

const KEYWORD = 'paintproof\0';

export function stampChunk(stamp: Omit<Stamp, 'version'>): Chunk {
  return { type: 'tEXt', data: Buffer.from(KEYWORD + JSON.stringify({ version: 1, ...stamp }), 'latin1') };
}

/** Nothing for an image that an optimiser has stripped, or whose stamp this release cannot read. */
export function readStamp(png: Buffer): Stamp | undefined {
  try {
    const texts = readChunks(png).flatMap(({ type, data }) => (type === 'tEXt' ? [data.toString('latin1')] : []));
    return stampSchema.parse(JSON.parse(texts.find((text) => text.startsWith(KEYWORD))?.slice(KEYWORD.length) ?? ''));
  } catch {
    return undefined;
  }
}

/** The renderer that drew the golden, when its stamp names one other than `renderer`. */
export function otherRenderer(golden: Buffer, renderer: Renderer): Renderer | undefined {
  const drawnBy = readStamp(golden)?.renderer;
  return drawnBy && rendererId(drawnBy) !== rendererId(renderer) ? drawnBy : undefined;
}
