// Writes specs/web/sample, the fixed runs that this repository's own review service shows, from real runs
// over web/sample. After a change to the run format: npx tsx specs/web/make-sample.ts, then approve the screens.
import { once } from 'node:events';
import fs from 'node:fs';
import { createServer } from 'node:http';
import path from 'node:path';
import { scratchDir } from '../../support/host/scratch.js';
import { Project, REPO } from '../helpers/project.js';

const project = new Project(scratchDir('sample'));
const sample = path.join(import.meta.dirname, 'sample');
const runs = [];

function edit(file, from, to) {
  const text = project.read(file).toString();
  if (!text.includes(from)) throw new Error(`${file} no longer has ${from}`);
  project.write({ [file]: text.replace(from, to) });
}

/** Keeps the command's run under a fixed id, time, commit and renderer. */
async function keep(args, startedAt, commit) {
  await project.cli(args);
  const dir = path.dirname(project.path(project.list('.paintproof/runs/*/run.json').at(-1)));
  const record = JSON.parse(fs.readFileSync(path.join(dir, 'run.json'), 'utf8'));
  const id = `${startedAt.replace(/[-:Z]/g, '').replace('T', '-')}000-${commit.id.slice(0, 4)}`;
  const renderer = { version: '156.0.0.0', flavour: 'headless-shell', platform: 'linux-x64', fonts: 'bundled-1' };
  runs.push({ dir, record: { ...record, id, startedAt, commit, renderer, durationMs: 2400 } });
}

const commit = (digits, subject) => ({ id: digits.padEnd(40, '0'), branch: 'main', subject });
const configure = (...pages) => project.configure({ app: { dir: 'site' }, widths: [375, 768], pages });

fs.cpSync(path.join(REPO, 'web/sample'), project.path('site'), { recursive: true });
const overview = project.read('site/index.html').toString();
const notice = (title, text) =>
  overview.replace(/<main>.*<\/main>/s, `<main><h1>${title}</h1><section class="card">${text}</section></main>`);
project.write({
  'site/delivery.html': notice('Delivery', 'Plants leave the greenhouse within two working days.'),
  'site/sale.html': notice('Winter sale', 'A fifth off every fern until the end of January.'),
  'site/returns.html': notice('Returns', 'Send a plant back within thirty days, in its pot.'),
});
const pages = ['/index.html', '/orders.html', '/delivery.html'];
const sale = { path: '/sale.html', widths: [768] };

configure(...pages, sale);
await project.cli(['check']);
await project.cli(['approve', '--all']);
await keep(['check'], '2025-01-13T09:12:00Z', commit('4be1c07', 'Add the delivery page'));

const delivery = project.read('site/delivery.html');
let visits = 0;
const counter = createServer((_request, response) => response.end(`ref.append('Parcel ${++visits}')`)).listen(
  0,
  '127.0.0.1',
);
await once(counter, 'listening');
edit(
  'site/delivery.html',
  '</section>',
  ` <b id="ref"></b></section><script src="http://127.0.0.1:${counter.address().port}/"></script>`,
);
configure(...pages, sale, { path: '/gift-cards.html', widths: [375] });
await keep(['check'], '2025-01-14T10:40:00Z', commit('9d27f3a', 'Show the parcel number'));
counter.close().closeAllConnections();
project.write({ 'site/delivery.html': delivery });

project.spec(`test('the totals are on show', async ({ page }) => {
  await page.setViewportSize({ width: 768, height: 560 });
  await page.goto('/orders.html');
  await page.evaluate(() => document.body.insertAdjacentHTML('beforeend',
    '<aside class="chat card" style="position: fixed; top: 330px; right: 60px; width: 260px">Need help with an order?</aside>'));
  await expect(page.getByText('$31.00')).toBeSeen({ timeout: 500 });
});`);
await keep(['test'], '2025-01-14T15:05:00Z', commit('c81a5e2', 'Offer help on the orders page'));

edit('site/css/site.css', 'background: #fdefc8;', 'background: #ffd9d2;');
edit('site/css/site.css', '  height: 180px;', '  height: 140px;');
configure(...pages, '/returns.html');
await keep(['check'], '2025-01-15T11:58:00Z', commit('e5f09b6', 'Make waiting orders stand out'));

fs.rmSync(sample, { recursive: true, force: true });
fs.cpSync(project.path('goldens'), path.join(sample, 'goldens'), { recursive: true });
for (const { dir, record } of runs) {
  const kept = path.join(sample, '.paintproof/runs', record.id);
  fs.cpSync(dir, kept, {
    recursive: true,
    filter: (file) => /^($|images|entries($|\/sightings))/.test(path.relative(dir, file)),
  });
  fs.writeFileSync(path.join(kept, 'run.json'), `${JSON.stringify(record)}\n`);
}
