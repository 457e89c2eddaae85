/** Marks the address of an image that paintproof, not the page, asked for. */
export const COPY_PARAMETER = 'paintproof-copy';

/** An outline that paintproof added, as it is computed. */
export const INVISIBLE_OUTLINE = 'rgba(0, 0, 0, 0) groove 1px';

/** The `object-position` of a video whose frame paintproof has drawn as its background. */
export const OUT_OF_SIGHT = '-100000px 0px';

export function isPicturedVideo(element: Element): boolean {
  return element.localName === 'video' && (element as HTMLElement).style.objectPosition === OUT_OF_SIGHT;
}
