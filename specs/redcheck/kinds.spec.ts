import { expect, test } from '../helpers/test.js';
import { byName, QUICK } from './helpers.js';

const SITE_CSS = [
  '\uFEFF@import "more.css";',
  '.linked { width: 41px }',
  '@media (min-width: 500px) { .media { width: 41px } }',
  '@layer base { .layer { width: 41px } }',
  '.nest { .nested { width: 41px } }',
].join('\r\n');

/** Each page reads its element's width at the first moment that a script can. */
const measuring = (head, script = '', body = '') => `<!doctype html>${head}<body class="nest">${body}
<script>let root = document.body;
${script}
const box = root.appendChild(document.createElement('div'));
box.className = location.search.slice(1);
document.title = box.offsetWidth;</script>`;

const shadow = (mode) => `root = root.appendChild(document.createElement('p')).attachShadow({ mode: '${mode}' });`;

test('a rule is off before the first script can see it, in every kind of stylesheet', async ({ project, serve }) => {
  const other = await serve({ '/far.css': '.foreign { width: 41px }' });
  const linking = measuring('<link rel="stylesheet" href="site.css">');
  const pages = {
    linked: linking,
    media: linking,
    layer: linking,
    nested: linking,
    imported: linking,
    foreign: measuring(`<link rel="stylesheet" href="${other}/far.css">`),
    inline: measuring('<style>\n.inline { width: 41px }</style>'),
    injected: measuring('', "root.appendChild(document.createElement('style')).append('.injected { width: 41px }');"),
    inserted: measuring('<style></style>', "document.styleSheets[0].insertRule('.inserted { width: 41px }');"),
    shadow: measuring('', `${shadow('closed')} root.innerHTML = '<style>.shadow { width: 41px }</style>';`),
    adopted: measuring(
      '',
      `${shadow('open')} const sheet = new CSSStyleSheet(); sheet.replaceSync('.adopted { width: 41px }'); root.adoptedStyleSheets = [sheet];`,
    ),
    declared: measuring(
      '',
      "root = document.querySelector('section').shadowRoot;",
      '<section><template shadowrootmode="open"><style>.declared { width: 41px }</style></template></section>',
    ),
  };
  project
    .write(Object.fromEntries(Object.entries(pages).map(([name, html]) => [`site/${name}.html`, html])))
    .write({
      'site/site.css': SITE_CSS,
      'site/more.css': '.imported { width: 41px }',
      'site/start.html': '<a href="inline.html?inline">On</a>',
    })
    .configure({ app: { dir: 'site', build: 'echo built >> builds.txt' } })
    .spec(
      `for (const name of ${JSON.stringify(Object.keys(pages))}) {
        test(name, async ({ page }) => {
          if (name === 'inline') {
            await page.goto('/start.html');
            await page.getByRole('link').click();
            await page.waitForURL(/inline/);
          } else await page.goto('/' + name + '.html?' + name);
          expect(await page.title()).toBe('41');
        });
      }`,
      QUICK,
    );

  const rules = Object.keys(pages).flatMap((name) => ['--rule', name === 'nested' ? '.nest .nested' : `.${name}`]);
  const { status, json } = await project.cli(['redcheck', '--json', ...rules]);

  expect(byName(json, ({ outcome, test, source }) => `${outcome} by ${test?.split(' › ')[1]} at ${source}`)).toEqual({
    '.linked': 'caught by linked at site/site.css:2',
    '.media': 'caught by media at site/site.css:3',
    '.layer': 'caught by layer at site/site.css:4',
    '.nest .nested': 'caught by nested at site/site.css:5',
    '.imported': 'caught by imported at site/more.css:1',
    '.foreign': 'caught by foreign at http://127.0.0.1/far.css:1',
    '.inline': 'caught by inline at site/inline.html:2',
    '.injected': 'caught by injected at site/injected.html:3',
    '.inserted': 'caught by inserted at site/inserted.html:3',
    '.shadow': 'caught by shadow at site/shadow.html:3',
    '.adopted': 'caught by adopted at site/adopted.html:3',
    '.declared': 'caught by declared at site/declared.html:1',
  });
  expect(json.rules.map(({ tests }) => tests)).toEqual(Array(12).fill(1));
  expect(status).toBe(0);
  expect(String(project.read('builds.txt'))).toBe('built\n');
  expect(String(project.read('site/site.css'))).toBe(SITE_CSS);
});
