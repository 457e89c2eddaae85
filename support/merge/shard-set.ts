import { describeRenderer } from '../browser/renderer.js';
import { Refusal } from '../host/errors.js';
import type { RunRecord } from '../runs/record.js';

/** What every shard of one run must agree on. A shard that drew nothing has no renderer, and so no say. */
const AGREEMENTS: Record<string, (record: RunRecord) => string | undefined> = {
  commits: ({ commit }) => commit?.id ?? 'no commit',
  'numbers of shards': ({ shard }) => String(shard?.total),
  renderers: ({ renderer }) => renderer && describeRenderer(renderer),
  baselines: ({ against, goldenSet, renderer }) => renderer && (against?.commit ?? goldenSet ?? 'goldens/'),
  arguments: ({ args }) =>
    args
      ?.join(' ')
      .replace(/ ?--shard[ =]\S+/, '')
      .trim() || 'none',
};

/** Refuses anything but each shard of one finished run, exactly once. */
export function refuseUnlessWhole(command: string, records: RunRecord[]): void {
  const refuse = (why: string, fix: string): Refusal => new Refusal(`The shards of \`${command}\` ${why}.`, fix);
  for (const [subject, factOf] of Object.entries(AGREEMENTS)) {
    const values = new Set(records.flatMap((record) => factOf(record) ?? []));
    if (values.size > 1)
      throw refuse(`mix ${subject}: ${[...values].join('; ')}`, 'Give the shards of one CI run alone.');
  }
  const total = records[0]?.shard?.total ?? 0;
  for (let index = 1; index <= total; index++) {
    const [record, twin] = records.filter(({ shard }) => shard?.index === index);
    if (!record) throw refuse(`lack shard ${index}/${total}`, 'Run it, and give its run folder too.');
    if (twin) throw refuse(`hold shard ${index}/${total} twice`, `Leave out run ${record.id} or ${twin.id}.`);
    if (record.exitStatus === null || record.error) {
      throw refuse(`include ${index}/${total}, which did not finish`, record.error ?? 'Run that shard again.');
    }
  }
}
