"""The differences between two copies of a character, in plain words."""

from collections.abc import Collection
from dataclasses import replace
from enum import Enum
from typing import Any

from rimward.frozen import frozen
from rimward.rules.characters.credits import CreditEntry
from rimward.rules.characters.item import Item
from rimward.rules.characters.ledger import LedgerEntry, available
from rimward.rules.characters.stats import Stat
from rimward.rules.characters.weapon import Weapon
from rimward.rules.handover.news import came_or_went, tried_mod, without_echoes
from rimward.rules.handover.places import Place, place_of
from rimward.rules.handover.revisions import CREDIT_LEDGER, CREDITS, LEDGER, PORTRAIT, Shared, cells
from rimward.rules.handover.side import Tie
from rimward.rules.mechanisms.words import rules_words
from rimward.rules.rulebook import Rulebook
from rimward.rules.text import listed, shortened, signed
from rimward.rules.trees.tree import Gained

_LONGEST, _LEAD = 160, 30
_WORDS = {
    "talents": "Talent",
    "powers": "Force power",
    "items": "Gear",
    "trees": "Tree",
    "owned": "cell",
    "cells": "Its cells",
    "down": "Its links down",
    "across": "Its links across",
    "goal": "The plan",
    "how": "How it was gained",
    "upgrades": "upgrade",
    "attachments": "attachment",
    "mods": "mod",
    "committed": "Force dice committed",
    "effects": "Effect",
    "obligations": "Obligation",
    "duties": "Duty",
    "specializations": "Specialization",
    "career_skills": "Career skill",
    "group_skills": "Group skill",
    "linked": "Characteristic for",
    "adjustments": "Adjustment to",
    "bases": "Base",
    "ranks": "",
    "characteristics": "",
    "rules": "Rules",
    "own_rules": "Rules",
    "text": "Description",
    "is_droid": "A droid",
    "kept_totals": "Kept from an older Rimward:",
}
_LEDGERS = {LEDGER: "XP entry", CREDIT_LEDGER: "Credit entry"}
# These follow from a name, whose change is told.
_KEYS = ("species_key", "career_key", "key", "source_key")
_NUMBERS = ("ranks", "characteristics", "bases", "adjustments", "kept_totals")


@frozen
class Difference:
    """How two copies differ in one place, in words.

    `one` and `other` are the same words for what words cannot sum up, such as two portraits. `news` tells the
    change from the one to the other as a sentence, where there is one.
    """

    place: Place
    label: str
    one: str
    other: str
    news: str = ""

    @property
    def words(self) -> str:
        if self.one == self.other:
            return f"{self.label}: changed"
        return self.news or f"{self.label}: {self.one} → {self.other}"


@frozen
class _OwnWords:
    """Our own words, which unlike a user's text go without quotes."""

    words: str


def entry_words(entry: Any) -> str:
    """An entry of a ledger, or of any other list on a sheet, in a few words."""
    if not isinstance(entry, LedgerEntry | CreditEntry):
        amount = getattr(entry, "count", 1)
        return f"{amount:,} × {_shown(entry.name)}" if amount != 1 else _shown(entry.name)
    if isinstance(entry, CreditEntry) and entry.deal and entry.reason and not entry.amount:
        return f"{_shown(entry.reason)} ({entry.on})"
    change = (
        f"{signed(entry.xp)} XP"
        if isinstance(entry, LedgerEntry)
        else f"{entry.amount:+,} credits".replace("-", "−")
    )
    return f"{change}{f' for {_shown(entry.reason)}' if entry.reason else ''} ({entry.on})"


def _shown(value: object) -> str:
    if isinstance(value, _OwnWords):
        return value.words
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, Enum):
        return str(value.value)
    if isinstance(value, int):
        return f"{value:,}".replace("-", "−")
    if isinstance(value, str) and (line := " ".join(value.split())):
        return f"“{line if len(line) <= _LONGEST else line[: _LONGEST - 1] + '…'}”"
    if isinstance(value, LedgerEntry | CreditEntry):
        return entry_words(value)
    return "none"


