import { cached } from '../../host/maps.js';
import { digestOf, scrubCss, scrubText, stableUrl } from './scrub.js';

export interface Content {
  content: string;
  isBlind?: boolean;
}

const SHAPE_ATTRIBUTES = 'd points viewBox x y x1 y1 x2 y2 cx cy r rx ry width height offset stop-color transform';
const LONGEST_SIDE = { img: 256, canvas: 1024 };
const pictureDigests = new Map<string, string | undefined>();

export function forgetPictures(): void {
  pictureDigests.clear();
}

/** What an element shows that is neither its style nor its children. */
export function contentOf(element: Element): Content {
  if (element.namespaceURI?.endsWith('svg'))
    return { content: shapeOf(element), isBlind: element.localName === 'image' };
  switch (element.localName) {
    case 'img':
      return imageContent(element as HTMLImageElement);
    case 'canvas': {
      const canvas = element as HTMLCanvasElement;
      const content = pictureDigest(canvas, canvas.width, canvas.height, LONGEST_SIDE.canvas);
      return { content: content ?? '', isBlind: content === undefined };
    }
    case 'input':
    case 'textarea':
      return { content: scrubText(fieldText(element as HTMLInputElement)) };
    case 'select':
      return {
        content: scrubText([...(element as HTMLSelectElement).selectedOptions].map(({ label }) => label).join()),
      };
    case 'progress':
    case 'meter':
      return { content: `${(element as HTMLMeterElement).value} of ${(element as HTMLMeterElement).max}` };
    case 'iframe':
      return { content: '', isBlind: !(element as HTMLIFrameElement).contentDocument };
    default: {
      const mayBeClosed = element.localName.includes('-') && !element.shadowRoot && element.childNodes.length === 0;
      return { content: '', isBlind: mayBeClosed || /^(video|audio|embed|object)$/.test(element.localName) };
    }
  }
}

export function hidesItsText(element: Element): boolean {
  return getComputedStyle(element).getPropertyValue('-webkit-text-security') !== 'none';
}

function fieldText(field: HTMLInputElement): string {
  if (field.type === 'checkbox' || field.type === 'radio') {
    return field.indeterminate ? 'mixed' : field.checked ? 'checked' : 'not checked';
  }
  if (!field.value) return field.placeholder;
  const isSecret = field.type === 'password' || /password/.test(field.autocomplete) || hidesItsText(field);
  return isSecret ? '•'.repeat(field.value.length) : field.value;
}

function shapeOf(element: Element): string {
  const href = element.getAttribute('href') ?? element.getAttribute('xlink:href');
  const fragment = /#[\w-]+$/.exec(href ?? '')?.[0] ?? '';
  const symbol = href && href === fragment ? element.ownerDocument.getElementById(href.slice(1)) : null;
  const parts = SHAPE_ATTRIBUTES.split(' ').flatMap((name) => {
    const value = element.getAttribute(name);
    return value === null ? [] : `${name}=${value.length > 40 ? digestOf(value) : value}`;
  });
  if (href && element.localName !== 'a') parts.push(stableUrl(href, location.origin) + fragment);
  if (symbol) parts.push(digestOf(symbol.innerHTML));
  return scrubCss(parts.join(' '));
}

function imageContent(image: HTMLImageElement): Content {
  const { currentSrc, naturalWidth, naturalHeight } = image;
  const address = stableUrl(currentSrc || image.src, location.origin);
  if (naturalWidth === 0) return { content: `${address} (not loaded) ${scrubText(image.alt)}`.trim() };
  const digest = cached(pictureDigests, currentSrc, () =>
    pictureDigest(image, naturalWidth, naturalHeight, LONGEST_SIDE.img),
  );
  return { content: `${address} (${naturalWidth}x${naturalHeight}${digest ? `, ${digest}` : ''})`, isBlind: !digest };
}

/** The document already holds these images, so each is complete at once. */
export function backgroundDigests(backgrounds: string[]): Record<string, string> {
  const urls = backgrounds.flatMap((value) => [...value.matchAll(/url\("([^"]*)"\)/g)].map(([, url = '']) => url));
  const digests = new Map<string, Set<string>>();
  for (const src of new Set(urls.filter((url) => url.startsWith(`${location.origin}/`)))) {
    const image = Object.assign(new Image(), { src });
    const digest =
      image.naturalWidth && pictureDigest(image, image.naturalWidth, image.naturalHeight, LONGEST_SIDE.img);
    if (digest) cached(digests, stableUrl(src, location.origin), () => new Set()).add(digest);
  }
  // Addresses that differ only in their queries are recorded as one.
  return Object.fromEntries([...digests].map(([address, all]) => [address, [...all].sort().join()]));
}

/** Nothing for a picture from another origin, or one that reads back empty, as WebGL does. */
function pictureDigest(source: CanvasImageSource, width: number, height: number, most: number): string | undefined {
  try {
    const canvas = new OffscreenCanvas(Math.min(width, most), Math.min(height, most));
    const context = canvas.getContext('2d', { willReadFrequently: true }) as OffscreenCanvasRenderingContext2D;
    context.imageSmoothingQuality = 'medium';
    context.drawImage(source, 0, 0, canvas.width, canvas.height);
    const pixels = new Uint32Array(context.getImageData(0, 0, canvas.width, canvas.height).data.buffer);
    return pixels.some(Boolean) ? digestOf(pixels) : undefined;
  } catch {
    return undefined;
  }
}

const FONT_SAMPLE = 'Hamburgefonstiv 0123456789';

/** A font file that is replaced under the same name shows in its measures. */
export function loadedFonts(): Record<string, string> {
  const context = new OffscreenCanvas(1, 1).getContext('2d') as OffscreenCanvasRenderingContext2D;
  const faces = [...document.fonts].filter(({ status }) => status === 'loaded');
  const entries = faces.map(({ family, weight, style, unicodeRange }): [string, string] => {
    const name = family.replaceAll('"', '');
    context.font = `${style.split(' ')[0]} ${weight.split(' ')[0]} 100px "${name}"`;
    // Measuring a letter that this face lacks would start the download of another.
    const isWhole = unicodeRange === 'U+0-10FFFF' && document.fonts.check(context.font, FONT_SAMPLE);
    const measures = isWhole ? context.measureText(FONT_SAMPLE) : undefined;
    const digest = measures && digestOf(`${measures.width} ${measures.actualBoundingBoxAscent}`);
    return [`${name}/${weight} ${style}`, digest ?? 'loaded'];
  });
  return Object.fromEntries(entries.sort());
}
