import { CLI } from '../helpers/project.js';
import { expect, test } from '../helpers/test.js';

test('--watch builds and checks again after each save, and outlives a broken build', async ({ project }) => {
  project.write({
    'src/index.html': '<link rel=stylesheet href=site.css><h1>Orders</h1>',
    'src/site.css': 'h1 { color: black; }',
  });
  project.configure({
    app: { build: '! grep broken src/site.css && mkdir -p www && cp src/* www', dir: 'www' },
    widths: [400],
  });
  const { child, seen, finished } = project.start(CLI, ['check', '--watch']);
  const printed = (text) => expect.poll(() => seen.output, { timeout: 60_000 }).toMatch(text);
  try {
    await printed(/1 new.*Watching/s);
    await project.cli(['approve', '--all']);
    project.write({ 'src/site.css': 'broken' });
    await printed(/app.build failed/);
    project.write({ 'src/site.css': 'h1 { color: navy; }' });
    await printed(/Saved src\/site.css.*h1 +color.*1 changed/s);
    expect(seen.output).not.toMatch(/Saved (www|goldens)/);
  } finally {
    child.kill('SIGINT');
  }
  expect((await finished).status).toBe(130);
});
