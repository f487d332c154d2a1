#!/usr/bin/env bash
# Runs tests under Wine, on the files as they are in the checkout: by default those that deal with files.
# Usage: run-tests.sh [WORK_FOLDER [arguments for pytest]]. The folder may be that of build-and-try.sh.
set -euo pipefail
# shellcheck source=packaging/windows/wine.sh
source "$(dirname "$0")/wine.sh"
copy=$drive/checkout
tests=("${@:2}")
((${#tests[@]})) || tests=(tests/{storage,exchange,commands,formats})

# Apart from the Python that builds, so that no build can pick them up.
fetch_pytest() {
    rm -rf "$drive/pytest"
    uv pip install --quiet --python "$python_version" --python-platform x86_64-pc-windows-msvc \
        --target "$drive/pytest" --constraint "$work/constraints.txt" \
        hypothesis icepool odfpy openpyxl pypdf pytest pytest-qt pytest-xdist
    uv run --no-project --python "$python_version" python -m compileall -q "$drive/pytest"
}

step "Set up Wine"
rm -rf "$copy"
mkdir "$copy"
git -C "$checkout" ls-files -z --cached --others --exclude-standard |
    tar -c -C "$checkout" --null --ignore-failed-read --files-from=- | tar -x -C "$copy"
# What installing the project would do.
ln -s ../resources "$copy/desktop/rimward_resources"
set_up_wine "$copy" test-prefix
uv export --quiet --project "$copy" --locked --no-emit-project --no-hashes --no-header >"$work/constraints.txt"
once fetch_pytest "$(<"$work/constraints.txt")"
uv run --no-project --python "$python_version" python -m compileall -q "$copy/desktop"

step "Test"
cd "$copy"
# Root could write to a read-only file, which Windows allows nobody.
((EUID)) || emulator=(setpriv --bounding-set=-dac_override "${emulator[@]}")
# Offscreen, Qt needs a folder of fonts. Wine passes on a variable for Qt only with this prefix.
PYTHONPATH='W:\checkout\desktop;W:\pytest' WINEQT_QPA_FONTDIR='Z:\usr\share\fonts\truetype\dejavu' patience=7200 \
    wine 'W:\python\python.exe' -u -m pytest -n0 "${tests[@]}"
step "Every test passed"
