import path from 'node:path';
import { configSchema } from '../../support/config/schema.js';
import { writeAtomic } from '../../support/host/files.js';
import { createProgram } from '../cli/program.js';
import { cliReference } from './cli.js';
import { configReference } from './config.js';
import { refusalsReference } from './refusals.js';

const root = path.join(import.meta.dirname, '../..');
const pages = {
  'cli.md': cliReference(createProgram()),
  'config.md': configReference(configSchema),
  'refusals.md': refusalsReference(root),
};

for (const [name, page] of Object.entries(pages)) {
  const notice = '<!-- Generated from the source by `npm run docs`. Do not edit. -->';
  await writeAtomic(path.join(root, 'docs', name), `${notice}\n\n${page}\n`);
}
