# Plays every routine of this repository, the visual ones too, and uploads one report.
# A new Chromium may draw differently. To take its pictures as baselines:
#   gh run download -n harness-report -D report && node dist/cli.js approve --from report
name: nightly

on:
  schedule:
    - cron: "17 3 * * *"
  workflow_dispatch:

permissions:
  contents: read

jobs:
  play:
    runs-on: ubuntu-24.04
    timeout-minutes: 30
    # The system whose Chromium and fonts made the baselines.
    container:
      image: node:20-bookworm
      options: --init --shm-size=1g
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/cache@v4
        with:
          path: ~/.npm
          key: npm-${{ hashFiles('package-lock.json') }}
      - run: npm ci && npm run build
      - run: node dist/cli.js install-browser
      - run: node dist/cli.js run --shard ${{ matrix.shard }}/${{ strategy.job-total }} --filmstrip --out results
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: harness-shard-${{ matrix.shard }}
          path: results
          overwrite: true
          retention-days: 3

  report:
    needs: play
    if: ${{ !cancelled() }}
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
          cache: npm
      - run: npm ci && npm run build
      - uses: actions/download-artifact@v4
        with:
          pattern: harness-shard-*
          path: shards
      - run: node dist/cli.js merge-reports shards --reporter junit --out report
      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: harness-report
          path: report
          overwrite: true
          retention-days: 14
