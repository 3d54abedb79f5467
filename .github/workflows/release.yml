name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

env:
  RUST: "1.95.0"
  GODOT_DOWNLOADS: https://github.com/godotengine/godot/releases/download/4.6.3-stable/Godot_v4.6.3-stable

defaults:
  run:
    shell: bash

jobs:
  linux:
    strategy:
      matrix:
        include:
          - { arch: x86_64, runner: ubuntu-24.04 }
          - { arch: arm64, runner: ubuntu-24.04-arm }
    runs-on: ${{ matrix.runner }}
    # Its glibc is 2.28, so the library loads on any later one.
    container: almalinux:8
    steps:
      - run: dnf install -y gcc git tar
      - uses: actions/checkout@v4
      - uses: dtolnay/rust-toolchain@master
        with: { toolchain: "${{ env.RUST }}" }
      - run: cargo xtask build
      - uses: actions/upload-artifact@v4
        with: { name: "bin-linux-${{ matrix.arch }}", path: addons/impact/bin }

  windows:
    runs-on: windows-2022
    env:
      # Players then need no Visual C++ runtime.
      RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v4
      - uses: dtolnay/rust-toolchain@master
        with: { toolchain: "${{ env.RUST }}" }
      - run: cargo xtask build --target x86_64-pc-windows-msvc
      - uses: actions/upload-artifact@v4
        with: { name: bin-windows, path: addons/impact/bin }

  apple:
    runs-on: macos-15
    env:
      IPHONEOS_DEPLOYMENT_TARGET: "14.0"
    steps:
      - uses: actions/checkout@v4
      - uses: dtolnay/rust-toolchain@master
        with:
          toolchain: ${{ env.RUST }}
          targets: x86_64-apple-darwin, aarch64-apple-darwin, aarch64-apple-ios
      - run: |
          for target in x86_64-apple-darwin aarch64-apple-darwin aarch64-apple-ios; do
            cargo xtask build --target "$target"
          done
          cd addons/impact/bin
          lipo -create libimpact.macos.{x86_64,arm64}.dylib -output libimpact.macos.dylib
          rm libimpact.macos.{x86_64,arm64}.dylib
          codesign --force --sign - libimpact.macos.dylib
      - uses: actions/upload-artifact@v4
        with: { name: bin-apple, path: addons/impact/bin }

  android:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: dtolnay/rust-toolchain@master
        with:
          toolchain: ${{ env.RUST }}
          targets: aarch64-linux-android, x86_64-linux-android
      - run: |
          tools="$ANDROID_NDK_LATEST_HOME/toolchains/llvm/prebuilt/linux-x86_64/bin"
          for arch in aarch64 x86_64; do
            export "CARGO_TARGET_${arch^^}_LINUX_ANDROID_LINKER=$tools/$arch-linux-android24-clang"
            # Newer devices have 16 KB pages.
            export "CARGO_TARGET_${arch^^}_LINUX_ANDROID_RUSTFLAGS=-Clink-arg=-Wl,-z,max-page-size=16384"
            cargo xtask build --target "$arch-linux-android"
          done
      - uses: actions/upload-artifact@v4
        with: { name: bin-android, path: addons/impact/bin }

  web:
    runs-on: ubuntu-24.04
    # gdext's web support is experimental. A zip without these libraries says so at export.
    continue-on-error: true
    strategy:
      fail-fast: false
      matrix:
        include:
          - file: impact.wasm
            features: godot/experimental-wasm-nothreads
            flags: ""
          - file: impact.threads.wasm
            features: threads
            flags: -Clink-arg=-pthread -Ctarget-feature=+atomics
    env:
      RUSTFLAGS: >-
        -Clink-arg=-sSIDE_MODULE=2 -Zlink-native-libraries=no -Zemscripten-wasm-eh=false
        -Cllvm-args=-enable-emscripten-cxx-exceptions=0 ${{ matrix.flags }}
    steps:
      - uses: actions/checkout@v4
      - uses: dtolnay/rust-toolchain@master
        with: { toolchain: nightly-2026-02-01, components: rust-src, targets: wasm32-unknown-emscripten }
      - uses: mymindstorm/setup-emsdk@v14
        with: { version: 3.1.74 }
      - run: |
          cargo build --locked --release --package impact -Zbuild-std --target wasm32-unknown-emscripten \
            --no-default-features --features godot/experimental-wasm,${{ matrix.features }}
          install -D target/wasm32-unknown-emscripten/release/impact.wasm addons/impact/bin/${{ matrix.file }}
      - uses: actions/upload-artifact@v4
        with: { name: "bin-${{ matrix.file }}", path: addons/impact/bin }

  test:
    strategy:
      fail-fast: false
      matrix:
        include:
          - runner: ubuntu-24.04
            download: linux.x86_64
            program: Godot_v4.6.3-stable_linux.x86_64
            parts: ""
          # These runners can't draw.
          - runner: windows-2022
            download: win64.exe
            program: Godot_v4.6.3-stable_win64_console.exe
            parts: rust engine
          - runner: macos-15
            download: macos.universal
            program: Godot.app/Contents/MacOS/Godot
            parts: rust engine
    runs-on: ${{ matrix.runner }}
    env:
      GODOT: ${{ github.workspace }}/dist/${{ matrix.program }}
      GODOT_TEMPLATE: ${{ github.workspace }}/dist/templates/linux_release.x86_64
    steps:
      - uses: actions/checkout@v4
      - uses: dtolnay/rust-toolchain@master
        with: { toolchain: "${{ env.RUST }}", components: "rustfmt, clippy" }
      - run: |
          curl -fsSL --create-dirs -o dist/godot.zip "${GODOT_DOWNLOADS}_${{ matrix.download }}.zip"
          unzip -q dist/godot.zip -d dist
      - if: runner.os == 'Linux'
        run: |
          sudo apt-get -qq update
          sudo apt-get -qq install xvfb libgl1-mesa-dri mesa-vulkan-drivers libxcursor1 libxinerama1 libxi6 libxrandr2
          curl -fsSL -o dist/templates.zip "${GODOT_DOWNLOADS}_export_templates.tpz"
          unzip -q dist/templates.zip templates/linux_release.x86_64 -d dist
      - run: cargo xtask test ${{ matrix.parts }}

  package:
    needs: [linux, windows, apple, android, web, test]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v4
      - uses: dtolnay/rust-toolchain@master
        with: { toolchain: "${{ env.RUST }}" }
      - uses: actions/download-artifact@v4
        with: { pattern: "bin-*", path: addons/impact/bin, merge-multiple: true }
      - run: cargo xtask package --no-build
      - uses: actions/upload-artifact@v4
        with: { name: impact, path: dist/impact-*.zip }
      - if: github.ref_type == 'tag'
        run: gh release create "$GITHUB_REF_NAME" dist/impact-*.zip --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
