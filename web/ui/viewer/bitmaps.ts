import { areaOf } from '../../../support/image/geometry.js';
import { useLoaded } from '../hooks.js';

/** About 400 MB. A few tall pages exceed it, and the newest of those are kept all the same. */
const KEPT_PIXELS = 100_000_000;
const ALWAYS_KEPT = 6;

const cache = new Map<string, { loading: Promise<ImageBitmap>; bitmap?: ImageBitmap }>();

/** Decoded once and held, since a browser decodes a very tall `<img>` again and again as it moves. */
export function loadBitmap(url: string): Promise<ImageBitmap> {
  const entry = cache.get(url) ?? { loading: decode(url) };
  cache.delete(url);
  cache.set(url, entry);
  entry.loading.then(
    (bitmap) => {
      entry.bitmap = bitmap;
      evictOldest();
    },
    () => cache.delete(url),
  );
  return entry.loading;
}

async function decode(url: string): Promise<ImageBitmap> {
  const response = await fetch(url);
  if (!response.ok) throw new Error((await response.json()).error);
  return createImageBitmap(await response.blob(), { colorSpaceConversion: 'none' }).catch(() => {
    throw new Error('The image is missing or damaged.');
  });
}

function evictOldest(): void {
  let pixels = 0;
  for (const [age, [url, { bitmap }]] of [...cache].reverse().entries()) {
    pixels += bitmap ? areaOf(bitmap) : 0;
    if (age >= ALWAYS_KEPT && pixels > KEPT_PIXELS) cache.delete(url);
  }
}

/** All of them or none, so that two sides never show different shots. */
export function useBitmaps(urls: string[]): { bitmaps?: ImageBitmap[]; error?: Error } {
  const key = urls.join(' ');
  const { value, error } = useLoaded(key, () => Promise.all(urls.map(loadBitmap)));
  const held = urls.flatMap((url) => cache.get(url)?.bitmap ?? []);
  return { bitmaps: held.length === urls.length ? held : value, error };
}
