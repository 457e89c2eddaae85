export const auditMatchers = {};
