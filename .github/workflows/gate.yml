name: gate

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: gate-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

defaults:
  run:
    shell: bash

jobs:
  plan:
    runs-on: ubuntu-latest
    outputs:
      matrix: ${{ steps.list.outputs.matrix }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
          cache: npm
      - run: node scripts/install.mjs && npm run --silent build
      - id: list
        run: |
          matrix=$(node dist/cli.js gate HEAD --list --json | jq --compact-output .matrix)
          echo "matrix=$matrix" >> "$GITHUB_OUTPUT"

  lanes:
    name: ${{ matrix.name }}
    needs: plan
    runs-on: ubuntu-latest
    # The goldens are drawn by Debian's Chromium, which the set-up installs.
    container: node:20-bookworm
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix: ${{ fromJSON(needs.plan.outputs.matrix) }}
    steps:
      - uses: actions/checkout@v4
        with:
          # The report names who last changed a failing line.
          fetch-depth: 0
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE"
      - run: npm run --silent setup -- --specs
      - run: xargs node dist/cli.js gate HEAD --verbose <<< "$LANES"
        env:
          LANES: ${{ matrix.args }}
      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: gate-${{ strategy.job-index }}
          include-hidden-files: true
          path: |
            .paintproof/gate/runs
            .paintproof/runs

  # The one check to require. GitHub counts a skipped job as passed, so this one always runs.
  gate:
    if: always()
    needs: lanes
    runs-on: ubuntu-latest
    steps:
      - run: test "$RESULT" = success
        env:
          RESULT: ${{ needs.lanes.result }}
