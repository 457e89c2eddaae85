// Chromium shrinks an image from whichever larger copy of it happens to be in its cache. Where one image
// is shown at two sizes, the pixels so depend on which was drawn first, and that varies from load to load.
// Each size therefore gets a copy of its own, under an address that differs by a query parameter.

import { groupBy } from '../../host/maps.js';
import { overrideStyle, type Undo } from '../dom/override.js';
import { loadImage } from './loading.js';
import { COPY_PARAMETER } from './marks.js';
import { nextEvent } from './native.js';

interface Use {
  element: Element;
  url: string;
  /** Equal for uses that are drawn at one size. */
  size: string;
  property: 'content' | 'background-image';
}

let copies = 0;

function imageUse(element: Element): Use | undefined {
  const style = getComputedStyle(element);
  const boxSize = (): string => {
    const { width, height } = element.getBoundingClientRect();
    return `${Math.round(width)}x${Math.round(height)}`;
  };
  if (element instanceof HTMLImageElement) {
    const isDrawn = element.naturalWidth > 0 && style.content === 'normal';
    return isDrawn ? { element, url: element.currentSrc, size: boxSize(), property: 'content' } : undefined;
  }
  const url = /^url\("([^"]*)"\)$/.exec(style.backgroundImage)?.[1];
  if (!url) return undefined;
  const size = /cover|contain|%/.test(style.backgroundSize) ? boxSize() : style.backgroundSize;
  return { element, url, size, property: 'background-image' };
}

export async function separateSizes(boxes: Element[]): Promise<Undo[]> {
  const uses = boxes.flatMap((element) => imageUse(element) ?? []);
  const rasters = uses.filter(({ url }) => /^(?:http|data:image)/.test(url) && !/[./]svg\b/.test(url.slice(0, 300)));
  const shared = [...groupBy(rasters, ({ url }) => url).values()]
    .map((sameImage) => [...groupBy(sameImage, ({ size }) => size).values()])
    .filter((sizes) => sizes.length > 1);
  return (await Promise.all(shared.flat().map(drawFromCopy))).flat();
}

/** Leaves the image alone when the server refuses the parameter, as it does for a signed address. */
async function drawFromCopy(uses: Use[]): Promise<Undo[]> {
  const copy = await loadImage(addressOfCopy(uses[0]?.url ?? ''));
  if (!copy) return [];
  return uses.map(({ element, property }) => {
    const { width, height } = getComputedStyle(element);
    // An image from `srcset` has a density, which the copy lacks.
    const hasDensity = element instanceof HTMLImageElement && element.naturalWidth !== copy.naturalWidth;
    return overrideStyle(element, {
      [property]: `url(${JSON.stringify(copy.src)})`,
      ...(hasDensity && { width, height }),
    });
  });
}

function addressOfCopy(url: string): string {
  const parameter = `${COPY_PARAMETER}=${++copies}`;
  if (url.startsWith('data:')) return url.replace(/(?=[;,])/, `;${parameter}`);
  return url.replace(/(?=#|$)/, (url.includes('?') ? '&' : '?') + parameter);
}

/** `decode()` puts the full-size image in that cache, racing the first draw. This one only waits for the load. */
export function installDecodeWithoutCaching(): void {
  const { decode } = HTMLImageElement.prototype;
  HTMLImageElement.prototype.decode = async function () {
    // The browser starts loading a new `src` in a microtask.
    await Promise.resolve();
    if (!this.complete) await nextEvent(this, ['load', 'error']);
    return this.naturalWidth > 0 ? undefined : decode.call(this);
  };
}
