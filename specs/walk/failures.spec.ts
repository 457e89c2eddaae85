import { execFile } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import net from 'node:net';
import { promisify } from 'node:util';
import { button, expect, pressing, SOON, test } from './helpers.js';

const independent = (steps) => steps.map((step) => ({ needs: [], ...step }));

test('a hole that misses its control fails the step, and the control gets nothing', async ({ take, page }) => {
  const other = (title, act) => pressing('right', { title, target: (page) => page.locator('#wrong'), act, ...SOON });
  const { rows, ok } = await take(
    `${button('wrong')} ${button('right')} <input> <select><option>a<option>b</select>`,
    independent([
      other('click', (_, page) => page.click('#right')),
      other('type', (_, page) => page.fill('input', 'text')),
      other('key', (_, page) => page.press('#right', 'Enter')),
      {
        ...other('select', (_, page) => page.selectOption('select', 'b')),
        until: (page) => expect(page.locator('select')).toHaveValue('b'),
      },
      pressing('wrong', { title: 'script', act: (target) => target.dispatchEvent('click') }),
    ]),
  );
  expect(ok).toBe(false);
  expect(rows.click.detail).toBe(
    "The hole misses the control: the action was a click on #right, outside the hole over locator('#wrong').",
  );
  expect(rows.type.detail).toContain('the action was typing in input');
  expect(rows.key.detail).toContain('the action was a key press in #right');
  expect(rows.select.detail).toContain('No input went through the hole');
  expect(rows.script.detail).toContain('No input went through the hole');
  await expect(page.locator('html')).not.toHaveAttribute('data-right');
  await expect(page.locator('input')).toHaveValue('');
});

