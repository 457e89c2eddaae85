import { existsSync } from 'node:fs';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import path from 'node:path';
import { inspect } from 'node:util';
import { globSync } from 'tinyglobby';
import { urlPathOf } from '../check/target.js';
import { appSchema } from '../config/app.js';
import { configFileIn, OWN_PLAYWRIGHT_CONFIG, parseSettings } from '../config/load.js';
import { Refusal } from '../host/errors.js';
import { type DetectedProject, detectProject } from './detect.js';

export interface Initialised {
  written: string[];
  /** Already there, and left as they were. */
  kept: string[];
  notes: string[];
}

/** Writes a config and a first spec for the project in `root`. It overwrites nothing. */
export async function init(root: string, givenApp?: DetectedProject['app']): Promise<Initialised> {
  if (givenApp) parseSettings(appSchema, givenApp, 'The app');
  const project = await detectProject(root);
  const ownConfig = configFileIn(root);
  const app = givenApp ?? project.app;
  if (!app && !ownConfig) {
    throw new Refusal(
      'Nothing here says how to serve the app.',
      "Say so: paintproof init --dir dist, or --url http://localhost:3000, or --serve './shop --port {port}'.",
    );
  }
  const isWrapped =
    project.playwrightConfig &&
    (await readFile(path.join(root, project.playwrightConfig), 'utf8')).includes('withPaintproof');
  const suffix = project.hasOtherRunner ? 'paint' : 'spec';
  const files: Record<string, string> = {
    [path.basename(ownConfig ?? 'paintproof.config.ts')]: paintproofConfig(app),
    ...(isWrapped
      ? {}
      : {
          [project.playwrightConfig ? OWN_PLAYWRIGHT_CONFIG : 'playwright.config.ts']: playwrightConfig(suffix),
          [`specs/home.${suffix}.ts`]: firstSpec(startPath(root, app)),
        }),
  };

  const kept = Object.keys(files).filter((name) => existsSync(path.join(root, name)));
  const written = Object.keys(files).filter((name) => !kept.includes(name));
  for (const name of written) {
    await mkdir(path.dirname(path.join(root, name)), { recursive: true });
    await writeFile(path.join(root, name), files[name] ?? '', { flag: 'wx' });
  }
  const notes = [
    ...(givenApp || ownConfig ? [] : [`The app was chosen because ${project.evidence}.`]),
    ...(written.includes(OWN_PLAYWRIGHT_CONFIG)
      ? [
          `\`paintproof test\` runs ${OWN_PLAYWRIGHT_CONFIG}, and your Playwright suite is untouched. To use paintproof in it, ` +
            `wrap ${project.playwrightConfig} in withPaintproof() and delete that file.`,
        ]
      : []),
  ];
  return { written, kept, notes };
}

function paintproofConfig(app: DetectedProject['app'] = {}): string {
  const settings = Object.entries(app).flatMap(([key, value]) => (value ? [`    ${key}: ${inspect(value)},\n`] : []));
  return `import { defineConfig } from 'paintproof/config';

export default defineConfig({
  app: {
${settings.join('')}  },
  widths: [375, 768, 1280],
  lanes: {
    pages: { run: 'paintproof check' },
    specs: { run: 'paintproof test' },
  },
});
`;
}

function playwrightConfig(suffix: string): string {
  return `import { withPaintproof } from 'paintproof/config';

export default withPaintproof({
  testDir: 'specs',
  testMatch: '**/*.${suffix}.ts',
  outputDir: '.paintproof/test-results',
});
`;
}

function startPath(root: string, app: DetectedProject['app']): string {
  const pages = app?.dir ? globSync('*.html', { cwd: path.resolve(root, app.dir) }).sort() : [];
  return pages[0] && !pages.includes('index.html') ? urlPathOf(pages[0]) : './';
}

function firstSpec(start: string): string {
  return `import { expect, test } from 'paintproof';

test('the home page looks as approved', async ({ page }) => {
  await page.goto(${inspect(start)});
  await expect(page).toMatchGolden('home');
});
`;
}
