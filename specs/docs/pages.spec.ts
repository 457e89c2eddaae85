import { spawnSync } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { REPO } from '../helpers/project.js';
import { expect, test } from '../helpers/test.js';
import { blocksOf, PAGES, textOf } from './pages.js';

test('every whole example in the docs type-checks against the source', ({ project }) => {
  const examples = PAGES.flatMap((page) =>
    blocksOf(page, 'ts')
      .filter((code) => code.startsWith('import '))
      .map((code, index) => [`${path.basename(page)}.${index}.ts`, code]),
  );
  expect(examples.length).toBeGreaterThan(5);
  const source = (file) => [path.join(REPO, 'support', file)];
  const paths = {
    paintproof: source('playwright/index.ts'),
    'paintproof/config': source('playwright/config.ts'),
    'paintproof/sight': source('sight/index.ts'),
  };
  project.write({
    ...Object.fromEntries(examples),
    'control.ts': "import { defineConfig } from 'paintproof/config';\nexport default defineConfig({ widht: 1 });",
    'given.d.ts': "declare const page: import('@playwright/test').Page;",
    'tsconfig.json': JSON.stringify({
      extends: path.join(REPO, 'tsconfig.json'),
      compilerOptions: { paths, typeRoots: [path.join(REPO, 'node_modules/@types')] },
      include: ['*.ts', path.join(REPO, 'support/**/*.d.ts')],
    }),
  });
  const { stdout } = spawnSync(path.join(REPO, 'node_modules/.bin/tsc'), ['--pretty', 'false'], {
    cwd: project.dir,
    encoding: 'utf8',
  });
  expect(stdout.match(/^\S+: error .*/gm), stdout).toEqual([expect.stringMatching(/^control\.ts.*widht/)]);
});

test('every link between the docs leads somewhere', () => {
  const anchorsOf = (file) =>
    [...textOf(file).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, '')
        .replaceAll(' ', '-'),
    );
  const links = PAGES.flatMap((page) =>
    [...textOf(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].map(([, file, anchor]) => ({
      page,
      file: file ? path.join(path.dirname(page), file) : page,
      anchor,
    })),
  );
  expect(links.length).toBeGreaterThan(30);
  const isBroken = ({ file, anchor }) =>
    !fs.existsSync(path.join(REPO, file)) || (anchor && !anchorsOf(file).includes(anchor));
  expect(links.filter(isBroken)).toEqual([]);
});
