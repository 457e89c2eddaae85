import fs from 'node:fs';
import { sha256 } from '../../support/host/files.js';
import { CLI } from '../helpers/project.js';
import { CHANGED, expect, test, UNSTABLE } from './fixtures.js';

const CANDIDATES = ['index@375', 'index@768', 'orders@375', 'orders@768', 'returns@375', 'returns@768'];
const allApproved = (names) => Object.fromEntries(names.map((name) => [name, 'approved']));

test('an approval stores the reviewed bytes, and an undo puts back the old ones', async ({ review }) => {
  const approved = await review.decide('approved', ['orders@375', 'returns@375'], { reason: 'As designed' });
  expect(approved.shots[0]).toEqual({ name: 'orders@375', standing: { verdict: 'approved', reason: 'As designed' } });
  expect(review.changes()).toEqual(allApproved(['orders@375', 'returns@375']));

  await review.decide('pending', ['orders@375']);
  await review.decide('rejected', ['returns@375']);
  expect(review.changes()).toEqual({});
  const shots = await review.shots();
  expect([shots['orders@375'].standing, shots['returns@375'].standing]).toEqual([
    { verdict: 'pending' },
    { verdict: 'rejected' },
  ]);
});

const STALE = {
  'the golden has changed': [
    /golden of orders@768 has changed/,
    (review) => review.project.write({ 'goldens/orders@768.png': 'newer' }),
  ],
  'the candidate file was altered': [
    /not as the run wrote it/,
    (review) => review.project.write({ [review.imagePath('orders@768')]: 'altered' }),
  ],
  'the record names another candidate': [
    /changed since you saw it/,
    (review) =>
      review.rewrite((_record, shots) =>
        Object.assign(shots['orders@768'].images, { actual: shots['orders@375'].images.actual }),
      ),
  ],
  'a newer run drew it differently': [
    /newer run 2026 drew orders@768 differently/,
    (review) => {
      const record = { ...review.record(), id: '2026', startedAt: '2026-01-01T00:00:00Z' };
      record.shots.find(({ name }) => name === 'orders@768').images.actual = sha256('newer');
      review.project.write({ '.paintproof/runs/2026/run.json': JSON.stringify(record) });
    },
  ],
  'another tab has rejected it': [/orders@768 is now rejected/, (review) => review.decide('rejected', ['orders@768'])],
  'the run did not finish': [
    /did not finish/,
    (review) => review.rewrite((record) => Object.assign(record, { exitStatus: null })),
  ],
};

for (const [when, [message, happen]] of Object.entries(STALE)) {
  test(`a whole group is refused when ${when}`, async ({ review }) => {
    const seen = await review.shots();
    await happen(review);
    const shots = ['orders@375', 'orders@768'].map((name) => ({ name, image: seen[name].image, was: 'pending' }));
    const answer = await review.api(`runs/${CHANGED}/decisions`, { verdict: 'approved', shots });
    expect(answer).toMatchObject({ status: 409, error: expect.stringMatching(message) });
    expect(review.changes()['orders@375']).toBeUndefined();
  });
}

test('an undo leaves alone a golden that has changed since the approval', async ({ review }) => {
  await review.decide('approved', ['orders@375']);
  const { image } = (await review.shots())['orders@375'];
  review.project.write({ 'goldens/orders@375.png': 'from a pull' });
  await review.api(`runs/${CHANGED}/decisions`, {
    verdict: 'pending',
    shots: [{ name: 'orders@375', image, was: 'approved' }],
  });
  expect(review.project.read('goldens/orders@375.png').toString()).toBe('from a pull');
});

test('an undo restores the stored golden, not the one that the run redrew', async ({ review }) => {
  review.rewrite((_record, { 'orders@375': shot, 'index@375': other }) => {
    fs.rmSync(review.project.path(review.imagePath('orders@375', 'expected')));
    shot.redrawn = { commit: 'abc', golden: shot.images.expected };
    shot.images.expected = other.images.expected;
  });
  await review.decide('approved', ['orders@375']);
  expect(review.changes()).toEqual({ 'orders@375': 'approved' });
  await review.decide('pending', ['orders@375']);
  expect(review.changes()).toEqual({});
});

