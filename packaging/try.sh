#!/usr/bin/env bash
# Proves that a frozen program is whole, from an empty folder. Takes the program's absolute path.
set -euo pipefail
program=${1:?Usage: try.sh PROGRAM}
work=$(mktemp -d)
trap 'rm -rf "$work"' EXIT
cd "$work"

"$program" roll yyg
"$program" selftest
printf 'Name,Brawn,Agility\nVessa Korr,2,3\n' >party.csv
"$program" import game.rimward party.csv
"$program" export game.rimward sheet.pdf
# Where Qt finds no fonts, the pages have no text.
grep -qa FontFile sheet.pdf
