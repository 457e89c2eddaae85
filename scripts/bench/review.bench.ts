import { spawn } from 'node:child_process';
import { once } from 'node:events';
import type { Page } from 'playwright-core';
import { launchBrowser, planBrowser } from '../../support/browser/launch.js';
import { loadConfig } from '../../support/config/load.js';
import { duration } from '../../support/host/text.js';
import { type Figure, median } from './measure.js';
import { CLI } from './project.js';
import { largeRun, SHOTS } from './review-run.js';

const STEPS = 20;
const LOOK_MS = 400;
const FRAMES = 180;

/** In-page code is text here, because tsx would wrap its functions in a helper that the page lacks. */
const shownAt = (name: string): string => `(async () => {
  const isShown = () => document.querySelector('h1')?.textContent === ${JSON.stringify(name)}
    && document.querySelector('.row[aria-current]') && document.querySelectorAll('canvas').length === 2;
  do await new Promise(requestAnimationFrame); while (!isShown());
  await new Promise((painted) => setTimeout(painted));
  return performance.now();
})()`;

const PAN = `(async () => {
  const pane = document.querySelector('.pane');
  const times = [];
  for (let frame = 0; frame <= ${FRAMES}; frame++) {
    pane.dispatchEvent(new WheelEvent('wheel', { deltaY: 30 }));
    await new Promise(requestAnimationFrame);
    times.push(performance.now());
  }
  if (document.querySelector('.sheet').offsetTop > -${FRAMES * 25}) throw new Error('The page did not pan.');
  return times.slice(1).map((time, at) => time - times[at]);
})()`;

async function stepTimes(page: Page, names: string[]): Promise<number[]> {
  const times: number[] = [];
  for (const name of names) {
    await page.waitForTimeout(LOOK_MS);
    const press = `dispatchEvent.call(document.body, new KeyboardEvent('keydown', { key: 'j', bubbles: true }))`;
    times.push(
      await page.evaluate(`(async (from) => { ${press}; return await ${shownAt(name)} - from; })(performance.now())`),
    );
  }
  return times;
}

async function panFigure(page: Page, what: string): Promise<Figure> {
  await page.keyboard.press('Home');
  const gaps = (await page.evaluate<number[]>(PAN)).sort((a, b) => a - b);
  const slow = gaps[Math.floor(gaps.length * 0.95)] ?? Number.NaN;
  const measured = `${median(gaps).toFixed(1)} ms a frame, 95th percentile ${slow.toFixed(1)} ms`;
  return { what, measured, target: '95% of frames within 33 ms', met: slow <= 33.4 };
}

export default async function measure(): Promise<Figure[]> {
  const { dir, id, names, tall } = await largeRun();
  const browser = await launchBrowser(planBrowser(await loadConfig(dir)));
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  const service = spawn(process.execPath, [CLI, 'review', id, '--json'], { cwd: dir });
  try {
    const { url } = JSON.parse(String(await once(service.stdout, 'data')));
    const [first = '', ...rest] = names;
    await page.goto(`${url}?shot=${first}`, { waitUntil: 'commit' });
    const usable = await page.evaluate<number>(shownAt(first));
    const steps = await stepTimes(page, rest.slice(0, STEPS));

    await page.goto(`${url}?shot=${tall}`);
    await page.evaluate(shownAt(tall));
    const fitted = await panFigure(page, 'Panning a 1280x20,000 px page, side by side, fitted');
    for (const key of '+++') await page.keyboard.press(key);
    return [
      {
        what: `A run of ${SHOTS.toLocaleString('en-US')} changed shots, from a cold service to the list and a shot on screen`,
        measured: duration(usable),
        target: 'under 1 s',
        met: usable < 1000,
      },
      {
        what: `The next shot, after looking at one for ${LOOK_MS} ms (${STEPS} steps)`,
        measured: `median ${duration(median(steps))}, slowest ${duration(Math.max(...steps))}`,
        target: 'median under 100 ms',
        met: median(steps) < 100,
      },
      fitted,
      await panFigure(page, 'The same at 100%'),
    ];
  } finally {
    service.kill();
    await browser.close();
  }
}
