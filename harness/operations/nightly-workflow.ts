/** A GitHub Actions workflow for a user's game: every routine each night, in shards, with one merged report. */
export function nightlyWorkflow(): string {
  return `# Plays every routine each night, and uploads one report.
# To take its pictures as baselines: gh run download -n harness-report -D report && npx harness approve --from report
name: harness nightly

on:
  schedule:
    - cron: '17 3 * * *'
  workflow_dispatch:

permissions:
  contents: read

jobs:
  play:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
    steps:
      - uses: actions/checkout@v4
        with:
          lfs: true
${SET_UP}
      # The runner's Chrome is upgraded now and then, and may draw differently. HARNESS_BROWSER names a fixed one.
      - run: npx -p game-harness harness install-browser
      - run: npx -p game-harness harness run --shard \${{ matrix.shard }}/\${{ strategy.job-total }} --filmstrip --out results
      - uses: actions/upload-artifact@v4
        if: \${{ !cancelled() }}
        with:
          name: harness-shard-\${{ matrix.shard }}
          path: results
          overwrite: true
          retention-days: 3

  report:
    needs: play
    if: \${{ !cancelled() }}
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v4
${SET_UP}
      - uses: actions/download-artifact@v4
        with:
          pattern: harness-shard-*
          path: shards
      - run: npx -p game-harness harness merge-reports shards --out report
      - uses: actions/upload-artifact@v4
        if: \${{ !cancelled() }}
        with:
          name: harness-report
          path: report
          overwrite: true
          retention-days: 14
`;
}

const SET_UP = `      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - run: npm install
        if: hashFiles('package.json') != ''`;
