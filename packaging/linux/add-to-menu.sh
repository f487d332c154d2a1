#!/usr/bin/env bash
# Puts this copy of Rimward in your desktop's menu and lets it open its files. --remove takes it out again.
set -euo pipefail
here=$(cd "$(dirname "$0")" && pwd)
share=${XDG_DATA_HOME:-$HOME/.local/share}
entry=$share/applications/rimward.desktop
icon=$share/icons/hicolor/scalable/apps/rimward.svg
types=$share/mime/packages/rimward.xml

case "$*" in
"")
    if [[ $here == *[\"\`\$\\%=[:cntrl:]]* ]]; then
        echo "A menu entry cannot name a folder with \" \` \$ \\ % or = in it. Move Rimward first." >&2
        exit 2
    fi
    install -Dm644 "$here/rimward.svg" "$icon"
    install -Dm644 "$here/rimward.xml" "$types"
    mkdir -p "$share/applications"
    { grep -v ^Exec= "$here/rimward.desktop" && echo "Exec=\"$here/rimward\" %f"; } >"$entry"
    echo "Rimward is in the menu."
    ;;
--remove)
    rm -f "$entry" "$icon" "$types"
    echo "Rimward is out of the menu."
    ;;
*)
    echo "Usage: add-to-menu.sh [--remove]" >&2
    exit 2
    ;;
esac
# A desktop without these tools has no such lists to refresh.
update-mime-database "$share/mime" >/dev/null 2>&1 || true
update-desktop-database "$share/applications" >/dev/null 2>&1 || true
