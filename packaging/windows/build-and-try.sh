#!/usr/bin/env bash
# Builds the Windows installer from the last commit and tries it under Wine, on Debian 12 or 13.
# Usage: build-and-try.sh [WORK_FOLDER]. The folder keeps Wine and Python for the next run.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
work=$(realpath -m "${1:-${XDG_CACHE_HOME:-$HOME/.cache}/rimward-windows}")

for tool in git uv micromamba makensis patchelf xvfb-run; do
    command -v "$tool" >/dev/null || { echo "$tool is missing: see docs/install.md." >&2 && exit 2; }
done
if [[ ! -e $work/.rimward-windows && -n $(ls -A "$work" 2>/dev/null) ]]; then
    echo "$work holds other files: name a new or empty folder." >&2 && exit 2
fi
if [[ -z ${RIMWARD_OWN_SCREEN:-} ]]; then
    RIMWARD_OWN_SCREEN=1 exec xvfb-run --auto-servernum --server-args='-screen 0 1600x900x24' "$0" "$work"
fi
unset RIMWARD_HOME QT_QPA_PLATFORM WAYLAND_DISPLAY

step() { printf '\n== %s (%d s)\n' "$1" "$SECONDS"; }

# shellcheck source=packaging/windows/wine.sh
source "$here/wine.sh"
drive=$work/drive
source=$drive/source build=$drive/dist/Rimward

# Takes the build, the folder for the installer, and options for makensis. This Wine has no 32-bit part.
pack() {
    (cd "$source/packaging" && uv run --no-project python -m windows.installer \
        "$1" "$drive/build/rimward/rimward.ico" "$2" '-XTarget amd64-unicode' "${@:3}")
}

step "Set up Wine"
rm -rf "$drive"/{source,build,dist,out,trial}
mkdir -p "$source" "$drive/trial"
touch "$work/.rimward-windows"
git -C "$here/../.." archive HEAD | tar -x -C "$source"
trap 'wineserver --kill 2>/dev/null || true' EXIT
set_up_wine "$source"

step "Build $(git -C "$here" rev-parse --short HEAD)"
wine 'W:\python\python.exe' -m PyInstaller --log-level WARN --distpath 'W:\dist' --workpath 'W:\build' \
    'W:\source\packaging\rimward.spec'

step "Pack"
pack "$build" "$drive/out"
setup=$(echo "$drive"/out/*-setup.exe)

# shellcheck source=packaging/windows/trial.sh
source "$here/trial.sh"

step "Every check passed"
echo "Installer: $setup ($(stat -c %s "$setup") bytes)"
echo "Screenshots: $drive/out/screenshots"
