// The labels in audit-sites.json were given by a model, from each finding's picture: would the site's owner mend it?
import { cpSync, readFileSync } from 'node:fs';
import path from 'node:path';
import { auditOf } from './auditing.js';
import { copyCorpus, corpus, unpacked } from './corpus.js';
import type { Figure } from './measure.js';

interface Sites {
  packages: Record<string, string[]>;
  mend: string[];
  leave: string[];
}

export default async function precision(): Promise<Figure[]> {
  const { packages, mend, leave }: Sites = JSON.parse(
    readFileSync(path.join(import.meta.dirname, 'audit-sites.json'), 'utf8'),
  );
  const dir = copyCorpus();
  const pages = [...corpus.pages];
  for (const [name, files] of Object.entries(packages)) {
    cpSync(unpacked(name), path.join(dir, name), { recursive: true });
    pages.push(...files.map((file) => `/${name}/${file}`));
  }
  const { findings } = auditOf(dir, pages, { timeout: 120_000 });
  const names = findings.map(({ page, rule, widths }) => `${page} ${rule} ${widths.join('-')}`);
  const unlabelled = names.filter((name) => !mend.includes(name) && !leave.includes(name));
  for (const name of unlabelled) console.error(`unlabelled: ${name}`);
  const real = names.filter((name) => mend.includes(name)).length;
  return [
    {
      what: `Findings on ${pages.length} untouched pages that the owner would mend (model-labelled)`,
      measured: `${real} of ${names.length}`,
      target: '90%',
      met: real >= 0.9 * names.length,
    },
    { what: 'Findings with no label, counted as false', measured: String(unlabelled.length) },
  ];
}
