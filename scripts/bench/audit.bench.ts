import { duration } from '../../support/host/text.js';
import { auditOf } from './auditing.js';
import { copyCorpus, corpus } from './corpus.js';
import { type Figure, median, under } from './measure.js';

export default async function auditSpeed(): Promise<Figure[]> {
  const { pages } = auditOf(copyCorpus(), corpus.pages, { workers: 1 });
  const times = pages.map(({ durationMs }) => durationMs);
  return [
    under(`Median of ${pages.length} pages from 320 to 1400 px, one at a time, with its load`, times, 4000),
    { what: 'Slowest page', measured: duration(Math.max(...times)) },
    {
      what: 'Widths laid out for the median page, of 1,081',
      measured: String(median(pages.map(({ drawn }) => drawn))),
    },
  ];
}
