import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { REPO } from './helpers/project.js';

test('the declarations that packing the package writes compile', ({}, info) => {
  const args = ['-p', 'tsconfig.types.json', '--outDir', info.outputPath()];
  const { status, stdout } = spawnSync('node_modules/.bin/tsc', args, { cwd: REPO, encoding: 'utf8' });
  expect([status, stdout]).toEqual([0, '']);
  expect(existsSync(info.outputPath('support/playwright/index.d.ts'))).toBe(true);
});
