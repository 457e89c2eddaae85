import { crc32 } from 'node:zlib';

const SIGNATURE = Buffer.from([0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a]);
const IMAGE_CHUNKS = new Set(['IHDR', 'PLTE', 'tRNS', 'IDAT']);

export interface Chunk {
  type: string;
  data: Buffer;
}

function hasPngSignature(bytes: Buffer): boolean {
  return bytes.subarray(0, SIGNATURE.length).equals(SIGNATURE);
}

/** Throws unless the bytes are a PNG from its header to its end marker. Chunks share the input's memory. */
export function readChunks(png: Buffer): Chunk[] {
  if (!hasPngSignature(png)) throw new Error('it is not a PNG');
  const chunks: Chunk[] = [];
  for (let at = SIGNATURE.length; chunks.at(-1)?.type !== 'IEND'; ) {
    const end = at + 12 > png.length ? Number.POSITIVE_INFINITY : at + 12 + png.readUInt32BE(at);
    if (end > png.length) throw new Error('it is cut short');
    if (crc32(png.subarray(at + 4, end - 4)) !== png.readUInt32BE(end - 4)) throw new Error('it fails its checksum');
    chunks.push({ type: png.toString('latin1', at + 4, at + 8), data: png.subarray(at + 8, end - 4) });
    at = end;
  }
  if (chunks[0]?.type !== 'IHDR' || chunks[0].data.length !== 13) throw new Error('it has no header');
  return chunks;
}

export function writeChunks(chunks: Chunk[]): Buffer {
  const parts = chunks.flatMap(({ type, data }) => {
    const head = Buffer.alloc(8);
    head.writeUInt32BE(data.length);
    head.write(type, 4, 'latin1');
    const checksum = Buffer.alloc(4);
    checksum.writeUInt32BE(crc32(data, crc32(head.subarray(4))));
    return [head, data, checksum];
  });
  return Buffer.concat([SIGNATURE, ...parts]);
}

/** Adds chunks just before the end marker. */
export function withChunks(png: Buffer, extra: Chunk[]): Buffer {
  return writeChunks(readChunks(png).toSpliced(-1, 0, ...extra));
}

/** True when the encoded images are equal, whatever metadata each file holds. Decodes nothing. */
export function sameImageBytes(a: Buffer, b: Buffer): boolean {
  const imageChunks = (png: Buffer): Chunk[] => readChunks(png).filter(({ type }) => IMAGE_CHUNKS.has(type));
  const [first, second] = [imageChunks(a), imageChunks(b)];
  const isEqual = ({ type, data }: Chunk, index: number): boolean =>
    type === second[index]?.type && data.equals(second[index].data);
  return first.length === second.length && first.every(isEqual);
}

/** The compressed rows, which a PNG may split over many chunks. */
export function imageDataOf(chunks: Chunk[]): Buffer {
  return Buffer.concat(chunks.flatMap(({ type, data }) => (type === 'IDAT' ? [data] : [])));
}
