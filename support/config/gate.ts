export const gateSettings = {};
