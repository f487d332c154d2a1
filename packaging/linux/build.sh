#!/usr/bin/env bash
# Writes the Linux archive to OUT_FOLDER, on a Debian-like system.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
out=${1:?Usage: build.sh OUT_FOLDER}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT

"$here/../freeze.sh" "$work"
cp "$here"/{add-to-menu.sh,rimward.desktop,rimward.xml} "$here/../../resources/icons/rimward.svg" "$work/dist/rimward"
version=$(uv run --no-project python "$here/../identity.py")
mkdir -p "$out"
tar -czf "$out/Rimward-$version-linux-$(uname -m).tar.gz" --owner=0 --group=0 -C "$work/dist" rimward
