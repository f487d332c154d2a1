name: Release

on:
  push:
    tags: ["v*"]

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        # The oldest Ubuntu, since a build needs a C library at least as new as the one that made it.
        runner: [windows-2025, macos-15, macos-15-intel, ubuntu-22.04]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    env:
      UV_PYTHON_DOWNLOADS: never
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: python -m pip install uv
      - name: Check that the tag names the version
        run: test "$GITHUB_REF_NAME" = "v$(python packaging/identity.py)"
      - name: Install Qt's libraries
        if: runner.os == 'Linux'
        run: |
          sudo apt-get update
          sudo apt-get install --yes libegl1 libgl1 libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 \
            libxcb-shape0 libxkbcommon-x11-0 fonts-dejavu-core
      - name: Test
        run: |
          # Offscreen, Qt does not find the fonts of Windows by itself.
          if [[ $RUNNER_OS == Windows ]]; then export QT_QPA_FONTDIR="$WINDIR/Fonts"; fi
          uv run --locked pytest -n auto

      - name: Build and try the Linux archive
        if: runner.os == 'Linux'
        run: |
          packaging/linux/build.sh out
          tar -xzf out/*.tar.gz -C "$RUNNER_TEMP"
          packaging/try.sh "$RUNNER_TEMP/rimward/rimward"

      - name: Build the Windows installer
        if: runner.os == 'Windows'
        run: |
          choco install nsis --yes --no-progress
          export PATH="$PATH:/c/Program Files (x86)/NSIS"
          packaging/freeze.sh .
          cd packaging
          python -m windows.installer ../dist/Rimward ../build/rimward/rimward.ico ../out
      - name: Install and try it
        if: runner.os == 'Windows'
        run: |
          MSYS_NO_PATHCONV=1 "out/Rimward-${GITHUB_REF_NAME#v}-windows-setup.exe" /S
          packaging/try.sh "$(cygpath "$LOCALAPPDATA")/Programs/Rimward/rimward.com"

      - name: Unlock the signing certificate, if there is one
        if: runner.os == 'macOS'
        env:
          CERTIFICATE: ${{ secrets.MACOS_CERTIFICATE }}
          PASSWORD: ${{ secrets.MACOS_CERTIFICATE_PASSWORD }}
        run: |
          [[ -n $CERTIFICATE ]] || exit 0
          keychain=$RUNNER_TEMP/signing.keychain-db key=$(uuidgen)
          base64 --decode <<<"$CERTIFICATE" >"$RUNNER_TEMP/certificate.p12"
          security create-keychain -p "$key" "$keychain"
          security set-keychain-settings -t 3600 "$keychain"
          security unlock-keychain -p "$key" "$keychain"
          security import "$RUNNER_TEMP/certificate.p12" -k "$keychain" -P "$PASSWORD" -T /usr/bin/codesign
          security set-key-partition-list -S apple-tool:,apple: -k "$key" "$keychain" >/dev/null
          security list-keychains -d user -s "$keychain"
      - name: Build and try the disk image
        if: runner.os == 'macOS'
        env:
          MACOS_SIGNING_IDENTITY: ${{ secrets.MACOS_SIGNING_IDENTITY }}
          APPLE_ID: ${{ secrets.APPLE_ID }}
          APPLE_TEAM_ID: ${{ secrets.APPLE_TEAM_ID }}
          APPLE_APP_PASSWORD: ${{ secrets.APPLE_APP_PASSWORD }}
        run: |
          packaging/macos/build.sh out
          hdiutil attach out/*.dmg -mountpoint "$RUNNER_TEMP/image"
          packaging/try.sh "$RUNNER_TEMP/image/Rimward.app/Contents/MacOS/Rimward"

      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.runner }}
          path: out/
          if-no-files-found: error

  release:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          merge-multiple: true
      - name: Attach the installers and their checksums
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum Rimward-* >SHA256SUMS.txt
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes
          gh release upload "$GITHUB_REF_NAME" --clobber Rimward-* SHA256SUMS.txt
