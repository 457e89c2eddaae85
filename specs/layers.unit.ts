import fs from 'node:fs';
import path from 'node:path';
import { expect, test } from '@playwright/test';
import { globSync } from 'tinyglobby';
import { REPO } from './helpers/project.js';

/** Lowest first. A folder may import itself and those before it. */
const LAYERS = [
  ...'host image page config browser app capture goldens runs'.split(' '),
  ...'sight explain shots skips baseline check doctor audit walk verdict redcheck gate merge adopt playwright'.split(
    ' ',
  ),
]
  .map((folder) => `support/${folder}/`)
  .concat('web/', 'scripts/');

const SOLE_IMPORTERS = {
  pngjs: /^support\/image\//,
  pixelmatch: /^support\/image\//,
  '@playwright/test': /^support\/playwright\//,
};

function violations(sources) {
  const layerOf = (file) => LAYERS.findIndex((layer) => file.startsWith(layer));
  return Object.entries(sources).flatMap(([file, text]) => {
    if (layerOf(file) < 0) return [`${file} is in no layer`];
    const imports = [...text.matchAll(/^(?:import|export|\}) (?:[^'\n]*from )?'([^']+)';$|\bimport\('([^']+)'\)/gm)];
    return imports
      .map((match) => match[1] ?? match[2])
      .filter((target) => {
        if (target.startsWith('.')) return layerOf(path.posix.join(path.dirname(file), target)) > layerOf(file);
        const owner = Object.entries(SOLE_IMPORTERS).find(([name]) => `${target}/`.startsWith(`${name}/`));
        return owner ? !owner[1].test(file) : file.startsWith('support/page/') && target.startsWith('node:');
      })
      .map((target) => `${file} imports ${target}`);
  });
}

test('imports run one way', () => {
  const files = globSync('{support,web,scripts}/**/*.{ts,tsx}', { cwd: REPO });
  expect(files.length).toBeGreaterThan(50);
  const sources = Object.fromEntries(files.map((file) => [file, fs.readFileSync(path.join(REPO, file), 'utf8')]));
  expect(violations(sources)).toEqual([]);
});

test('planted violations are found', () => {
  expect(
    violations({
      'support/host/a.ts': "import { check } from '../check/check.js';",
      'support/runs/b.ts': "import {\n  PNG,\n} from 'pngjs';",
      'web/server/c.ts': "const cli = await import('../../scripts/cli/main.js');",
      'support/check/d.ts': "import type { Reporter } from '@playwright/test/reporter';",
      'support/stray/e.ts': '',
    }),
  ).toEqual([
    'support/host/a.ts imports ../check/check.js',
    'support/runs/b.ts imports pngjs',
    'web/server/c.ts imports ../../scripts/cli/main.js',
    'support/check/d.ts imports @playwright/test/reporter',
    'support/stray/e.ts is in no layer',
  ]);
});
