name: Build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  library:
    strategy:
      fail-fast: false
      matrix:
        include:
          # The oldest runner, because the library needs a glibc as new as the one it was linked with.
          - { platform: linux, os: ubuntu-22.04 }
          - { platform: windows, os: windows-latest }
          - { platform: macos, os: macos-latest }
          - { platform: android, os: ubuntu-latest }
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: dtolnay/rust-toolchain@1.95.0
      - uses: Swatinem/rust-cache@v2
        with:
          key: ${{ matrix.platform }}
      - run: cargo xtask dist ${{ matrix.platform }}
      - uses: actions/upload-artifact@v4
        with:
          name: library-${{ matrix.platform }}
          path: target/dist/bin/
          if-no-files-found: error

  zip:
    needs: library
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: dtolnay/rust-toolchain@1.95.0
      - uses: actions/download-artifact@v4
        with:
          pattern: library-*
          merge-multiple: true
          path: libraries
      - run: cargo xtask dist --prebuilt libraries
      - uses: actions/upload-artifact@v4
        with:
          name: zip
          path: target/dist/*.zip
          if-no-files-found: error

  test:
    needs: zip
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: dtolnay/rust-toolchain@1.95.0
        with:
          components: clippy, rustfmt
      - uses: Swatinem/rust-cache@v2
      - uses: actions/download-artifact@v4
        with:
          name: zip
          path: download
      - name: Run every test, installing the zip that will be released
        run: DUNGEON_ADDON_ZIP="$(ls download/*.zip)" cargo xtask test

  # Each platform's dungeons are compared with the one committed catalogue, and so with each other's.
  catalogue:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: dtolnay/rust-toolchain@1.95.0
      - run: cargo run --release -p dungeon-catalogue | diff tests/seed_catalogue.txt -
      - if: runner.os == 'Linux'
        run: cargo xtask test-release wasm

  release:
    if: github.ref_type == 'tag'
    needs: [test, catalogue]
    runs-on: ubuntu-latest
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: zip
      - name: Attach the zip, whose version must be the tag's
        run: |
          zip="dungeon_generator-${GITHUB_REF_NAME#v}.zip"
          test -f "$zip"
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --draft --generate-notes
          gh release upload "$GITHUB_REF_NAME" "$zip" --clobber
