import { appendFileSync } from 'node:fs';
import path from 'node:path';
import { git } from '../../support/host/git.js';
import { scratchDir } from '../../support/host/scratch.js';
import { duration } from '../../support/host/text.js';
import { copyCorpus, corpus, corpusConfig } from './corpus.js';
import { type Figure, timeNode } from './measure.js';
import { CLI, commitAll } from './project.js';

/** `check --against` on the corpus at one width: once drawing the revision, and once from the cache. */
export default async function against(): Promise<Figure[]> {
  const dir = copyCorpus();
  for (const [name, text] of Object.entries(corpusConfig('.'))) appendFileSync(path.join(dir, name), text);
  await git(dir, ['init', '--quiet']);
  await commitAll(dir);
  const env = { PAINTPROOF_CACHE: scratchDir('cache') };
  return ['nothing cached', 'baseline cached'].map((state) => {
    const { ms, status } = timeNode(dir, [CLI, 'check', '--against', 'HEAD', '--widths', '1280'], env);
    const measured = `${duration(ms)}, ${status === 0 ? 'no' : 'a'} false alarm`;
    return {
      what: `--against, ${corpus.pages.length} shots, ${state}`,
      measured,
      target: 'no false alarm',
      met: status === 0,
    };
  });
}
