import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import path from 'node:path';
import { stripVTControlCharacters } from 'node:util';
import { globSync } from 'tinyglobby';

export const REPO = path.join(import.meta.dirname, '../..');
export const CLI = path.join(REPO, 'dist/cli.js');
const PLAYWRIGHT = path.join(REPO, 'node_modules/@playwright/test/cli.js');

/** What the surrounding run set must not reach the run under test. Extra certificates would slow each start of Node. */
const OUTER_VARIABLES =
  /^(PAINTPROOF_(?!TREE|CHROMIUM)|PW_|PWTEST_(?!CACHE)|PLAYWRIGHT_(?!BROWSERS_PATH)|TEST_|GIT_|GITHUB_|CI$|HEADED|SLOWMO|STEP_BY_STEP|FORCE_COLOR|DEBUG_COLORS|NODE_EXTRA_CA)/;

/** A user's project in a temporary folder, with this checkout installed in it. */
export class Project {
  constructor(readonly dir: string) {
    const links = {
      paintproof: REPO,
      '@playwright/test': path.dirname(PLAYWRIGHT),
      '.bin/paintproof': CLI,
      '.bin/playwright': PLAYWRIGHT,
    };
    for (const [name, target] of Object.entries(links)) {
      fs.mkdirSync(path.dirname(this.path('node_modules', name)), { recursive: true });
      fs.symlinkSync(target, this.path('node_modules', name));
    }
    this.write({ 'package.json': '{ "type": "module" }', '.gitignore': 'node_modules\ntest-results\n' });
  }

  path(...segments) {
    return path.join(this.dir, ...segments);
  }

  write(files) {
    for (const [name, content] of Object.entries(files)) {
      fs.mkdirSync(path.dirname(this.path(name)), { recursive: true });
      fs.writeFileSync(this.path(name), content);
    }
    return this;
  }

  /** `settings` is an object, or the source text of one. */
  configure(settings) {
    const source = typeof settings === 'string' ? settings : JSON.stringify(settings);
    return this.write({ 'paintproof.config.ts': `export default ${source};` });
  }

  /** Writes a Playwright config and one spec file whose body has `test` and `expect` in scope. */
  spec(body, playwrightSettings = {}) {
    const settings = JSON.stringify({ testDir: 'specs', workers: 1, ...playwrightSettings });
    return this.write({
      'playwright.config.ts': `import { withPaintproof } from 'paintproof/config';\nexport default withPaintproof(${settings});`,
      'specs/main.spec.ts': `import { test, expect } from 'paintproof';\n${body}`,
    });
  }

  read(name) {
    return fs.readFileSync(this.path(name));
  }

  exists(name) {
    return fs.existsSync(this.path(name));
  }

  list(pattern) {
    return globSync(pattern, { cwd: this.dir, dot: true }).sort();
  }

  git(...args) {
    const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.invalid'];
    return execFileSync('git', [...identity, ...args], { cwd: this.dir, env: this.env(), encoding: 'utf8' }).trim();
  }

  env(extra = {}) {
    const inherited = Object.entries(process.env).filter(([name]) => !OUTER_VARIABLES.test(name));
    const PATH = [this.path('node_modules/.bin'), process.env.PATH].join(path.delimiter);
    return { ...Object.fromEntries(inherited), PATH, NO_COLOR: '1', PAINTPROOF_CACHE: `${this.dir}-cache`, ...extra };
  }

  /** Starts a Node script. `finished` gives its status and output, and `json` parses its standard output. */
  start(script, args, { env = {}, cwd = this.dir } = {}) {
    const child = spawn(process.execPath, [script, ...args], { cwd, env: this.env(env) });
    const seen = { stdout: '', stderr: '', output: '' };
    for (const stream of ['stdout', 'stderr']) {
      child[stream].setEncoding('utf8').on('data', (text) => {
        seen[stream] += stripVTControlCharacters(text);
        seen.output += stripVTControlCharacters(text);
      });
    }
    const finished = once(child, 'close').then(([status]) => ({
      status,
      ...seen,
      get json() {
        return JSON.parse(seen.stdout);
      },
    }));
    return { child, seen, finished };
  }

  cli(args, options) {
    return this.start(CLI, args, options).finished;
  }

  playwright(args = [], options) {
    return this.start(PLAYWRIGHT, ['test', ...args], options).finished;
  }
}
