import { expect as baseExpect } from '@playwright/test';
import { auditMatchers } from './audit-matcher.js';
import { toMatchGolden } from './golden-matcher.js';
import { sightMatchers } from './sight-matchers.js';

export type { App, CommandOptions, CommandResult } from './app-fixture.js';
export { test } from './fixtures.js';
export type { GoldenOptions } from './golden-comparison.js';
export * from './require-component.js';
export * from './walk.js';

export const expect = baseExpect.extend({ toMatchGolden, ...sightMatchers, ...auditMatchers });
export type { ReadableOptions, SeenOptions } from './sight-matchers.js';
