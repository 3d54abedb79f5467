# Builds the zip with the commands of docs/development.md, tests that zip in Godot's own builds, and publishes it.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

env:
  RUST: "1.95.0"
  GODOT_DOWNLOADS: https://github.com/godotengine/godot/releases/download

defaults:
  run:
    shell: bash

jobs:
  # A library that is linked against the vendor's own SDK is safer than a cross-linked one.
  android:
    runs-on: ubuntu-24.04
    strategy:
      matrix:
        include:
          - { target: aarch64-linux-android, clang: aarch64-linux-android24-clang }
          - { target: armv7-linux-androideabi, clang: armv7a-linux-androideabi24-clang }
          - { target: x86_64-linux-android, clang: x86_64-linux-android24-clang }
    steps:
      - uses: actions/checkout@v4
      - uses: dtolnay/rust-toolchain@master
        with: { toolchain: "${{ env.RUST }}", targets: "${{ matrix.target }}" }
      - run: |
          prefix="CARGO_TARGET_$(tr 'a-z-' 'A-Z_' <<< "$TARGET")"
          export "${prefix}_LINKER=$ANDROID_NDK_LATEST_HOME/toolchains/llvm/prebuilt/linux-x86_64/bin/$CLANG"
          export "${prefix}_RUSTFLAGS=-Clink-arg=-Wl,-z,max-page-size=16384"
          cargo xtask build --target "$TARGET"
        env:
          TARGET: ${{ matrix.target }}
          CLANG: ${{ matrix.clang }}
      - uses: actions/upload-artifact@v4
        with: { name: "prebuilt-${{ matrix.target }}", path: addons/impact/bin, if-no-files-found: error }

  ios:
    runs-on: macos-15
    env:
      IPHONEOS_DEPLOYMENT_TARGET: "12.0"
      # The install name is the library's path in its framework. An exporter may lengthen that name.
      CARGO_TARGET_AARCH64_APPLE_IOS_RUSTFLAGS: >-
        -Clink-arg=-Wl,-headerpad_max_install_names
        -Clink-arg=-Wl,-install_name,@rpath/impact.framework/impact
    steps:
      - uses: actions/checkout@v4
      - uses: dtolnay/rust-toolchain@master
        with: { toolchain: "${{ env.RUST }}", targets: aarch64-apple-ios }
      - run: cargo xtask build --target aarch64-apple-ios
      - run: codesign --force --sign - addons/impact/bin/impact.framework
      - uses: actions/upload-artifact@v4
        with: { name: prebuilt-ios, path: addons/impact/bin, if-no-files-found: error }

  zip:
    needs: [android, ios]
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v4
      - uses: dtolnay/rust-toolchain@master
        with: { toolchain: "${{ env.RUST }}" }
      - uses: mamba-org/setup-micromamba@v2
        with: { init-shell: none }
      - uses: actions/download-artifact@v4
        with: { pattern: "prebuilt-*", path: target/prebuilt, merge-multiple: true }
      - run: cargo xtask package --all --prebuilt target/prebuilt
      - uses: actions/upload-artifact@v4
        with: { name: impact, path: dist/impact-*.zip, if-no-files-found: error }

  test:
    needs: zip
    name: ${{ matrix.system.parts }} on ${{ matrix.system.runner }}, Godot ${{ matrix.godot }}
    strategy:
      fail-fast: false
      matrix:
        # The oldest that Impact supports, and the newest.
        godot: ["4.4.1", "4.7"]
        system:
          - runner: ubuntu-24.04
            download: linux.x86_64
            parts: pixels engine twin zip forward-plus mobile gles sweep process editor demo shipping
          - { runner: ubuntu-24.04, download: linux.x86_64, parts: web }
          # These runners can't draw.
          - { runner: ubuntu-24.04-arm, download: linux.arm64, parts: engine }
          - { runner: windows-2022, download: win64.exe, parts: engine }
          - { runner: macos-15, download: macos.universal, parts: engine }
          - { runner: macos-15-intel, download: macos.universal, parts: engine }
        # The web templates of 4.4 have an older emscripten than Impact's module.
        exclude:
          - { godot: "4.4.1", system: { parts: web } }
        include:
          - { godot: "4.5.2", system: { runner: ubuntu-24.04, download: linux.x86_64, parts: web } }
    runs-on: ${{ matrix.system.runner }}
    env:
      BUILD: Godot_v${{ matrix.godot }}-stable
      RELEASE: ${{ matrix.godot }}-stable
      DOWNLOAD: ${{ matrix.system.download }}
      GODOT_TEMPLATE: ${{ github.workspace }}/target/godot/templates/linux_release.x86_64
      GODOT_WEB_TEMPLATES: ${{ github.workspace }}/target/godot/templates
    steps:
      - uses: actions/checkout@v4
      - uses: dtolnay/rust-toolchain@master
        with: { toolchain: "${{ env.RUST }}" }
      - uses: actions/download-artifact@v4
        with: { name: impact, path: dist }
      - name: Get Godot
        run: |
          curl -fsSL --create-dirs -o target/godot.zip "$GODOT_DOWNLOADS/$RELEASE/${BUILD}_$DOWNLOAD.zip"
          unzip -q target/godot.zip -d target/godot
          case "$RUNNER_OS" in
            Windows) program="${BUILD}_win64_console.exe" ;;
            macOS) program=Godot.app/Contents/MacOS/Godot ;;
            *) program="${BUILD}_$DOWNLOAD" ;;
          esac
          echo "GODOT=$GITHUB_WORKSPACE/target/godot/$program" >> "$GITHUB_ENV"
      - name: Get the export templates and the software renderers
        if: matrix.system.download == 'linux.x86_64'
        run: |
          sudo apt-get -qq update
          sudo apt-get -qq install xvfb libgl1-mesa-dri libegl1 libgles2 mesa-vulkan-drivers \
            libxcursor1 libxinerama1 libxi6 libxrandr2
          curl -fsSL -o target/templates.zip "$GODOT_DOWNLOADS/$RELEASE/${BUILD}_export_templates.tpz"
          unzip -q target/templates.zip templates/linux_release.x86_64 'templates/web_dlink*debug.zip' -d target/godot
      - uses: mamba-org/setup-micromamba@v2
        if: matrix.system.parts == 'web'
        with: { init-shell: none }
      - run: cargo xtask test ${{ matrix.system.parts }} --zip dist/impact-*.zip

  source:
    runs-on: ubuntu-24.04
    env:
      GODOT: ${{ github.workspace }}/target/godot/Godot_v4.7-stable_linux.x86_64
    steps:
      - uses: actions/checkout@v4
      - uses: dtolnay/rust-toolchain@master
        with: { toolchain: "${{ env.RUST }}", components: "rustfmt, clippy" }
      - name: Get Godot
        run: |
          curl -fsSL --create-dirs -o target/godot.zip "$GODOT_DOWNLOADS/4.7-stable/Godot_v4.7-stable_linux.x86_64.zip"
          unzip -q target/godot.zip -d target/godot
      - run: cargo xtask test engine lint rust safeguards

  publish:
    if: github.ref_type == 'tag'
    needs: [test, source]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with: { name: impact, path: dist }
      - run: gh release create "$GITHUB_REF_NAME" "dist/impact-${GITHUB_REF_NAME#v}.zip" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
