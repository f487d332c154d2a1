# shellcheck shell=bash
# What the install page claims of the Windows installer, tried under Wine. Sourced by build-and-try.sh.

: "${here:?}" "${drive:?}" "${build:?}" "${setup:?}" "${older_setup:?}"
trial=$drive/trial
user=$WINEPREFIX/drive_c/users/$(id -un)
installed=$user/AppData/Local/Programs/Rimward
data=$user/AppData/Local/Rimward documents=$user/Documents/Rimward
shortcut="$user/AppData/Roaming/Microsoft/Windows/Start Menu/Programs/Rimward.lnk"
uninstaller="Uninstall Rimward.exe"
entry='HKCU\Software\Microsoft\Windows\CurrentVersion\Uninstall\Rimward'

check() {
    if "${@:2}"; then echo "ok: $1"; else echo "FAILED: $1" >&2 && exit 1; fi
}
ends_with() { local status=0; "${@:2}" >/dev/null || status=$?; ((status == $1)); }
says() { local output; output=$("${@:2}") && [[ $output == *"$1"* ]] || { echo "$output" >&2 && false; }; }
eventually() { for _ in {1..120}; do "$@" 2>/dev/null && return; sleep 1; done; false; }
in_windows() { local path=${1/#"$WINEPREFIX/drive_c"/C:}; path=${path/#"$drive"/W:}; echo "${path//\//\\}"; }
holds_the_build() { diff --recursive --brief --exclude="$uninstaller" "$build" "$1"; }
subsystem() { od -An -tu2 -N2 -j $(($(od -An -tu4 -N4 -j60 "$1") + 92)) "$1" | tr -d ' '; }
user_files() { find "$data" "$documents" -type f -exec sha256sum {} + | sort; }
user_path() { wine reg query 'HKCU\Environment' /v Path | sed -n 's/.*REG_EXPAND_SZ *//p'; }
set_user_path() { wine reg add 'HKCU\Environment' /v Path /t REG_EXPAND_SZ /d "$1" /f >/dev/null; }
format_of() { od -An -tu4 --endian=big -N4 -j60 "$1" | tr -d ' '; }
has_file() { [[ -n $(find "$1" -name "$2") ]]; }
answers() { curl --silent --fail --noproxy '*' --max-time 30 --output /dev/null "$1"; }
# As after signing out and in: every program ends, and the new PATH counts.
restart() { wineserver --kill || true; wineserver --wait; }
# The uninstaller hands over to a copy of itself and returns at once.
uninstall() { wine "$1/$uninstaller" /S && wineserver --wait; }

step "Install"
check "the download is under 50 MB" test "$(stat -c %s "$setup")" -lt 50000000
check "the settings' folder is refused" ends_with 4 wine "$setup" /S "/D=$(in_windows "$data")"
check "so is a folder among the campaigns, however it is spelt" \
    ends_with 4 wine "$setup" /S "/D=$(in_windows "$user/Documents/x/../RIMWARD/app")"
path_before='%USERPROFILE%\bin;C:\Tools;'
set_user_path "$path_before"
check "it installs silently" wine "$setup" /S
check "every file is there" holds_the_build "$installed"
check "the Start menu has an entry" test -f "$shortcut"
check "the list of installed apps has one" says "$uninstaller" wine reg query "$entry"
check "Rimward.exe opens no console" test "$(subsystem "$installed/Rimward.exe")" = 2
for words in "LESSER GENERAL PUBLIC" "The FreeType Project LICENSE"; do
    check "the notices have $words" grep -q "$words" "$installed/rimward-files/third-party-notices.txt"
done

step "Use the installed copy"
# From here on, nothing can be borrowed from the Python that built it.
unset WINEPATH
restart
rimward() { wine "$installed/rimward.com" "$@"; }
check "a terminal finds the command" says '"faces"' wine cmd /c rimward roll yyg --json
check "bad input ends with status 2" ends_with 2 rimward roll nonsense
check "the self-test passes" rimward selftest --screenshots 'W:\out\screenshots'
mkdir -p "$documents"
campaign="$documents/Our game.rimward"
printf 'Name,Brawn,Agility\nVessa Korr,2,3\n' >"$trial/party.csv"
check "a spreadsheet is imported" says '"added": 1' rimward import "$(in_windows "$campaign")" 'W:\trial\party.csv' --json
check "a sheet is exported" rimward export "$(in_windows "$campaign")" 'W:\out\sheet.pdf'
check "the PDF has text in it" grep -qa FontFile "$drive/out/sheet.pdf"

step "Open files as a double-click does"
# Windows lays the user's file types over the machine's. Wine reads only the machine's.
wine reg copy 'HKCU\Software\Classes' 'HKLM\Software\Classes' /s /f >/dev/null
wine start "$(in_windows "$campaign")" >/dev/null &
check "a campaign opens" eventually grep -q "Our game.rimward" "$data/settings.ini"
check "the installer stops while the app runs" ends_with 3 wine "$setup" /S
check "so does the uninstaller" ends_with 3 wine "$installed/$uninstaller" /S "_?=$(in_windows "$installed")"
check "neither changed anything" holds_the_build "$installed"
restart
rm "$data/settings.ini"
cat >"$trial/Vessa Korr.rimchar" <<END
{"format": "rimward-character", "version": 1, "sender": "gm", "sent": "2026-01-01T12:00:00+00:00",
 "character": {"name": "Vessa Korr"}, "rulebook": $(<"$drive/new/source/resources/games/narrative.json")}
END
wine start 'W:\trial\Vessa Korr.rimchar' >/dev/null &
check "a character file opens" eventually grep -q "Vessa Korr.rimward" "$data/settings.ini"
restart

step "Install 0.1.0, and make a campaign with it"
uninstall "$installed"
rm -r "$data" "${documents:?}"/*
check "it installs" wine "$older_setup" /S
check "it is 0.1.0" says "rimward 0.1.0" rimward --version
rimward import "$(in_windows "$campaign")" 'W:\trial\party.csv' >/dev/null
wine start "$(in_windows "$installed/Rimward.exe")" "$(in_windows "$campaign")" >/dev/null &
check "its window opens the campaign" eventually grep -q "Our game.rimward" "$data/settings.ini"
check "and backs it up" eventually has_file "$data/Backups" '*.zip'
restart
check "the campaign is in the first format" test "$(format_of "$campaign")" = 1
before=$(user_files)

step "Upgrade"
version=$(uv run --no-project python "$drive/new/source/packaging/identity.py")
check "the new one installs over it" wine "$setup" /S
check "it is $version" says "rimward $version" rimward --version
check "so says the list of installed apps" says "$version" wine reg query "$entry" /v DisplayVersion
check "nothing stale is left" holds_the_build "$installed"
check "PATH names the folder once" test "$(user_path)" = "$path_before;$(in_windows "$installed")"
check "campaigns, backups and settings are untouched" test "$(user_files)" = "$before"

step "Play that campaign on a phone"
rimward "$(in_windows "$campaign")" --phones 127.0.0.1:0 >"$trial/links" &
check "the PC gets a link" eventually grep -q $'^Vessa Korr\thttp://127.0.0.1:.*/p/.\\{24\\}$' "$trial/links"
link=$(sed -n 's/^Vessa Korr\t//p' "$trial/links")
check "the campaign is upgraded" test "$(format_of "$campaign")" -gt 1
check "the old one is kept" has_file "$data/Backups" '*before the upgrade.zip'
check "a phone loads the page, and rolls" uv run --no-project python "$here/phone.py" "$link" "Vessa Korr"
restart
rimward export "$(in_windows "$campaign")" 'W:\trial\log.md' >/dev/null
check "the roll has outlasted a kill" grep -q Athletics "$trial/log.md"
wine start "$(in_windows "$installed/Rimward.exe")" "$(in_windows "$campaign")" \
    --phones "$(cut -d/ -f3 <<<"$link")" >/dev/null &
check "the link works again, from the program without a console" eventually answers "$link/view"
restart
check "no fault was logged" test ! -s "$data/rimward.log"
before=$(user_files)

step "Uninstall"
uninstall "$installed"
check "the folder is gone" test ! -e "$installed"
check "the Start menu's entry is gone" test ! -e "$shortcut"
for key in "$entry" HKCU\\Software\\Classes\\{.,Rimward.}{rimward,rimchar}; do
    check "$key is gone" ends_with 1 wine reg query "$key"
done
check "PATH is as it was" test "$(user_path)" = "$path_before"
check "campaigns, backups and settings are untouched" test "$(user_files)" = "$before"

step "Share a folder with the user's own files, on a very long PATH"
shared=$trial/Games
mkdir -p "$shared/rimward-files"
echo mine | tee "$shared/notes.txt" >"$shared/rimward-files/kept.rimward"
before=$(find "$shared" | sort)
path_before=$(printf 'C:\\Tools\\%d;' {1..200})
set_user_path "$path_before"
wine "$setup" /S "/D=$(in_windows "$shared")"
check "it installs there" test -f "$shared/Rimward.exe"
uninstall "$shared"
check "only its own files are removed" test "$(find "$shared" | sort)" = "$before"
check "the long PATH is not cut" test "$(user_path)" = "$path_before"
