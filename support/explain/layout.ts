import { brotliCompressSync, brotliDecompressSync, constants, crc32 } from 'node:zlib';
import type { Page } from 'playwright-core';
import { pageModule } from '../browser/inject.js';
import { Deadline } from '../capture/deadline.js';
import type { FailedResource } from '../capture/requests.js';
import type { Shot } from '../capture/shot.js';
import { type Chunk, readChunks } from '../image/chunks.js';
import type { PageLayout } from '../page/layout/format.js';
import { stableUrl } from '../page/layout/scrub.js';

export const layoutModule = pageModule<typeof import('../page/layout/index.js')>('layout');

/** What drew an image. It words explanations, and never decides pass or fail. */
export interface Layout extends PageLayout {
  /** Image pixels per CSS pixel. */
  scale: number;
  failed: FailedResource[];
}

/** By PNG's naming rules: optional, private, and to be dropped by an editor that changes the image. */
export const LAYOUT_CHUNK = 'ppLY';
const LAYOUT_FORMAT = 1;
const HEADER_BYTES = 5;
const TIME_LIMIT_MS = 60_000;
const MOST_BYTES = 200_000_000;
const AFFECTS_PAINT = new Set(['stylesheet', 'script', 'font', 'image', 'fetch', 'xhr', 'document']);

/** A page that has stopped answering costs the explanation, and not the run. */
export function inTime<T>(page: Page, step: Promise<T>): Promise<T> {
  return new Deadline(page, { timeout: TIME_LIMIT_MS, ignoreRequests: [] }).race(step);
}

export async function readLayout({ page, area, panes, scale, failedResources }: Shot): Promise<Layout> {
  const failed = failedResources
    .filter(({ type }) => AFFECTS_PAINT.has(type))
    .map((resource) => ({ ...resource, url: stableUrl(resource.url, new URL(page.url()).origin) }));
  return { ...JSON.parse(await inTime(page, layoutModule.ask(page.mainFrame(), 'read', area, panes))), scale, failed };
}

/** The format's version, a checksum of the image that it belongs to, then Brotli-compressed JSON. */
export function layoutChunk(layout: Layout, png: Buffer): Chunk {
  const body = brotliCompressSync(JSON.stringify(layout), { params: { [constants.BROTLI_PARAM_QUALITY]: 5 } });
  return { type: LAYOUT_CHUNK, data: Buffer.concat([headerFor(readChunks(png)), body]) };
}

/** Nothing if the image has no record, one of another format, or one made for other pixels. */
export function storedLayout(png: Buffer): Layout | undefined {
  const chunks = readChunks(png);
  const data = chunks.find(({ type }) => type === LAYOUT_CHUNK)?.data;
  if (!data?.subarray(0, HEADER_BYTES).equals(headerFor(chunks))) return undefined;
  return JSON.parse(brotliDecompressSync(data.subarray(HEADER_BYTES), { maxOutputLength: MOST_BYTES }).toString());
}

function headerFor(chunks: Chunk[]): Buffer {
  const header = Buffer.alloc(HEADER_BYTES, LAYOUT_FORMAT);
  header.writeUInt32BE(
    chunks.reduce((sum, { type, data }) => (type === 'IDAT' ? crc32(data, sum) : sum), 0),
    1,
  );
  return header;
}
