// Only a type is imported: the gate reads this file in a workspace where nothing is built yet.
import type { UserConfig } from './support/config/schema.js';

export default {
  app: { build: 'tsx scripts/build.ts {bin}', serve: 'sh specs/web/serve-sample.sh {bin}' },
  offline: true,
  baseline: { otherRenderer: 'redraw', install: false, prepare: 'npm run --silent build' },
  skips: [
    {
      component: 'golden:history',
      test: 'specs/web/',
      jobs: ['*'],
      owner: 'maintainers',
      runsIn: 'lanes',
      reason: 'A source archive or a shallow clone has no commit to redraw the goldens from',
    },
  ],
  lanes: {
    lint: { run: 'npm run --silent lint', group: 'static', fast: true },
    types: { run: 'npm run --silent types', group: 'static', fast: true },
    drift: {
      run: 'npm run --silent docs',
      group: 'static',
      fast: true,
      regenerates: ['docs/{cli,config,refusals}.md'],
    },
    build: { run: 'npm run --silent build', group: 'static' },
    // The revision's own build runs its specs, not the one that runs the gate.
    specs: { run: 'node dist/cli.js test --project=unit --project=browser', needs: ['build'] },
    long: { run: 'node dist/cli.js test --project=long', needs: ['build'], slow: true },
    redcheck: {
      run: 'node dist/cli.js redcheck --sheet web/ui/styles --budget 55m --project=browser specs/web/screens specs/web/squeeze specs/web/states',
      needs: ['build'],
      slow: true,
      timeout: 60 * 60_000,
    },
  },
} satisfies UserConfig;
