import { measureSight } from '../../support/sight/index.js';
import { corpus } from './corpus.js';
import type { Figure } from './measure.js';
import { plainlyOnShow, withCorpus } from './sight-pages.js';

const LEAST_SAMPLED = 300;
const EACH_PAGE = 12;

export default (): Promise<Figure[]> =>
  withCorpus(async (page) => {
    const alarms: Figure[] = [];
    let [sampled, missedCovers] = [0, 0];
    for (const [index, path] of corpus.pages.entries()) {
      const width = corpus.widths[index % corpus.widths.length] as number;
      await page.setViewportSize({ width, height: corpus.height });
      await page.goto(path);
      await page.evaluate((top) => scrollTo({ top, behavior: 'instant' }), index % 2 ? 0 : 400);
      const elements = await plainlyOnShow(page, EACH_PAGE);
      for (const element of elements) {
        const { verdict, summary } = await measureSight(element);
        if (verdict !== 'seen') alarms.push({ what: `${path} at ${width}`, measured: summary });
      }
      sampled += elements.length;

      await page.addStyleTag({
        content:
          "html::after { content: ''; position: fixed; inset: 0; z-index: 99999; background: #fff; pointer-events: none }",
      });
      if (!elements[0] || (await measureSight(elements[0], { blame: false })).verdict !== 'unseen') missedCovers++;
    }
    return [
      {
        what: 'False alarms on corpus elements that are plainly on show',
        measured: `${alarms.length} of ${sampled}`,
        target: `0 of at least ${LEAST_SAMPLED}`,
        met: alarms.length === 0 && sampled >= LEAST_SAMPLED,
      },
      {
        what: 'Control: one element of each page under a white sheet, not reported unseen',
        measured: `${missedCovers} of ${corpus.pages.length}`,
        target: '0',
        met: missedCovers === 0,
      },
      ...alarms,
    ];
  });
