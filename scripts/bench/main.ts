// `npm run bench` runs every benchmark here, and `npm run bench -- check gate` those named.
import os from 'node:os';
import { markdownTable } from 'markdown-table';
import { globSync } from 'tinyglobby';
import type { Figure } from './measure.js';

const known = globSync('*.bench.ts', { cwd: import.meta.dirname })
  .map((file) => file.replace('.bench.ts', ''))
  .sort();
const names = process.argv.length > 2 ? process.argv.slice(2) : known;
const unknown = names.find((name) => !known.includes(name));
if (unknown) {
  console.error(`There is no benchmark "${unknown}". There are: ${known.join(', ')}.`);
  process.exit(2);
}

console.log(`${os.availableParallelism()} cores of ${os.cpus()[0]?.model}, Node ${process.versions.node}`);
for (const name of names) {
  const { default: measure }: { default: () => Promise<Figure[]> } = await import(`./${name}.bench.js`);
  const rows = (await measure()).map(({ what, measured, target = '', met }) => [
    what,
    measured,
    met === undefined ? target : `${target}: ${met ? 'met' : 'MISSED'}`,
  ]);
  console.log(`\n## ${name}\n\n${markdownTable([['What', 'Measured', 'Target'], ...rows])}`);
}
