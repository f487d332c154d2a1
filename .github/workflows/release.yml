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
        include:
          - runner: windows-2025
          - runner: macos-15
          - runner: macos-15-intel
          # An old Ubuntu, since a build needs a C library at least as new as the one that made it.
          - runner: ubuntu-24.04
            container: ubuntu:22.04
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    timeout-minutes: 60
    steps:
      - name: Fit out the container
        if: matrix.container
        run: |
          apt-get update
          apt-get install --yes --no-install-recommends binutils ca-certificates git libexpat1 libsqlite3-0
          # The runner's own store of Pythons was built for its newer C library.
          mkdir /opt/tools
          printf '%s\n' AGENT_TOOLSDIRECTORY=/opt/tools LANG=C.UTF-8 >>"$GITHUB_ENV"
      - uses: actions/checkout@v5
      - uses: ./.github/actions/test
      - name: Check that the tag names the version
        run: test "$GITHUB_REF_NAME" = "v$(python packaging/identity.py)"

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
    # With whichever builds have passed. Running a failed one again adds its file.
    if: ${{ !cancelled() }}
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
          # This fails if there is no file, so that no release is empty.
          sha256sum Rimward-* >SHA256SUMS.txt
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes
          gh release upload "$GITHUB_REF_NAME" --clobber Rimward-* SHA256SUMS.txt