def _word(name: str) -> str:
    return _WORDS.get(name, name.replace("_", " ").capitalize())


def _name(key: str, book: Rulebook) -> str:
    listed = book.skill.get(key) or book.characteristic.get(key)
    return listed.name if listed else Stat(key).label.lower() if key in tuple(Stat) else key


def _kind_and_name(place: Place, entry: Any, book: Rulebook) -> tuple[str, str]:
    kind = "Critical injury" if getattr(entry, "is_injury", False) else _word(place.field.rpartition(".")[2])
    return kind, getattr(entry, "name", _name(place.key, book))


def _label(place: Place, shared: Shared, book: Rulebook, *, is_holder: bool = False) -> str:
    entry, trail = shared.entry(place), shared.trail(place)
    if isinstance(entry, LedgerEntry | CreditEntry):
        return entry_words(entry)
    if place.field == "characteristics" and place.key in book.characteristic:
        return book.characteristic[place.key].name
    if place.field == "trees.owned" and entry:
        label = f"{entry.name} ({shared.entry(place_of(trail[:-1])).name})"
        is_granted = entry.how is Gained.GRANTED
        return f"{label}, {_word(place.part).lower()}" if place.part else label + ", granted" * is_granted
    label = " ".join(_kind_and_name(place, entry, book)).strip()
    if isinstance(entry, Item) and entry.count > 1 and not place.part and not is_holder:
        label += f" ×{entry.count:,}"
    label = f"{_label(place_of(trail[:-1]), shared, book, is_holder=True)}, {label}" if trail[1:] else label
    return f"{label}, {_word(place.part).lower() or place.part}" if place.part else label


def _part(entry: Any, part: str, book: Rulebook) -> object:
    value = getattr(entry, part.removeprefix("own_"))
    if isinstance(value, Weapon):
        damage = signed(value.damage) if value.adds_brawn else value.damage
        figures = _name(value.skill, book), f"damage {damage}", f"critical {value.critical}", value.range
        return _OwnWords(", ".join(map(str, (*figures, *value.qualities))))
    if isinstance(value, tuple):
        named = (getattr(each, "name", each) if part == "cells" else each for each in value)
        words = rules_words(value, book) if part.endswith("rules") else ", ".join(map(str, named))
        return _OwnWords(shortened(words, _LONGEST) or "none")
    if part == "goal" and value in entry.cell:
        return entry.cell[value].name
    return _OwnWords(_name(value, book)) if part == "choice" and value else value


def _state(shared: Shared, place: Place, book: Rulebook) -> object:
    if place.field == PORTRAIT:
        return _OwnWords("a picture" if shared.portrait else "none")
    value = getattr(shared.sheet, place.field.partition(".")[0])
    if isinstance(value, dict):
        found = value.get(place.key, 0 if place.field in _NUMBERS else None)
        return _OwnWords(_name(found, book)) if isinstance(found, str) else found
    if not isinstance(value, tuple):
        return value
    if (entry := shared.entry(place)) is None:
        return _OwnWords("not there")
    if place.part:
        return _part(entry, place.part, book)
    return entry if place.field in _LEDGERS else _OwnWords("there")


def _from_where_they_differ(one: str, other: str) -> tuple[str, str]:
    """Trims two texts to start just before they differ.

    Long ones that begin alike would look the same once they are cut short.
    """
    alike = next((at for at, pair in enumerate(zip(one, other, strict=False)) if pair[0] != pair[1]), None)
    start = (min(len(one), len(other)) if alike is None else alike) - _LEAD
    return ("…" + one[start:], "…" + other[start:]) if start > 0 else (one, other)


