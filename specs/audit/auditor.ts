import { findFaults } from '../../support/audit/faults.js';
import { fold } from '../../support/audit/fold.js';
import { inPage } from '../../support/audit/in-page.js';
import { viewerOf } from '../../support/audit/inspect.js';
import { resume } from '../../support/capture/settle.js';
import { test as base } from '../helpers/test.js';
import { page as pageOf } from './cases.js';

export { expect } from '../helpers/test.js';

/** `await audit(body, [from, to])` gives the faults of a page, found in this process. */
export const test = base.extend({
  audit: async ({ page }, use) => {
    await use(async (body, range = [400, 400], ignore = []) => {
      await page.setViewportSize({ width: range[0], height: 500 });
      await page.setContent(pageOf(body));
      const limits = { timeout: 60_000, ignoreRequests: [], patience: 1500 };
      const viewer = await viewerOf(page, { ...limits, path: '/', ignore, wholePage: false });
      const { faults, drawn } = await findFaults(viewer, range);
      await inPage.call(page, 'end');
      await resume(page);
      const found = fold(faults).map((fault) => ({ ...fault, ...fault.exhibit }));
      return Object.assign(found, { drawn, brief: found.map(({ rule, widths }) => `${rule} ${widths.join('-')}`) });
    });
  },
});
