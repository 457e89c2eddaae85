export const baselineSettings = {};