test('an unstable shot cannot be approved', async ({ review }) => {
  const { name, images } = review.record(UNSTABLE).shots.find(({ outcome }) => outcome === 'unstable');
  const answer = await review.api(`runs/${UNSTABLE}/decisions`, {
    verdict: 'approved',
    shots: [{ name, image: images.actual }],
  });
  expect(answer).toMatchObject({ status: 409, error: expect.stringContaining('is unstable') });
  expect(review.changes()).toEqual({});
});

test('an orphan is deleted only once nothing fails, and can be brought back', async ({ review }) => {
  expect((await review.decide('approved', ['sale@768'])).error).toContain('Nothing is pruned');
  await review.decide('approved', CANDIDATES);
  await review.decide('approved', ['sale@768']);
  expect(review.changes()['sale@768']).toBe('deleted');
  await review.decide('pending', ['sale@768']);
  expect(review.changes()).toEqual(allApproved(CANDIDATES));
});

test('`approve --all` spares a rejected shot, also in a rerun that drew the same bytes', async ({
  review,
  project,
}) => {
  await review.decide('rejected', ['orders@768'], { reason: 'Too pink' });
  fs.renameSync(project.path('.paintproof/runs', CHANGED), project.path('.paintproof/runs/2026'));
  const { stdout } = await project.cli(['approve', '--all']);
  fs.renameSync(project.path('.paintproof/runs/2026'), project.path('.paintproof/runs', CHANGED));
  expect(stdout).toMatch(/rejected.*orders@768.*Too pink/);
  expect(review.changes()).toEqual(allApproved(CANDIDATES.filter((name) => name !== 'orders@768')));
  expect((await review.shots())['index@375'].standing.verdict).toBe('approved');
});

test('`approve --prune` spares an orphan that was kept', async ({ review, project }) => {
  await review.decide('rejected', ['sale@768']);
  expect((await project.cli(['approve', '--all', '--prune'])).status).toBe(0);
  expect(review.changes()).toEqual(allApproved(CANDIDATES));
});

test('tabs and the CLI at once lose no decision', async ({ review, project }) => {
  const [byCli, ...byTabs] = CANDIDATES;
  const verdictOf = (name) => (name.startsWith('orders') ? 'rejected' : 'approved');
  await Promise.all([
    project.cli(['approve', byCli]),
    ...byTabs.map((name) => review.decide(verdictOf(name), [name], { reason: name })),
  ]);
  const shots = await review.shots();
  expect(byTabs.map((name) => shots[name].standing)).toEqual(
    byTabs.map((name) => ({ verdict: verdictOf(name), reason: name })),
  );
  expect(review.changes()).toEqual(allApproved(CANDIDATES.filter((name) => verdictOf(name) === 'approved')));
});

test('a kill in the middle of an approval corrupts nothing, and the rest can be approved', async ({
  review,
  project,
}) => {
  project.write({
    'kill.cjs': `const fs = require('node:fs/promises'), { rename } = fs;
      fs.rename = (from, to) => to.endsWith('orders@375.png') ? process.kill(process.pid, 'SIGKILL') : rename(from, to);
      require('node:module').syncBuiltinESMExports();`,
  });
  const env = { NODE_OPTIONS: `--require ${project.path('kill.cjs')}` };
  expect((await project.start(CLI, ['approve', '--all'], { env }).finished).status).toBeNull();
  expect(project.list('goldens/.*.tmp')).toHaveLength(1);
  const verdicts = Object.values(await review.shots()).flatMap(({ name, standing }) =>
    standing?.verdict === 'approved' ? name : [],
  );
  expect(verdicts).toEqual(['index@375', 'index@768']);

  // As it is a few seconds later, when the dead holder's lock has lapsed.
  fs.utimesSync(project.path('.paintproof/goldens.lock'), 0, 0);
  await review.decide('approved', CANDIDATES);
  expect(review.changes()).toEqual(allApproved(CANDIDATES));
});
