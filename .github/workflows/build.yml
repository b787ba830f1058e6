name: Build

on:
  push:
    branches: [main]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  # On Debian, xtask gets a Godot with software rendering.
  test-linux:
    runs-on: ubuntu-24.04
    container: rust:1-bookworm
    steps:
      - uses: actions/checkout@v4
      - uses: Swatinem/rust-cache@v2
      - run: bash .ci/run
      - run: cargo package --package sky-core

  test-others:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-2025, macos-26]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable && rustup default stable
      - uses: Swatinem/rust-cache@v2
      # These runners cannot render.
      - run: for suite in rust headless physics network; do cargo xtask test "$suite"; done
      - run: cargo xtask package

  # The runners have the Android NDK and Xcode.
  phones:
    strategy:
      fail-fast: false
      matrix:
        include:
          - os: ubuntu-24.04
            platforms: android android-x86-64
            targets: aarch64-linux-android x86_64-linux-android
          - os: macos-26
            platforms: ios
            targets: aarch64-apple-ios
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - run: rustup update stable && rustup default stable && rustup target add ${{ matrix.targets }}
      - uses: Swatinem/rust-cache@v2
      - run: cargo xtask library ${{ matrix.platforms }}
      - uses: actions/upload-artifact@v4
        with:
          name: libraries-${{ matrix.os }}
          path: dist/libraries

  # Not on Debian, so that xtask takes the official editor that goes with the official templates.
  zip:
    needs: phones
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      # The web's build uses unstable flags, which any new version may change.
      - run: rustup install 1.95.0 && rustup default 1.95.0
      - uses: Swatinem/rust-cache@v2
      - name: Get the tools
        run: |
          sudo apt-get update && sudo apt-get install -y xvfb libgl1 libgl1-mesa-dri libxcursor1 libxinerama1
          rustup component add rust-src
          rustup target add x86_64-pc-windows-gnu aarch64-apple-darwin x86_64-apple-darwin aarch64-unknown-linux-gnu
          python3 -m venv /opt/zig && /opt/zig/bin/pip install ziglang==0.17.1 cargo-zigbuild==0.24.1
          git clone --depth 1 --branch 4.0.20 https://github.com/emscripten-core/emsdk /opt/emsdk
          /opt/emsdk/emsdk install 4.0.20 && /opt/emsdk/emsdk activate 4.0.20
          printf '%s\n' /opt/zig/bin /opt/emsdk/upstream/emscripten >> "$GITHUB_PATH"
      - uses: actions/download-artifact@v4
        with:
          pattern: libraries-*
          merge-multiple: true
          path: dist/phones
      - run: cargo xtask package --all --libraries dist/phones
      - name: Try it in the official web templates
        run: for suite in web web-threads; do cargo xtask test "$suite" agreement; done
        env:
          CHROME_BIN: google-chrome
          SKY_ZIP: dist/sky_director.zip
      - uses: actions/upload-artifact@v4
        with:
          name: sky_director
          path: dist/sky_director.zip

  release:
    if: github.ref_type == 'tag'
    needs: [test-linux, test-others, zip]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: sky_director
      - run: |
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes
          gh release upload "$GITHUB_REF_NAME" sky_director.zip --clobber
