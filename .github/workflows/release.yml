# Builds the packages for a version's tag, and puts them in a draft release.
# This workflow has not been run. Only its Linux steps have been tried, by hand.
name: release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        include:
          # An older system gives a program that runs on more of them.
          - { system: ubuntu-22.04, packages: linux windows web }
          - { system: macos-15, packages: macos }
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup default 1.96.0
      - if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install -y libasound2-dev libudev-dev gcc-mingw-w64-x86-64-win32 zip
          rustup target add wasm32-unknown-unknown x86_64-pc-windows-gnu
          cargo install --locked cargo-deb@3.8.0
      - run: cargo install --locked cargo-about@0.9.3 --features cli
      - run: packaging/dist ${{ matrix.packages }}
      - run: target/release/blocktape verify replays
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.system }}
          path: target/dist/*

  publish:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" ./* --repo "$GITHUB_REPOSITORY" --draft --notes "See CHANGELOG.md."
        env:
          GH_TOKEN: ${{ github.token }}
