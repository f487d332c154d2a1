#!/usr/bin/env bash
# Builds the Windows installer from the last commit and tries it under Wine, on Debian 12 or 13.
# Usage: build-and-try.sh [WORK_FOLDER]. The folder keeps Wine, Python and the older installer for the next run.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
# shellcheck source=packaging/windows/wine.sh
source "$here/wine.sh"
need makensis curl

# Version 0.1.0, which the new one is installed over.
older_commit=276ccef
build=$drive/new/dist/Rimward

# Takes a commit, and a name for its folder on the drive.
check_out() {
    rm -rf "${drive:?}/$2"
    mkdir -p "$drive/$2/source"
    git -C "$checkout" archive "$1" | tar -x -C "$drive/$2/source"
}

freeze() {
    wine 'W:\python\python.exe' -m PyInstaller --log-level WARN --distpath "W:\\$1\\dist" \
        --workpath "W:\\$1\\build" "W:\\$1\\source\\packaging\\rimward.spec"
}

# Takes that name, the folder for the installer, and options for makensis. This Wine has no 32-bit part.
pack() {
    (cd "$drive/$1/source/packaging" && uv run --no-project python -m windows.installer \
        "$drive/$1/dist/Rimward" "$drive/$1/build/rimward/rimward.ico" "$2" '-XTarget amd64-unicode' "${@:3}")
}

build_older() {
    check_out "$older_commit" older
    freeze older
    pack older "$drive/older" -DUNCOMPRESSED
}

step "Set up Wine"
commit=$(git -C "$checkout" rev-parse --short HEAD)
rm -rf "$drive"/{out,trial}
mkdir "$drive/trial"
check_out "$commit" new
set_up_wine "$drive/new/source" prefix

step "Build $older_commit, unless it is kept"
once build_older "$older_commit"
older_setup=$(echo "$drive"/older/*-setup.exe)

step "Build $commit"
freeze new

step "Pack"
pack new "$drive/out"
setup=$(echo "$drive"/out/*-setup.exe)

# shellcheck source=packaging/windows/trial.sh
source "$here/trial.sh"

step "Every check passed"
echo "Installer: $setup ($(stat -c %s "$setup") bytes)"
echo "Screenshots: $drive/out/screenshots"