def _news(old: Shared, new: Shared, place: Place, book: Rulebook) -> str:
    before, after = old.entry(place), new.entry(place)
    if place.part or (before is None) == (after is None):
        return tried_mod(old, new, place)
    is_new, entry = before is None, after or before
    if place.field in _LEDGERS:
        return f"{'Ledger' if is_new else 'Struck from the ledger'}: {entry_words(entry)}"
    return came_or_went(new if is_new else old, place, *_kind_and_name(place, entry, book), is_new=is_new)


def difference(one: Shared, other: Shared, place: Place, book: Rulebook) -> Difference:
    label = _label(place, one if one.entry(place) else other, book)
    if place.field in _LEDGERS and one.entry(place) and other.entry(place):
        label = _LEDGERS[place.field]
    first, second = _state(one, place, book), _state(other, place, book)
    if isinstance(first, str) and isinstance(second, str):
        first, second = _from_where_they_differ(first, second)
    return Difference(place, label, _shown(first), _shown(second), _news(one, other, place, book))


def settled_with(tie: Tie, side: Shared, other: Shared) -> list[LedgerEntry | CreditEntry]:
    """The entries of one side's ledgers that stand or fall with a question."""
    own = (each for each in side.entries if each.field in _LEDGERS and not other.entry(each))
    return [side.entry(each) for each in own if each in tie.places]


def question(one: Shared, other: Shared, place: Place, tie: Tie | None, book: Rulebook) -> Difference:
    """A conflict in words, with the XP and the credits that follow the answer."""
    if tie and tie.words:
        return Difference(place, *tie.words)
    found = difference(one, other, place, book)
    entries = [*settled_with(tie, one, other), *settled_with(tie, other, one)] if tie else []
    also = f". The answer also settles {listed([entry_words(each) for each in entries])}." if entries else ""
    return replace(found, label=found.label + also)


def is_key(place: Place) -> bool:
    """Whether the cell holds a definition's key, which means nothing to a reader."""
    return (place.part or place.field) in _KEYS


def _without_swaps(found: list[Difference]) -> list[str]:
    """Leaves out an entry that only gives way to its duplicate from the other side.

    A tree that comes or goes with its specialization or power is not told twice.
    """
    for gone in [each for each in found if each.other == "not there"]:
        if twin := next((e for e in found if (e.label, e.one) == (gone.label, gone.other)), None):
            found.remove(gone)
            found.remove(twin)
    told = {each.words for each in found if each.place.field != "trees"}
    return [each.words for each in found if each.place.field != "trees" or each.words not in told]


def _told_as(place: Place, old: Shared, new: Shared) -> Place:
    """The cell itself, or the outermost of the entries that hold it which only one copy has."""
    trail = old.trail(place) or new.trail(place)
    holders = (place_of(trail[: n + 1]) for n in range(len(trail)))
    return next((each for each in holders if not (old.entry(each) and new.entry(each))), place)


def differences(old: Shared, new: Shared, book: Rulebook, told: Collection[str] = ()) -> tuple[str, ...]:
    """What has changed, but for the entries whose ids are among those `told` elsewhere.

    The sums come first, then the sheet, and last the ledgers that account for both.
    """
    # The cell of a count leaves out the deals, which a reader wants counted.
    before, after = (
        cells(each) | {Place("items", "count", item.id): item.count for item in each.sheet.items}
        for each in (old, new)
    )
    places = (
        _told_as(place, old, new)
        for place in after | before
        if before.get(place) != after.get(place) and place.field != CREDITS and not is_key(place)
    )
    untold = without_echoes([each for each in dict.fromkeys(places) if each.key not in told], old, new)
    in_order = sorted(untold, key=lambda each: each.field in _LEDGERS)
    lines = _without_swaps([difference(old, new, place, book) for place in in_order])
    sums = {
        "XP available": [available(each.sheet.ledger) for each in (old, new)],
        "Credits": [each.sheet.credits for each in (old, new)],
    }
    return (
        *(f"{name}: {_shown(had)} → {_shown(has)}" for name, (had, has) in sums.items() if had != has),
        *lines,
    )