test('a control that a person could not see or reach fails, though Playwright could click it', async ({ take }) => {
  const { rows, statuses } = await take(
    `<div style="height: 40px; overflow: hidden" id="shell"><div style="height: 200px"></div>${button('clipped')}</div>
     ${button('faded', 'opacity: 0')}
     <p style="position: relative">${button('covered')}<b style="position: absolute; inset: -4px; background: red; pointer-events: none"></b>
     <p style="position: relative">${button('glazed')}<i style="position: absolute; inset: -4px"></i>`,
    independent([
      ...['clipped', 'faded', 'covered', 'glazed'].map((id) => pressing(id, SOON)),
      { title: 'only looked at', target: (page) => page.locator('#glazed') },
    ]),
  );
  expect(statuses).toEqual(['failed', 'failed', 'failed', 'failed', 'passed', 'passed']);
  expect(rows.clipped.error).toMatch(/^A person could not see locator\('#clipped'\).*a wheel does not scroll #shell/);
  expect(rows.faded.error).toContain('opacity');
  expect(rows.covered.error).toContain('covered by b');
  expect(rows.glazed.error).toMatch(/could not click.*would land on i/);
});

test('an outcome that never comes fails with the reason that the assertion gave', async ({ take, run }) => {
  const until = (page) => expect(page.locator('p')).toHaveText('Saved', { timeout: 300 });
  const { rows } = await take(`${button('save')}<p>Draft</p>`, [pressing('save', { until, ...SOON })]);
  expect(rows.save.status).toBe('failed');
  expect(rows.save.error).toMatch(/^The outcome never came: expect\(locator\)\.toHaveText/);
  expect(fs.statSync(run.imageFile(rows.save.screenshot)).size).toBeGreaterThan(1000);
  expect(rows.save.screenshot).not.toBe(rows.save.picture);
});

test('an outcome that already held fails before the action, however many assertions it has', async ({ take, page }) => {
  const saved = (page) => expect(page.locator('p')).toHaveText('Saved');
  const many = async (page) => {
    for (let turn = 0; turn < 60; turn++) await saved(page);
  };
  const { steps } = await take(
    `${button('save')}<p>Saved</p>`,
    independent([saved, many, () => true].map((until) => pressing('save', { until }))),
  );
  expect(steps.slice(0, 3).map(({ detail }) => detail)).toEqual(Array(3).fill(expect.stringContaining('already held')));
  await expect(page.locator('html')).not.toHaveAttribute('data-save');
});

test('an outcome that already held is found when a slow server, command or database has to say so', async ({
  take,
  serve,
}) => {
  const slow = (_, response) => setTimeout(() => response.setHeader('access-control-allow-origin', '*').end(), 500);
  const url = await serve({ '/': slow });
  const connection = net.connect(new URL(url).port, '127.0.0.1');
  const askers = [
    () => fetch(url),
    (page) => page.request.get(url),
    (page) => page.evaluate(async (address) => (await fetch(address)).status, url),
    () => promisify(execFile)('sleep', ['0.5']),
    () => connection.write('GET / HTTP/1.1\r\nhost: a\r\nconnection: close\r\n\r\n') && once(connection, 'data'),
  ];
  const { steps } = await take(button('save'), independent(askers.map((until) => pressing('save', { until }))));
  expect(steps.slice(0, 5).map(({ detail }) => detail)).toEqual(Array(5).fill(expect.stringContaining('already held')));
});

test('a selector that no longer matches fails by name, blocks what depends on it, and the rest go on', async ({
  take,
}) => {
  const { rows, statuses } = await take(`${button('first')}${button('second')}${button('third')}`, [
    pressing('renamed', SOON),
    pressing('first'),
    { title: 'counts', check: () => 'never' },
    pressing('second', { needs: [] }),
    { title: 'faulty', check: () => expect(1).toBe(2) },
    pressing('third'),
    { title: 'needy', needs: ['faulty'], check: () => 'never' },
    { title: 'false', check: () => false },
  ]);
  expect(statuses).toEqual([
    'failed',
    'blocked',
    'blocked',
    'passed',
    'failed',
    'passed',
    'blocked',
    'failed',
    'passed',
  ]);
  expect(rows.renamed.detail).toContain("Nothing matches locator('#renamed')");
  expect(rows.first.detail).toBe('Needs "renamed"');
  expect(rows.faulty.detail).toMatch(/Expected: 2\nReceived: 1/);
});

test('a step known to be broken lets the walk pass, with its errors', async ({ take }) => {
  const { ok, rows } = await take('<button id="save" onclick="nothing()">Save</button>', [
    pressing('save', { broken: 'the handler is missing', ...SOON }),
  ]);
  expect(rows.save).toMatchObject({ status: 'broken', detail: 'the handler is missing' });
  expect(ok).toBe(true);
});

test('a step known to be broken fails the walk once it passes', async ({ take }) => {
  const { ok, rows } = await take(button('save'), [pressing('save', { broken: 'the handler is missing' })]);
  expect(rows.save.detail).toBe('It passes, but is marked as broken (the handler is missing). Remove `broken`.');
  expect(ok).toBe(false);
});

test('a request that `offline` cut off is no failure', async ({ take }) => {
  // This repository's own browser is offline, so the name is never looked up.
  const site = `<img src="http://cdn.localhost/logo.png">${button('save')}`;
  expect((await take(site, [pressing('save')])).ok).toBe(false);
  expect((await take(site, [pressing('save')], { offline: true })).ok).toBe(true);
});

test('uncaught errors and failed requests fail the closing step, across navigations', async ({ take }) => {
  const { steps, ok } = await take(
    {
      '/': '<script>throw new TypeError("early")</script><img src="/gone.png?token=secret"><img src="/ad.png"><a href="/next">On</a>',
      '/next': `<script>Promise.reject(new Error('late')); fetch('/cut').catch(() => {})</script>${button('save')}`,
      '/cut': (request) => request.socket.destroy(),
    },
    [
      {
        title: 'On',
        target: (page) => page.getByRole('link'),
        act: (link) => link.click(),
        until: (page) => page.waitForURL(/next/),
      },
    ],
    { ignore: [/ad\.png/] },
  );
  expect(ok).toBe(false);
  expect(
    steps[1].error
      .replace(/http:\/\/[^/]+/g, '')
      .split('\n')
      .sort(),
  ).toEqual([
    '404 from GET /gone.png (during the start)',
    'Uncaught Error: late (during "On")',
    'Uncaught TypeError: early (during the start)',
    'net::ERR_EMPTY_RESPONSE from GET /cut (during "On")',
  ]);
});

test('a start page that is not there blocks every step', async ({ take }) => {
  const { steps, statuses } = await take({}, [pressing('save')]);
  expect(statuses).toEqual(['failed', 'blocked', 'blocked']);
  expect(steps[0].detail).toContain('answered with status 404');
});

test('a page that closes in a step leaves a finished table, and no known fault excuses it', async ({ take, run }) => {
  const { rows, statuses } = await take(button('save'), [
    { title: 'closing', broken: 'other reasons', check: (page) => page.close().then(() => new Promise(() => {})) },
    pressing('save'),
  ]);
  expect(statuses).toEqual(['failed', 'blocked', 'blocked']);
  expect(rows.closing.detail).toBe('The page was closed.');
  expect(fs.readFileSync(`${run.dir}/entries/walks/trial.md`, 'utf8')).toContain('| closing | | failed |');
});
