import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { launchBrowser, planBrowser } from '../../support/browser/launch.js';
import { loadConfig } from '../../support/config/load.js';
import { withDisplay } from '../helpers/display.js';
import { REPO } from '../helpers/project.js';
import { test as base, expect, layoutOf } from './helpers.js';

/** Sends input through the X server, as a mouse and a keyboard would. */
class Person {
  constructor(
    readonly page,
    readonly display,
  ) {}

  send(...args) {
    return promisify(execFile)('xdotool', args.map(String), { env: { ...process.env, DISPLAY: this.display } });
  }

  /** Learns where the page is on the screen. */
  async sitDown() {
    await this.page.evaluate(
      'onpointermove = (e) => { window.origin_ = [e.screenX - e.clientX, e.screenY - e.clientY] }',
    );
    let x = 400;
    await expect
      .poll(() => this.send('mousemove', x++, 400).then(() => this.page.evaluate('window.origin_')))
      .toBeTruthy();
    this.origin = await this.page.evaluate('window.origin_');
  }

  async click(what) {
    const { x, y, width, height } = what.boundingBox ? await what.boundingBox() : what;
    const point = [this.origin[0] + x + width / 2, this.origin[1] + y + height / 2].map(Math.round);
    await this.send('mousemove', ...point, 'click', 1);
  }

  /** Waits for a card with these words. */
  async read(words) {
    await expect
      .poll(async () => (await layoutOf(this.page))?.text, { timeout: 30_000, intervals: [100] })
      .toMatch(words);
    return layoutOf(this.page);
  }

  async press(words, choice) {
    await this.click((await this.read(words)).buttons[choice]);
  }
}

export const test = base.extend({
  /** Sits at a real window, on a display of its own. */
  person: ({}, use) =>
    withDisplay(async (display) => {
      const { DISPLAY } = process.env;
      process.env.DISPLAY = display;
      const browser = await launchBrowser(planBrowser(await loadConfig(REPO), { headed: true, slowMo: 0 }));
      if (DISPLAY) process.env.DISPLAY = DISPLAY;
      else delete process.env.DISPLAY;
      try {
        const person = new Person(await browser.newPage({ viewport: { width: 900, height: 600 } }), display);
        await person.sitDown();
        await use(person);
      } finally {
        await browser.close();
      }
    }),

  page: ({ person }, use) => use(person.page),
});
