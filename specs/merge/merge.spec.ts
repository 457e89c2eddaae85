import fs from 'node:fs';
import { mergeShards } from '../../support/merge/merge.js';
import { listRuns } from '../../support/runs/history.js';
import { expect, test } from '../helpers/test.js';

test('shards from separate processes join into one run that is judged, approved and pruned', async ({ project }) => {
  project
    .write({ 'a.html': 'A', 'b.html': 'B', 'c.html': 'C', 'goldens/gone@400.png': '' })
    .configure({ widths: [400] });
  const shards = await Promise.all(['1/2', '2/2'].map((shard) => project.cli(['check', '--shard', shard, '--json'])));
  expect(shards.map(({ json }) => [json.shots.length, json.orphans])).toEqual([
    [2, undefined],
    [1, undefined],
  ]);
  fs.renameSync(project.path('.paintproof/runs'), project.path('artifacts'));
  const [one, two] = shards.map(({ json }) => project.path('artifacts', json.run));

  await expect(mergeShards(project.dir, [one])).rejects.toThrow('lack shard 2/2');
  await expect(mergeShards(project.dir, [one, one, two])).rejects.toThrow('shard 1/2 twice');
  const withRecord = (changes) => {
    const record = JSON.parse(fs.readFileSync(`${two}/run.json`));
    return project.write({ 'edited/run.json': JSON.stringify({ ...record, ...changes }) }).path('edited');
  };
  await expect(mergeShards(project.dir, [one, withRecord({ commit: { id: 'f00', subject: '' } })])).rejects.toThrow(
    'mix commits',
  );
  await expect(mergeShards(project.dir, [one, withRecord({ exitStatus: null })])).rejects.toThrow('did not finish');
  expect(await listRuns(project.dir)).toEqual([]);

  const merged = await project.cli(['merge', 'artifacts', '--json']);
  expect(merged.status).toBe(1);
  expect(merged.json.runs).toMatchObject([{ command: 'check', shots: { length: 3 }, orphans: ['gone@400'] }]);
  expect((await project.cli(['approve', '--all', '--prune'])).status).toBe(0);
  expect(project.list('goldens/*')).toEqual(['goldens/a@400.png', 'goldens/b@400.png', 'goldens/c@400.png']);
});

test("the specs' shards give one verdict and one count", async ({ project }) => {
  project.spec(`test('a', () => expect(1).toBe(1)); test('b', () => expect(1).toBe(2));`, { fullyParallel: true });
  await Promise.all(['1/2', '2/2'].map((shard) => project.cli(['test', `--shard=${shard}`])));
  const merged = await project.cli(['merge', '.paintproof/runs']);
  expect(merged.status).toBe(1);
  expect(merged.stdout).toMatch(/Failed shards: 2\/2\n\n1 passed, 1 failed, 0 skipped\n$/);
});

test("an audit's shards give one finding for a shared fault, and only their merge knows what is mended", async ({
  project,
}) => {
  test.slow();
  const wide = '<body style="margin:0"><p style="width:500px;background:#79b">Wide</p>';
  const fault = { rule: 'off-screen', where: 'p', widths: [400, 400] };
  const faults = ['/a.html', '/b.html', '/gone.html'].map((page) => ({ page, ...fault }));
  project
    .write({ 'a.html': wide, 'b.html': wide, 'audit-baseline.json': JSON.stringify({ version: 1, faults }) })
    .configure({ audit: { widths: [400, 400] } });
  const shards = await Promise.all(['1/2', '2/2'].map((shard) => project.cli(['audit', '--shard', shard])));
  expect(shards.map(({ status }) => status)).toEqual([0, 0]);
  const merged = await project.cli(['merge', '.paintproof/runs', '--json']);
  expect(merged.status).toBe(1);
  expect(merged.json.runs).toMatchObject([{ known: [{ pages: ['/a.html', '/b.html'] }], mended: [faults[2]] }]);
});
