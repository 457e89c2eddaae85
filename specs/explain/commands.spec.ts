import { expect, test } from '../helpers/test.js';

const html = (body) => `<!doctype html><link rel=stylesheet href=site.css><h1>Shop</h1>${body}`;
const CHART = `<canvas id=chart></canvas><script>chart.getContext('2d').fillRect(0, 0, 9, 9)</script>`;
const css = (colour) => ({ 'site/site.css': `p { margin: 0 }\nh1 { color: ${colour} }` });
const EDIT = 'h1  color rgb(255, 0, 0) -> rgb(0, 0, 255)   site.css:2';

test('one edit is reported once, and its group approves only the shots that it alone explains', async ({ project }) => {
  project
    .write({ ...css('red'), 'site/a.html': html(''), 'site/b.html': html('<p>B') })
    .write({ 'site/text.html': html('<p>Old'), 'site/chart.html': html(CHART) })
    .configure({ app: { dir: 'site' }, widths: [320], height: 300, pages: ['/a', '/b', '/text', '/chart'] });
  await project.cli(['check']);
  await project.cli(['approve', '--all']);
  project.write({
    ...css('blue'),
    'site/text.html': html('<p>New'),
    'site/chart.html': html(CHART.replace('9, 9', '9, 19')),
  });

  const { json, status } = await project.cli(['check', '--json']);
  expect(status).toBe(1);
  expect(json.shots[0].causes).toMatchObject([
    {
      kind: 'style',
      selector: 'h1',
      property: 'color',
      before: 'rgb(255, 0, 0)',
      after: 'rgb(0, 0, 255)',
      source: 'site.css:2',
    },
  ]);
  const [{ id, shots, explained }] = json.groups;
  expect({ shots: shots.length, explained }).toEqual({ shots: 4, explained: ['a@320', 'b@320'] });
  const summary = project.read(`.paintproof/runs/${json.run}/logs/check.log`).toString();
  expect(summary.split(EDIT)).toHaveLength(2);
  expect(summary).toContain(`4 shots changed by one edit\n  ${EDIT}\n  shots: a@320, b@320, chart@320, text@320\n`);
  expect(summary).toContain(`approve the 2 with no other cause: npx paintproof approve --group ${id}`);
  expect(summary).toContain('text@320 changed\n  p  text "Old" -> "New"');

  const unknown = await project.cli(['approve', '--group', 'nothing']);
  expect([unknown.status, unknown.stderr]).toEqual([2, expect.stringContaining(`${id}  ${EDIT}`)]);
  const one = await project.cli(['approve', '--group', id]);
  expect(one.stdout).toContain(
    'approved a@320\napproved b@320\nnot approved (another cause) chart@320: #chart  changed',
  );
  const every = await project.cli(['approve', '--json', ...json.groups.flatMap((group) => ['--group', group.id])]);
  expect(every.json).toMatchObject({ approved: ['a@320', 'b@320', 'text@320'], left: [{ name: 'chart@320' }] });
});

test("the matcher's failure gives the cause, and the page works afterwards", async ({ project }) => {
  project
    .write({ ...css('red'), 'site/index.html': html('') })
    .configure({ app: { dir: 'site' } })
    .spec(`test('shop', async ({ page }) => {
      await page.goto('/');
      await expect.soft(page).toMatchGolden('shop');
      await page.click('h1');
      console.log('still', await page.textContent('h1'));
    });`);
  await project.playwright(['--update-snapshots']);
  project.write(css('blue'));
  const { status, output } = await project.playwright();
  expect([status, output]).toEqual([1, expect.stringContaining(EDIT)]);
  expect(output).toContain('still Shop');
});
