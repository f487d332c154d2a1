#!/usr/bin/env bash
# Makes this system's folder build in FOLDER/dist, from an environment that holds only the locked libraries.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
folder=${1:?Usage: freeze.sh FOLDER [options for uv]}
uv run --quiet --project "$here/.." --isolated --locked --no-dev --group build "${@:2}" \
    pyinstaller --noconfirm --log-level WARN --distpath "$folder/dist" --workpath "$folder/build" \
    "$here/rimward.spec"
