# shellcheck shell=bash
# A Windows Python under Wine, kept in $work. It installs nothing on the host.
# Sourced by a script whose first argument is that folder, which it starts again on a screen of its own.

work=$(realpath -m "${1:-${XDG_CACHE_HOME:-$HOME/.cache}/rimward-windows}")
drive=$work/drive
# shellcheck disable=SC2034
checkout=$(cd "$(dirname "$0")/../.." && pwd)

need() {
    for tool in "$@"; do
        command -v "$tool" >/dev/null || { echo "$tool is missing: see docs/install.md." >&2 && exit 2; }
    done
}
step() { printf '\n== %s (%d s)\n' "$1" "$SECONDS"; }

need git uv micromamba patchelf xvfb-run
if [[ ! -e $work/.rimward-windows && -n $(ls -A "$work" 2>/dev/null) ]]; then
    echo "$work holds other files: name a new or empty folder." >&2 && exit 2
fi
if [[ -z ${RIMWARD_OWN_SCREEN:-} ]]; then
    RIMWARD_OWN_SCREEN=1 exec xvfb-run --auto-servernum --server-args='-screen 0 1600x900x24' "$0" "$work" "${@:2}"
fi
unset RIMWARD_HOME QT_QPA_PLATFORM WAYLAND_DISPLAY
mkdir -p "$drive"
touch "$work/.rimward-windows"

libraries=$work/wine/usr/lib/x86_64-linux-gnu
emulator=()
if [[ $(uname -m) == aarch64 ]]; then
    emulator=("$work/box64/usr/bin/box64")
    export BOX64_LD_LIBRARY_PATH=$libraries BOX64_NOBANNER=1 BOX64_LOG=0
fi
export WINEDEBUG=-all WINESERVER=$work/wine/usr/lib/wine/wineserver64
export WINEPATH='W:\python;W:\python\Library\bin'
# No downloads, no debugger to hang in, no entries in the host's menus; and NumPy needs Microsoft's C runtime.
export WINEDLLOVERRIDES='mscoree,mshtml,winedbg.exe,winemenubuilder.exe=d;ucrtbase=n,b'

# Windows programs cannot write to a redirected file here, so their output goes through a pipe.
wine() {
    timeout "${patience:-1200}" "${emulator[@]}" "$work/wine/usr/lib/wine/wine64" "$@" </dev/null 2>&1 | stdbuf -o0 tr -d '\r'
}

wineserver() {
    "${emulator[@]}" "$WINESERVER" "$@"
}

# Wine 10 is in Debian 13. It comes from the host's own mirror, through a private list of packages.
unpack_from_debian_13() {
    local architecture=$1 folder=$2 state=$work/apt mirror package
    shift 2
    # shellcheck disable=SC2016
    mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | sed -n 1p)
    rm -rf "$state" "$folder"
    mkdir -p "$state/lists/partial" "$state/archives/partial"
    echo "deb [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] ${mirror:?run apt-get update} trixie main" \
        >"$state/sources.list"
    local apt=(apt-get -qq -o "Dir::Etc::SourceList=$state/sources.list" -o Dir::Etc::SourceParts=-
        -o "Dir::State::Lists=$state/lists" -o Dir::State::Status=/dev/null -o "Dir::Cache=$state"
        -o "APT::Architecture=$architecture" -o "APT::Architectures=$architecture" -o Debug::NoLocking=1)
    "${apt[@]}" update
    "${apt[@]}" install --yes --download-only --no-install-recommends "$@"
    for package in "$state"/archives/*.deb; do dpkg-deb --extract "$package" "$folder"; done
    rm -rf "$state"
}

# Makes programs of Debian 13 use its C library instead of the host's.
rehome() {
    local loader=$1
    shift
    patchelf --set-interpreter "$loader" "$@"
    patchelf --force-rpath --set-rpath "$(dirname "$loader")" "$@"
}

fetch_wine() {
    unpack_from_debian_13 amd64 "$work/wine" wine64 wine fonts-wine \
        libxrender1 libxi6 libxrandr2 libxcursor1 libxfixes3
    if ((${#emulator[@]})); then
        unpack_from_debian_13 arm64 "$work/box64" box64
        rehome "$work/box64/usr/lib/aarch64-linux-gnu/ld-linux-aarch64.so.1" "${emulator[0]}"
    else
        rehome "$libraries/ld-linux-x86-64.so.2" "$work"/wine/usr/lib/wine/wine{64,server64}
    fi
    # What Debian's own set-up would do: paths for a Wine outside /usr, and zlib marked as a part of Wine.
    ln -sf wineserver64 "$work/wine/usr/lib/wine/wineserver"
    ln -s . "$work/wine/usr/share/wine/wine"
    local zlib=$libraries/wine/x86_64-windows/zlib1.dll
    cp "$work/wine/usr/x86_64-w64-mingw32/lib/zlib1.dll" "$zlib"
    printf 'Wine builtin DLL\0' | dd of="$zlib" bs=32 seek=2 conv=notrunc,sync status=none
}

fetch_python() {
    local python=$work/drive/python
    rm -rf "$python"
    CONDA_OVERRIDE_WIN=10 micromamba create --quiet --yes --root-prefix "$work/conda" --prefix "$python" \
        --platform win-64 --channel conda-forge "python=$python_version"
    # Left by a Linux micromamba; Windows would confuse it with Lib.
    rm -rf "${python:?}/lib"
    uv pip install --quiet --python "$python_version" --python-platform x86_64-pc-windows-msvc \
        --only-binary :all: --target "$python/Lib/site-packages" --requirement "$work/requirements.txt"
    # Compiling here is far quicker than under Wine. Tests of the compiler hold broken code.
    uv run --no-project --python "$python_version" python -m compileall -q -x '/tests?/' "$python/Lib"
}

# Runs a step unless it has been done from the same recipe and input.
once() {
    local recipe
    recipe=$(declare -f "$1"; echo "${2:-}")
    [[ -f $work/$1.done && $(<"$work/$1.done") == "$recipe" ]] && return
    rm -f "$work/$1.done"
    "$1"
    echo "$recipe" >"$work/$1.done"
}

# A new Windows each time, with $drive as W:. Takes the source, and a name for that Windows' folder.
set_up_wine() {
    export WINEPREFIX=$work/$2
    trap 'wineserver --kill 2>/dev/null || true' EXIT
    python_version=3.11
    uv export --quiet --project "$1" --locked --no-dev --group build --no-emit-project --no-hashes --no-header \
        >"$work/requirements.txt"
    once fetch_wine
    once fetch_python "$python_version $(<"$work/requirements.txt")"
    rm -rf "$WINEPREFIX"
    mkdir -p "$WINEPREFIX" "$work/home"
    # Wine links Documents to the home folder, which must not be the real one.
    HOME=$work/home wine wineboot --init
    wineserver --wait
    cp "$drive/python/ucrtbase.dll" "$WINEPREFIX/drive_c/windows/system32/"
    ln -s "$drive" "$WINEPREFIX/dosdevices/w:"
}
