import fs from 'node:fs';
import { test as base } from '../helpers/test.js';

export { expect } from '../helpers/test.js';

/** `repo` is a `project` on the branch main, whose lanes can leave marks outside it, in `$MARKS`. */
export const test = base.extend({
  repo: async ({ project }, use) => {
    const marks = `${project.dir}-cache/marks`;
    fs.mkdirSync(marks, { recursive: true });
    project.git('init', '-q', '-b', 'main');
    const env = project.env.bind(project);
    await use(
      Object.assign(project, {
        marks,
        env: (extra) => env({ MARKS: marks, ...extra }),
        mark: (name) => (fs.existsSync(`${marks}/${name}`) ? fs.readFileSync(`${marks}/${name}`, 'utf8') : undefined),
        commit(files = {}, message = 'Work') {
          project.write(files).git('add', '-A');
          project.git('commit', '-q', '--no-verify', '--allow-empty', '-m', message);
          return project.git('rev-parse', 'HEAD');
        },
        /** A lane may be just its command. */
        lanes(lanes, rest = {}) {
          const entries = Object.entries(lanes).map(([name, run]) => [name, typeof run === 'string' ? { run } : run]);
          return project.configure({ lanes: Object.fromEntries(entries), ...rest });
        },
        gate: (args = [], options = {}) => project.cli(['gate', ...args], options),
        summaries: () =>
          project.list('.paintproof/gate/runs/*/summary.json').map((file) => JSON.parse(project.read(file))),
        passes: () => (project.exists(PASSES) ? JSON.parse(project.read(PASSES)).passes.map(({ tree }) => tree) : []),
      }),
    );
  },
});

const PASSES = '.paintproof/gate/passes.json';

export function outcomes({ json }) {
  return Object.fromEntries(json.lanes.map(({ name, outcome }) => [name, outcome]));
}

export function isAlive(pid) {
  try {
    return !/\) Z /.test(fs.readFileSync(`/proc/${Number(pid)}/stat`, 'utf8'));
  } catch {
    return false;
  }
}
