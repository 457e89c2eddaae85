export const sightMatchers = {};
