"""What follows the last step, and needs today's rules: kept totals, and the digests of cells."""

import json
import sqlite3
from contextlib import suppress
from dataclasses import replace

from pydantic import ValidationError

from rimward.errors import Refusal
from rimward.json_values import from_json
from rimward.rules.characters import totals
from rimward.rules.characters.character import Character
from rimward.rules.characters.stats import DEFENCES, Stat
from rimward.rules.handover.places import Place
from rimward.rules.handover.revisions import Shared, cells, digest, revision
from rimward.rules.players.sheet import player_sheet
from rimward.rules.text import listed
from rimward.upgrades.raw import (
    TOTALS_BEFORE,
    UNEDITED,
    Json,
    convert_column,
    with_sheets,
)


def finish_campaign(database: sqlite3.Connection) -> list[str]:
    """Finishes every sheet and its revisions. Gives a sentence for each total that was kept."""
    notes: list[str] = []
    convert_column(database, "character", "sheet", lambda sheet: notes.extend(finish_sheet(sheet)))
    convert_column(database, "imported", "value", finish_sheet)
    with_sheets(database, finish_revisions)
    return notes


def finish_sheet(sheet: Json) -> list[str]:
    """Adds what keeps each total as the old rules had it. Gives a sentence for each that needed it."""
    before = sheet.pop(TOTALS_BEFORE, None)
    if not before or not (character := _read(sheet)):
        return []
    character, notes = _with_characteristics(character, before["characteristics"])
    sheet["characteristics"] = character.characteristics
    if not character.is_pc:
        sheet["bases"] = _with_stated_totals(character, before).bases
        return []
    kept = dict(character.kept_totals)
    for which in (each for each in Stat if each in before):
        now = totals.stat(character, which)
        # No attack ever counted more defence than this.
        before[which] = min(before[which], totals.MAX_DEFENCE) if which in DEFENCES else before[which]
        if now.value != before[which]:
            kept[which] = kept.get(which, 0) + before[which] - sum(amount for _, amount in now.sources)
            what = f"{character.name}'s {which.label.lower()}"
            notes.append(f"{what} stays {before[which]}, though this version's rules make it {now.value}.")
    sheet["kept_totals"] = kept
    return notes


def _with_characteristics(character: Character, before: dict[str, int]) -> tuple[Character, list[str]]:
    """A talent that raised nothing then, such as a typed Dedication, was in the number that was typed."""
    now = {key: totals.characteristic(character, key) for key in before}
    raised = {key: score for key, score in before.items() if now[key].value > score}
    notes = [
        f"{character.name}'s {listed([name for name, _ in now[key].sources[1:]])} now counts towards "
        f"the {score} that was on the sheet, not on top of it."
        for key, score in raised.items()
    ]
    return totals.with_scores(character, raised, 1), notes


def _with_stated_totals(npc: Character, before: Json) -> Character:
    """An NPC's totals are those of a stat block, which has all its talents in them already."""
    plain = replace(npc, adjustments={}, effects=())
    now = {each: totals.stat(npc, each).value for each in Stat if each in before}
    changed = {
        each: before[each] - n + totals.stat(plain, each).value
        for each, n in now.items()
        if n != before[each]
    }
    return totals.with_totals(npc, changed)


def finish_revisions(past: Json, sheet: Json) -> None:
    """Gives each unedited cell the digest of its converted value, so that the upgrade is nobody's change."""
    character, marks, seen = _read(sheet), past.get("marks"), past.get("seen")
    if not (character and isinstance(marks, dict) and isinstance(seen, list)):
        return
    digests = {str(place): digest(each) for place, each in cells(Shared(player_sheet(character))).items()}
    for place, mark in marks.items():
        if isinstance(mark, list) and mark[:1] == [UNEDITED]:
            mark[0] = digests.get(place, "")
    # Both sides name a kept total's revision alike, so an old file cannot bring a removed one back.
    for place in (str(Place("kept_totals", key=which)) for which in character.kept_totals):
        if place not in marks:
            seen.append(new := revision((), {place: digests[place]}))
            marks[place] = [digests[place], [new]]


def _read(sheet: Json) -> Character | None:
    with suppress(ValidationError, Refusal):
        return from_json(Character, json.dumps(sheet))
    return None
