import { loadConfig } from '../../support/config/load.js';
import { expect, test } from '../helpers/test.js';

test('a config loads from a subfolder, in ESM and CommonJS projects, however it was saved', async ({ project }) => {
  project.write({
    'lib/site.ts': 'export const dir: string = import.meta.dirname;',
    'paintproof.config.ts':
      "\ufeffimport { defineConfig } from 'paintproof/config';\r\nimport { dir } from './lib/site';\r\n" +
      'export default defineConfig({ app: { dir }, mask: [require("node:path").basename(__filename)] });\r\n',
  });
  for (const type of ['module', 'commonjs']) {
    project.write({ 'package.json': JSON.stringify({ type }) });
    expect(await loadConfig(project.path('lib'))).toMatchObject({
      root: project.dir,
      app: { dir: project.path('lib') },
      mask: ['paintproof.config.ts'],
    });
  }
});

test('a config that cannot be used is refused with the place of the fault', async ({ project }) => {
  await expect(loadConfig(project.configure('{\n  pages: [,,}').dir)).rejects.toThrow(/paintproof\.config\.ts:2:\d+/);
  await expect(loadConfig(project.write({ 'paintproof.config.ts': '' }).dir)).rejects.toThrow('no default export');
  await expect(loadConfig(project.configure({ app: { dir: 'a', url: 'http://b' } }).dir)).rejects.toThrow(
    'exactly one',
  );
});
