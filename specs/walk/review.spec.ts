import fs from 'node:fs';
import { expect, walk } from 'paintproof';
import { addRule, copyCorpus, corpusConfig } from '../../scripts/bench/corpus.js';
import { scratchDir } from '../../support/host/scratch.js';
import { CLI, Project, REPO } from '../helpers/project.js';

/** Each sets a project up, and gives the edit that its review is about. */
const subjects = {
  small: {
    install(project) {
      fs.cpSync(`${REPO}/web/sample`, project.path('site'), { recursive: true });
      project.configure({ app: { dir: 'site' }, pages: ['/orders.html'], widths: [375, 768] });
      return () => fs.appendFileSync(project.path('site/css/site.css'), '\ntd.total { color: #c00; }\n');
    },
  },
  corpus: {
    onRequest: true,
    install(project) {
      const site = copyCorpus();
      project.write(corpusConfig(site));
      return () => addRule(site, '.btn-primary { background-color: #c00; }');
    },
  },
};

let project: Project;
let goldensBefore: Map<string, Buffer>;

async function start({ subject, onEnd }) {
  project = new Project(scratchDir('review-walk'));
  const edit = subject.install(project);
  await project.cli(['check']);
  expect((await project.cli(['approve', '--all'])).status).toBe(0);
  goldensBefore = new Map(project.list('goldens/**/*.png').map((file) => [file, project.read(file)]));
  edit();
  expect((await project.cli(['check'])).status).toBe(1);

  const service = project.start(CLI, ['review']);
  onEnd(() => service.child.kill() && service.finished);
  await expect.poll(() => service.seen.output, { timeout: 30_000 }).toMatch(/http\S+\n/);
  return /http\S+/.exec(service.seen.output)[0];
}

const click = (target) => target.click();
const button = (name) => (page) => page.getByRole('button', { name, exact: true });
const heading = (page) => page.getByRole('heading', { level: 1 });
const reviewed = (amount) => (page) => expect(page.getByText(new RegExp(`^${amount} of \\d+ reviewed`))).toBeSeen();
const rewrittenGoldens = () => [...goldensBefore].filter(([file, png]) => !project.read(file).equals(png));

walk('review', {
  explain: 'One CSS edit has changed some pages. Find its cause, decide on two shots, and save the report.',
  subjects,
  start,
  steps: [
    {
      title: 'Open the newest run',
      explain: 'Every check leaves a run. The newest is first.',
      target: (page) => page.getByRole('region', { name: 'Kept runs' }).getByRole('link').first(),
      act: click,
      until: (page) => expect(page.getByRole('article').first()).toBeVisible(),
      check: async (page) => `${await page.getByRole('article').count()} in the list of groups`,
    },
    {
      title: 'Open the first cause',
      explain: 'Shots that one edit changed are grouped under it, with its file and line.',
      target: (page) => page.getByRole('article').first().getByRole('heading').getByRole('link'),
      act: click,
      until: (page) => expect(page.getByRole('region', { name: 'The group' })).toContainText(/\.css:\d+/),
      check: (page) => heading(page).textContent(),
    },
    {
      title: 'Open a shot',
      explain: 'The viewer shows the golden beside this run.',
      target: (page) => page.getByRole('article').getByRole('link').first(),
      act: click,
      until: (page) => expect(page.getByRole('img', { name: 'This run' })).toBeVisible(),
      check: (page) => heading(page).textContent(),
    },
    {
      title: 'Switch to the diff',
      explain: 'Red marks the pixels that changed.',
      target: button('Diff'),
      act: click,
      until: (page) => expect(page.getByRole('img', { name: /^Red changed/ })).toBeVisible(),
    },
    {
      title: 'Approve the shot',
      explain: 'Its image becomes the golden, and the next shot opens.',
      target: button('Approve'),
      act: click,
      until: reviewed(1),
    },
    {
      title: 'Give a reason for the next',
      explain: 'Type "Too loud". It goes into the report.',
      target: (page) => page.getByRole('textbox', { name: 'Reason' }),
      act: (field) => field.fill('Too loud'),
      until: (page) => expect(page.getByRole('textbox', { name: 'Reason' })).toHaveValue(/too loud/i),
    },
    {
      title: 'Reject it',
      explain: 'Its golden stays, so the check fails until the edit is mended.',
      target: button('Reject'),
      act: click,
      until: reviewed(2),
    },
    {
      title: 'Only the approved golden changed',
      explain: 'The files in goldens/ are compared with what they were.',
      async check() {
        await expect.poll(() => rewrittenGoldens().length).toBe(1);
        return rewrittenGoldens()[0][0];
      },
    },
    {
      title: 'Open "Save report"',
      explain: 'The summary is for a pull request.',
      target: button('Save report'),
      act: click,
      until: (page) => expect(page.getByRole('textbox', { name: 'Markdown summary' })).toHaveValue(/too loud/i),
    },
    {
      title: 'Download the report',
      explain: 'It must equal what `paintproof review --report` writes, byte for byte.',
      target: (page) => page.getByRole('link', { name: 'HTML report' }),
      act: click,
      until: { download: /\.html$/ },
      timeout: 60_000,
      async check(_page, download) {
        expect((await project.cli(['review', '--report', 'report.html'])).status).toBe(0);
        const saved = fs.readFileSync(await download.path());
        expect(saved.equals(project.read('report.html')), "the download equals the CLI's report").toBe(true);
        return `${saved.length} bytes, the same as the CLI's`;
      },
    },
  ],
});
