export const skipsSettings = {};
