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
          # The program needs the glibc that it is built with, so it is built in an older container.
          - { system: ubuntu-24.04, container: "rust:1.96.0-bookworm", packages: linux windows web }
          - { system: macos-15, container: "", packages: macos }
    runs-on: ${{ matrix.system }}
    container: ${{ matrix.container }}
    steps:
      - uses: actions/checkout@v5
      - run: rustup default 1.96.0
      - if: runner.os == 'Linux'
        run: |
          apt-get update
          apt-get install -y libasound2-dev libudev-dev gcc-mingw-w64-x86-64-win32 lintian zip
          rustup target add wasm32-unknown-unknown x86_64-pc-windows-gnu
          cargo install --locked cargo-deb@3.8.0
      - run: cargo install --locked cargo-about@0.9.3 --features cli
      - run: packaging/dist ${{ matrix.packages }}
      - run: target/release/blocktape verify replays
      - if: runner.os == 'Linux'
        run: lintian --fail-on error target/dist/*.deb
      - uses: actions/upload-artifact@v6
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
      - uses: actions/download-artifact@v7
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" ./* --repo "$GITHUB_REPOSITORY" --draft --notes "See CHANGELOG.md."
        env:
          GH_TOKEN: ${{ github.token }}
