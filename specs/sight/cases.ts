import fs from 'node:fs';
import { expect, test } from '../helpers/test.js';

export const samples = JSON.parse(fs.readFileSync(new URL('sample-cases.json', import.meta.url), 'utf8'));

/** 160 by 40, at 20,20 unless something moves it. */
export const button = (style = '', attributes = '') =>
  `<button id=t ${attributes} style="width:160px;height:40px;border:0;background:#1558d6;color:#fff;${style}">Save report</button>`;
/** Over all of a `button`, or with `left:100px` its right half. */
export const cover = (style = '', content = '') =>
  `<div id=x style="position:absolute;left:0;top:0;width:400px;height:200px;background:#eee;${style}">${content}</div>`;
export const wrap = (style, content) => `<div id=x style="${style}">${content}</div>`;
export const gap = (height) => `<div style="height:${height}px"></div>`;
export const frame = (content, style = '') =>
  `<iframe id=f style="border:0;${style}" srcdoc="${`<body style='margin:0'>${content}`.replaceAll('"', '&quot;')}"></iframe>`;

export async function show(page, body) {
  // setContent alone would keep the last case's timers and its content security policy.
  await page.goto('about:blank');
  await page.setContent(samples.head + body);
  return (body.includes('<iframe id=f') ? page.frameLocator('#f') : page).locator('#t');
}

/** `cases` maps a name to `[body, verdict, part of the summary]`. */
export async function expectVerdicts(page, measure, cases) {
  test.slow();
  for (const [name, [body, verdict, summary = '']] of Object.entries(cases)) {
    const result = await measure(await show(page, body));
    const got = `${result.verdict}: ${result.summary}`;
    expect.soft(got, name).toMatch(new RegExp(`^${verdict}: `));
    if (result.verdict === verdict)
      expect.soft(got, name)[typeof summary === 'string' ? 'toContain' : 'toMatch'](summary);
  }
}
