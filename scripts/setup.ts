import { execFileSync } from 'node:child_process';
import which from 'which';
import { surveyBrowsers } from '../support/browser/locate.js';
import './build.js';

function run(file: string, ...args: string[]): void {
  execFileSync(file, args, { stdio: ['ignore', 2, 2], env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } });
}

const isMissing = (program: string): boolean => which.sync(program, { nothrow: true }) === null;
const canUseApt = process.getuid?.() === 0 && !isMissing('apt-get');
const lacksBrowser = (headed: boolean): boolean => surveyBrowsers({ headed }).chosen === undefined;

// The specs of headed runs need a full Chromium, a display and a way to send real input.
const forSpecs = process.argv.includes('--specs');

if (canUseApt) {
  const packages = [
    ...(lacksBrowser(false) ? ['chromium-headless-shell'] : []),
    ...(forSpecs && lacksBrowser(true) ? ['chromium'] : []),
    ...(forSpecs && isMissing('Xvfb') ? ['xvfb'] : []),
    ...(forSpecs && isMissing('xdotool') ? ['xdotool'] : []),
  ];
  if (packages.length > 0) {
    run('apt-get', 'update', '-qq');
    run('apt-get', 'install', '-qq', '--yes', '--no-install-recommends', ...packages);
  }
} else if (lacksBrowser(forSpecs)) {
  run('npx', 'playwright', 'install', '--no-remove', 'chromium');
}
