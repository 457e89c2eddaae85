import fs from 'node:fs';
import path from 'node:path';
import { listRuns } from '../../support/runs/history.js';
import { Library } from '../../web/server/library.js';
import { startService } from '../../web/server/service.js';
import { test as base } from '../helpers/test.js';

export { expect } from '../helpers/test.js';

export const SAMPLE = path.join(import.meta.dirname, 'sample');
export const [PASSED, UNSTABLE, SIGHTED, CHANGED] = fs.readdirSync(path.join(SAMPLE, '.paintproof/runs')).sort();

/** A service of the test's own, over a copy of the sample that it may change. */
class Review {
  constructor(
    readonly project,
    readonly library,
    readonly url,
  ) {}

  async api(route, body, method = body ? 'POST' : 'GET') {
    const init = { method, headers: { 'content-type': 'application/json' }, body: body && JSON.stringify(body) };
    const response = await fetch(new URL(`api/${route}`, this.url), init);
    return { status: response.status, ...(await response.json()) };
  }

  async bytes(route) {
    return Buffer.from(await (await fetch(new URL(`api/${route}`, this.url))).arrayBuffer());
  }

  async shots(run = CHANGED) {
    const { groups } = await this.api(`runs/${run}`);
    return Object.fromEntries(groups.flatMap(({ shots }) => shots).map((shot) => [shot.name, shot]));
  }

  /** As a tab that has just loaded the run would. */
  async decide(verdict, names, { run = CHANGED, reason } = {}) {
    const listed = await this.shots(run);
    const shots = names.map((name) => ({ name, image: listed[name].image, was: listed[name].standing?.verdict }));
    return this.api(`runs/${run}/decisions`, { verdict, reason, shots });
  }

  record(run = CHANGED) {
    return JSON.parse(this.project.read(`.paintproof/runs/${run}/run.json`));
  }

  rewrite(change, run = CHANGED) {
    const record = this.record(run);
    change(record, Object.fromEntries(record.shots.map((shot) => [shot.name, shot])));
    this.project.write({ [`.paintproof/runs/${run}/run.json`]: JSON.stringify(record) });
  }

  imagePath(name, role = 'actual') {
    const { images } = this.record().shots.find((shot) => shot.name === name);
    return `.paintproof/runs/${CHANGED}/images/${images[role]}.png`;
  }

  /** The goldens that are not as the sample has them: `approved` when they hold the candidate's bytes. */
  changes() {
    const names = new Set([
      ...this.project.list('goldens/**'),
      ...fs.readdirSync(path.join(SAMPLE, 'goldens')).map((file) => `goldens/${file}`),
    ]);
    const stateOf = (file, name) => {
      if (!this.project.exists(file)) return 'deleted';
      const [bytes, original] = [this.project.read(file), path.join(SAMPLE, file)];
      if (fs.existsSync(original) && bytes.equals(fs.readFileSync(original))) return undefined;
      const isCandidate = this.record().shots.some((shot) => shot.name === name && shot.images.actual);
      return isCandidate && bytes.equals(this.project.read(this.imagePath(name))) ? 'approved' : 'other';
    };
    const states = [...names].map((file) => [file.slice(8, -4), stateOf(file, file.slice(8, -4))]);
    return Object.fromEntries(states.filter(([, state]) => state));
  }

  at(query = '', run = CHANGED) {
    return `${this.url}#/runs/${run}${query}`;
  }
}

export const test = base.extend({
  review: async ({ project }, use) => {
    fs.cpSync(SAMPLE, project.dir, { recursive: true });
    for (const run of await listRuns(project.dir)) await run.markAsStartedHere();
    const library = new Library(project.dir);
    const service = await startService(library);
    await use(new Review(project, library, service.url));
    await service.stop();
  },
});
