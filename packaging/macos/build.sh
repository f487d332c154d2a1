#!/usr/bin/env bash
# Writes the disk image for this Mac's architecture to OUT_FOLDER.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
out=${1:?Usage: build.sh OUT_FOLDER}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

# Left to itself, uv takes libraries that need a macOS as new as this one.
MACOSX_DEPLOYMENT_TARGET=12.0 "$here/../freeze.sh" "$work" \
    --python-platform "$(uname -m | sed s/arm64/aarch64/)-apple-darwin"
version=$(uv run --no-project python "$here/../identity.py")
mkdir -p "$out"
"$here/disk-image.sh" "$work/dist/Rimward.app" "$out/Rimward-$version-macos-$(uname -m).dmg"
