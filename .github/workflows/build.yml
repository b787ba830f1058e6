name: Build

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  # Debian 12 has the oldest glibc that the library should need, and xtask gets software rendering for it.
  linux:
    runs-on: ubuntu-24.04
    container: rust:1-bookworm
    steps:
      - uses: actions/checkout@v4
      - uses: Swatinem/rust-cache@v2
      - run: bash .ci/run
      - run: cargo package --package sky-core
      - run: mkdir libraries && cp target/release/libsky_director.so libraries/libsky_director.linux.x86_64.so
      - uses: actions/upload-artifact@v4
        with:
          name: library-linux
          path: libraries

  other:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-2022, macos-14]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable && rustup default stable
      - uses: Swatinem/rust-cache@v2
      # These runners cannot render.
      - run: for suite in rust headless network; do cargo xtask test "$suite"; done
      - run: mkdir libraries
      - if: runner.os == 'Windows'
        env:
          RUSTFLAGS: -C target-feature=+crt-static
        run: |
          cargo build --release --package sky-godot
          cp target/release/sky_director.dll libraries/sky_director.windows.x86_64.dll
      - if: runner.os == 'macOS'
        run: |
          rustup target add x86_64-apple-darwin aarch64-apple-darwin
          cargo build --release --package sky-godot --target x86_64-apple-darwin --target aarch64-apple-darwin
          lipo -create target/*-apple-darwin/release/libsky_director.dylib -output libraries/libsky_director.macos.dylib
      - uses: actions/upload-artifact@v4
        with:
          name: library-${{ matrix.os }}
          path: libraries

  zip:
    needs: [linux, other]
    runs-on: ubuntu-24.04
    container: rust:1-bookworm
    steps:
      - uses: actions/checkout@v4
      - uses: Swatinem/rust-cache@v2
      - uses: actions/download-artifact@v4
        with:
          pattern: library-*
          merge-multiple: true
          path: libraries
      - run: cargo xtask package --libraries libraries
      - uses: actions/upload-artifact@v4
        with:
          name: sky_director
          path: dist/sky_director.zip
