/** Marks the address of an image that paintproof, not the page, asked for. */
export const COPY_PARAMETER = 'paintproof-copy';

/** The colour of an outline that paintproof added. */
export const INVISIBLE_OUTLINE = 'rgba(1, 2, 3, 0)';
