/** Marks the address of an image that paintproof, not the page, asked for. */
export const COPY_PARAMETER = 'paintproof-copy';

/** An outline that paintproof added, as it is computed. */
export const INVISIBLE_OUTLINE = 'rgba(0, 0, 0, 0) groove 1px';
