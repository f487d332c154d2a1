#!/usr/bin/env bash
# Writes the disk image for this Mac's architecture to OUT_FOLDER.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
out=${1:?Usage: build.sh OUT_FOLDER}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

"$here/../freeze.sh" "$work"
version=$(uv run --no-project python "$here/../identity.py")
mkdir -p "$out"
"$here/disk-image.sh" "$work/dist/Rimward.app" "$out/Rimward-$version-macos-$(uname -m).dmg"
