import { readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { globSync } from 'tinyglobby';
import { cameraFor } from '../../support/check/camera.js';
import { withSite } from '../../support/check/site.js';
import { causesOf } from '../../support/explain/causes.js';
import { compareLayouts } from '../../support/explain/compare-layouts.js';
import { LAYOUT_CHUNK, readLayout } from '../../support/explain/layout.js';
import { scratchDir } from '../../support/host/scratch.js';
import { count, duration } from '../../support/host/text.js';
import { readChunks } from '../../support/image/chunks.js';
import { decodePng } from '../../support/image/png.js';
import { recordGoldens } from './checking.js';
import { copyCorpus, corpus, corpusConfig } from './corpus.js';
import { type Figure, median } from './measure.js';
import { benchProject, folderConfig } from './project.js';

export default async function explainBench(): Promise<Figure[]> {
  return [recordSize(), ...(await largePages())];
}

function recordSize(): Figure {
  const dir = benchProject(corpusConfig(copyCorpus()));
  recordGoldens(dir);
  const goldens = globSync('goldens/**/*.png', { cwd: dir, absolute: true }).map((file) => readFileSync(file));
  const records = goldens.flatMap((png) => readChunks(png).filter(({ type }) => type === LAYOUT_CHUNK));
  const recordBytes = records.reduce((sum, { data }) => sum + data.length, 0);
  const percent = (100 * recordBytes) / (goldens.reduce((sum, png) => sum + png.length, 0) - recordBytes);
  return {
    what: `What layout records add to ${count(goldens.length, 'golden')}`,
    measured: `${percent.toFixed(1)}% (${Math.round(recordBytes / records.length / 1000)} kB each)`,
    target: 'under 25%',
    met: percent < 25 && records.length === corpus.pages.length * corpus.widths.length,
  };
}

const SIZES = [5000, 20_000];
const CELLS_PER_ROW = 19;

/** A row is inserted at the top and every cell is recoloured, so no element is left as it was. */
function table(elements: number, isEdited: boolean): string {
  const row = (n: number): string =>
    `<tr>${Array.from({ length: CELLS_PER_ROW }, (_, at) => `<td>${n * at}`).join('')}`;
  const rows = Array.from({ length: elements / (CELLS_PER_ROW + 1) }, (_, n) => row(n + 1));
  const style = `<style>td { font: 10px sans-serif; width: 40px; color: ${isEdited ? 'navy' : 'black'} }</style>`;
  return `<!doctype html>${style}<table>${isEdited ? row(-1) : ''}${rows.join('')}</table>`;
}

async function largePages(): Promise<Figure[]> {
  const dir = scratchDir('large');
  const config = folderConfig(dir, { timeout: 120_000 });
  const times: number[] = [];
  await withSite(config, {}, async (site) => {
    for (const size of SIZES) {
      const draw = (isEdited: boolean) => {
        writeFileSync(path.join(dir, 'index.html'), table(size, isEdited));
        return cameraFor(site, { path: '/' }, 1000);
      };
      const golden = await draw(false)(async (shot) => ({ png: shot.png, layout: await readLayout(shot) }), 'first');
      await draw(true)(async (shot) => {
        const images = { before: decodePng(golden.png), after: decodePng(shot.png), ignoredStep: 0 };
        const samples: number[] = [];
        while (samples.length < 3) {
          const startedAt = performance.now();
          const causes = causesOf(compareLayouts(golden.layout, await readLayout(shot), images), new Set());
          samples.push(performance.now() - startedAt);
          const kinds = causes
            .map(({ cause }) => cause.kind)
            .sort()
            .join();
          if (kinds !== 'added,style') throw new Error(`The large page was explained as: ${kinds}`);
        }
        times.push(median(samples));
      }, 'first');
    }
  });
  const [small = 0, large = 0] = times;
  return [
    ...SIZES.map((size, at) => ({
      what: `Reading and explaining ${count(size, 'element')}`,
      measured: duration(times[at] ?? 0),
    })),
    {
      what: 'Time for four times the elements',
      measured: `${(large / small).toFixed(1)}x`,
      target: 'under 6x',
      met: large / small < 6,
    },
  ];
}
