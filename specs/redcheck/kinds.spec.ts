import { prepareContext } from '../../support/capture/prepare.js';
import { interceptForeignSheets } from '../../support/redcheck/foreign-sheets.js';
import { inPage } from '../../support/redcheck/in-page.js';
import { look } from '../../support/redcheck/look.js';
import { currentMutation, Probe } from '../../support/redcheck/probe.js';
import { select } from '../../support/redcheck/select.js';
import { blocksOfFile } from '../../support/redcheck/sources.js';
import { startRun } from '../../support/runs/history.js';
import { expect, test } from '../helpers/test.js';

/** Does a task as a worker would, and gives the evidence. */
async function probing(browser, task, steps) {
  const probe = new Probe({ task, offTheClock: (work) => work() });
  const context = await browser.newContext();
  await probe.attach(context);
  await steps(await context.newPage());
  await context.close();
  return probe.finish();
}

function mutantsOf({ sheets }, sources, selection = {}) {
  const blocks = Object.entries(sources).flatMap(([file, text]) => blocksOfFile(file.slice(1), text));
  const loaded = { rules: sheets.flatMap(({ rules }) => rules), dropped: [] };
  return select(loaded, { root: '/nowhere', files: [], blocks }, { rules: [], sheets: [], ...selection }).mutants;
}

/** Each page reads its element's width at the first moment that a script can. */
const measuring = (head, script = '', body = '') => `<!doctype html>${head}<body class="nest">${body}
<script>let root = document.body;
${script}
const box = root.appendChild(document.createElement('div'));
box.className = location.pathname.slice(1, -5);
document.title = box.offsetWidth;</script>`;

const shadow = (mode) => `root = root.appendChild(document.createElement('p')).attachShadow({ mode: '${mode}' });`;

test('a rule is off before the first script can see it, in every kind of stylesheet', async ({
  playwright,
  launchOptions,
  serve,
}) => {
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
      `${shadow('open')} const sheet = new CSSStyleSheet(); sheet.replace('.adopted { width: 41px }'); root.adoptedStyleSheets.push(sheet);`,
    ),
    declared: measuring(
      '',
      "root = document.querySelector('section').shadowRoot;",
      '<section><template shadowrootmode="open"><style>.declared { width: 41px }</style></template></section>',
    ),
  };
  const sources = {
    ...Object.fromEntries(Object.entries(pages).map(([name, html]) => [`/${name}.html`, html])),
    '/more.css': '.imported { width: 41px }',
    '/site.css': [
      '\uFEFF@import "more.css";',
      '.linked { width: 41px }',
      '@media (min-width: 500px) { .media { width: 41px } }',
      '@layer base { .layer { width: 41px } }',
      '.nest { .nested { width: 41px } }',
    ].join('\r\n'),
    '/far.css': '.foreign { width: 41px }',
  };
  const url = await serve(sources);
  // A browser of its own, because the interception lasts as long as the browser does.
  await using browser = await playwright.chromium.launch(launchOptions);
  await interceptForeignSheets(browser, currentMutation);
  const widthOf = async (page, name) => {
    await page.goto(`${url}/${name}.html`);
    return page.title();
  };

  const survey = await probing(browser, { kind: 'survey' }, async (page) => {
    for (const name of Object.keys(pages)) expect(await widthOf(page, name), name).toBe('41');
  });
  const found = {};
  for (const { rule, place, mutation } of mutantsOf(survey, sources)) {
    const name = rule.selector.split('.').at(-1);
    const widths = [];
    const { off } = await probing(browser, { kind: 'try', mutation }, async (page) => {
      // Another rule's page comes first, as a control and as a navigation to outlast.
      widths.push(await widthOf(page, name === 'linked' ? 'media' : 'linked'), await widthOf(page, name));
    });
    expect([survey.shown.includes(rule.id), off, ...widths], name).toEqual([true, 'held', '41', '1264']);
    found[name] = `${place.file}:${place.line}`;
  }
  expect(found).toEqual({
    linked: 'site.css:2',
    media: 'site.css:3',
    layer: 'site.css:4',
    nested: 'site.css:5',
    imported: 'more.css:1',
    foreign: 'far.css:1',
    inline: 'inline.html:2',
    injected: 'injected.html:3',
    inserted: 'inserted.html:3',
    shadow: 'shadow.html:3',
    adopted: 'adopted.html:3',
    declared: 'declared.html:1',
  });
});

