# Packages the sample game with electron-builder on each system, and verifies every installer where it belongs.
name: Packaged

on:
  workflow_dispatch:
  push:
    branches: [main]
  pull_request:
    paths:
      - harness/packaged/**
      - harness/browser/**
      - harness/run/**
      - test/packages/**
      - .github/workflows/packaged.yml

permissions:
  contents: read

jobs:
  verify:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { os: ubuntu-latest, formats: deb AppImage tar.gz }
          - { os: windows-latest, formats: exe zip }
          - { os: macos-latest, formats: dmg zip }
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          # Electron's own package needs 22.
          node-version: 22
          cache: npm
      - run: npm ci

      - name: Install the tools for Linux
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y xvfb squashfs-tools libgtk-3-0t64 libnss3 libasound2t64 libgbm1
          # Ubuntu keeps user namespaces, which Chromium's sandbox needs, from programs that are not installed.
          sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - name: Install the tools for macOS
        if: runner.os == 'macOS'
        run: brew install sevenzip

      - name: Package the sample game
        working-directory: test/packages/electron
        run: npm install && npx electron-builder --publish never

      - name: Verify each installer
        env:
          FORMATS: ${{ matrix.formats }}
        run: |
          page=design/games/combo/index.html
          hash=$(openssl dgst -sha256 -r "$page" | cut -c1-64)
          for format in $FORMATS; do
            node dist/cli.js verify:packaged "test/packages/electron/dist/combo.$format" combo \
              --expect "game/index.html=$hash"
          done

      - uses: actions/upload-artifact@v4
        if: ${{ !cancelled() }}
        with:
          name: packaged-${{ matrix.os }}
          path: design/tests/reports
