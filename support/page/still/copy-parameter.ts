/** Marks the address of an image that paintproof, not the page, asked for. */
export const COPY_PARAMETER = 'paintproof-copy';