test('a rule counts as used only where it applies', async ({ browser, serve }) => {
  const rule = (selector) => `${selector} { top: 0 }`;
  const url = await serve({
    '/': `<style>main { container-type: inline-size; width: 300px }
      @container (min-width: 200px) { ${rule('.yes-container')} } @container (min-width: 400px) { ${rule('.no-container')} }
      @scope (main) { ${rule('.yes-scope')} ${rule(':scope > .yes-child')} } @scope (aside) { ${rule('.no-scope')} }
      @supports (colour: red) { ${rule('.no-supports')} } @media print { ${rule('.no-print')} }
      ${['.yes-pseudo::before', '.yes-focus:focus', '.no-hover:hover', '::part(yes)', '::part(no)'].map(rule).join('')}</style>
      <main><b class="yes-container no-container yes-scope yes-child no-scope no-supports no-print yes-pseudo no-hover">.</b></main>
      <style>.yes-hiding { display: none } ${rule('.no-closed')}</style><p class="yes-hiding no-closed"></p>
      <input class="yes-focus"><a href="/popup" target="_blank">Open</a><iframe src="/frame"></iframe>
      <section class="yes-host"><template shadowrootmode="open"><i part="yes"></i><slot></slot>
        <style>${[':host(.yes-host)', ':host(.no-host)', '::slotted(.yes-slot)', '::slotted(.no-slot)'].map(rule).join('')}</style>
      </template><u class="yes-slot"></u></section><u class="no-slot no-host"></u>`,
    '/frame': `<style>${rule('.yes-frame')} ${rule('.no-elsewhere')}</style><p class="yes-frame">`,
    '/popup': `<style>${rule('.yes-popup')}</style><p class="yes-popup no-elsewhere">`,
  });
  const { sheets, shown } = await probing(browser, { kind: 'survey' }, async (page) => {
    await page.goto(url);
    await page.locator('input').focus();
    const [popup] = await Promise.all([page.waitForEvent('popup'), page.getByText('Open').click()]);
    await popup.waitForLoadState();
  });
  const rules = sheets.flatMap((sheet) => sheet.rules).filter(({ selector }) => selector !== 'main');
  expect(rules).toHaveLength(21);
  expect(rules.filter(({ id, selector }) => shown.includes(id) !== selector.includes('yes'))).toEqual([]);
});

test('a declared shadow root is found when it ends a document that arrives in parts', async ({ browser, serve }) => {
  let sendRest = () => {};
  const url = await serve({
    '/': (_, response) => {
      response.setHeader('content-type', 'text/html').write('<!doctype html><section><img src="/parsed">');
      sendRest = () => response.end('<template shadowrootmode="open"><style>:host { top: 0 }</style></template>');
    },
    '/parsed': (_, response) => response.end(),
  });
  const { sheets, shown } = await probing(browser, { kind: 'survey' }, async (page) => {
    await page.goto(url, { waitUntil: 'commit' });
    await page.locator('img').waitFor({ state: 'attached' });
    sendRest();
    await page.waitForLoadState();
  });
  expect(sheets.flatMap(({ rules }) => rules)).toMatchObject([{ selector: ':host', id: shown[0] }]);
});

test('a large sheet is reported once, and its rules still count as used in later tests', async ({ browser }) => {
  const css = Array.from({ length: 100 }, (_, at) => `.large${at} { top: 0 }`).join('');
  const survey = (name) =>
    probing(browser, { kind: 'survey' }, (page) => page.setContent(`<style>${css}</style><p class="${name}">`));
  const [first, second] = [await survey('large1'), await survey('large2')];
  expect([second.sheets, second.shown]).toEqual([[], [first.sheets[0].rules[2].id]]);
});

test('a page that a script keeps changing is held still while a rule is switched', async ({ browser, project }) => {
  const html = `<style>p { cursor: pointer }</style><p id="count">0</p>
    <script>setInterval(() => count.textContent++, 5)</script>`;
  const [{ mutation }] = mutantsOf(await probing(browser, { kind: 'survey' }, (page) => page.setContent(html)), {});
  const context = await browser.newContext();
  await prepareContext(context);
  const page = await context.newPage();
  await context.addInitScript(inPage.initScript('install', { surveys: false, knownSheets: [] }));
  await page.goto(`data:text/html,${html}`);
  const studio = { timeout: 20_000, mask: [], run: await startRun(project.dir, { command: 'redcheck' }) };
  expect([...(await look(page, [mutation], studio)).values()]).toEqual([{ found: 'same' }]);
  await expect(page.locator('p')).not.toHaveText(await page.locator('p').innerText());
  await context.close();
});

test('one declaration goes off as it was written, and the rest of its rule stays', async ({ browser }) => {
  const html = '<style>p { --gap: 7px; margin: var(--gap); margin-top: 1px; b { top: 3px } }</style><p><b>';
  const survey = await probing(browser, { kind: 'survey' }, (page) => page.setContent(html));
  const styles = {};
  for (const { declaration, mutation } of mutantsOf(survey, {}, { rules: ['p'], declarations: true })) {
    const { off } = await probing(browser, { kind: 'try', mutation }, async (page) => {
      await page.setContent(html);
      styles[declaration] = await page
        .locator('b')
        .evaluate((b) => `${getComputedStyle(b.parentElement).margin}, ${getComputedStyle(b).top}`);
    });
    expect(off).toBe('held');
  }
  expect(styles).toEqual({
    '--gap: 7px': '1px 0px 0px, 3px',
    'margin: var(--gap)': '1px 0px 16px, 3px',
    'margin-top: 1px': '7px, 3px',
  });
});

test('a page that puts the rule back is noticed', async ({ browser }) => {
  const html = '<style>.mended { top: 0 }</style><p class="mended">';
  const [{ mutation }] = mutantsOf(await probing(browser, { kind: 'survey' }, (page) => page.setContent(html)), {});
  const { off } = await probing(browser, { kind: 'try', mutation }, async (page) => {
    await page.setContent(html);
    await page.evaluate(() => document.styleSheets[0].cssRules[0].style.setProperty('top', '0'));
  });
  expect(off).toBe('lost');
});
