"""Where two copies of a character, a vehicle or a library entry differ, in words for an import's report."""

from collections.abc import Iterator
from dataclasses import fields, is_dataclass, replace
from enum import Enum
from typing import Any

from rapidfuzz.distance import Prefix

from rimward.frozen import frozen
from rimward.rules.characters import ledger, totals
from rimward.rules.characters.character import Character
from rimward.rules.characters.stats import BLOCK_STATS, Stat
from rimward.rules.mechanisms.rule import Rule
from rimward.rules.mechanisms.words import rules_words
from rimward.rules.rulebook import Rulebook
from rimward.rules.text import folded, shortened

# A field's name, then an entry's id or a mapping's key, and so on inwards.
Place = tuple[str, ...]
# Ids and keys follow from what is shown, and the others are not of the thing itself.
_UNTOLD = (
    "id",
    "key",
    "source_key",
    "species_key",
    "career_key",
    "import_notes",
    "kept_totals",
    "stock",
    "copy_of",
    "tags",
    "sources",
)
_WORDS = {
    "talents": "Talent",
    "powers": "Force power",
    "items": "Gear",
    "mounts": "Weapon",
    "effects": "Effect",
    "obligations": "Obligation",
    "duties": "Duty",
    "trees": "Tree",
    "owned": "Owned",
    "cells": "Cell",
    "down": "Link down from",
    "across": "Link across from",
    "traits": "Trait",
    "upgrades": "Upgrade",
    "attachments": "Attachment",
    "mods": "Mod",
    "specializations": "Specialization",
    "career_skills": "Career skill",
    "group_skills": "Group skill",
    "linked": "Characteristic for",
    "adjustments": "Adjustment to",
    "rules": "Rules",
    "own_rules": "Rules",
    "gm_notes": "GM notes",
    "kind": "Type",
    "is_ranked": "Ranked",
    "is_restricted": "Restricted",
    "is_universal": "Universal",
}
# What a talent leaves open, it has from the table.
_IN_EFFECT = {"own_rules": "rules", "is_ranked": "ranked"}
_NAMED_BY_KEY = ("ranks", "characteristics", "bases")
_LONGEST, _LEAD = 200, 30


@frozen
class Difference:
    place: Place
    label: str
    one: str
    other: str


class Differences:
    """Where `one` and `other` differ. A character's characteristics and totals are compared as they show."""

    def __init__(self, one: object, other: object, book: Rulebook) -> None:
        self._book = book
        self._places: set[Place] = set()
        self.all = [] if one == other else list(self._of(one, other))
        self._places |= {each.place for each in self.all}
        self._above = {place[:depth] for place in self._places for depth in range(1, len(place))}

    def touch(self, place: Place) -> bool:
        """Whether there is a difference at this place, within it, or in something that holds it."""
        return place in self._above or any(place[: n + 1] in self._places for n in range(len(place)))

    def _of(self, one: Any, other: Any) -> Iterator[Difference]:
        if isinstance(one, Character):
            for word, xp in (("earned", _earned), ("spent", _spent)):
                yield from self._values(("ledger", word), f"XP {word}", xp(one), xp(other))
            stats = [
                each for each in Stat if each in BLOCK_STATS or one.bases.get(each) != other.bases.get(each)
            ]
            one, other = _as_shown(one, stats), _as_shown(other, stats)
        yield from self._fields((), "", one, other)

    def _fields(self, place: Place, label: str, one: Any, other: Any) -> Iterator[Difference]:
        for name in (each.name for each in fields(one)):
            first, second = (getattr(each, _IN_EFFECT.get(name, name)) for each in (one, other))
            # A ledger is told by its sums.
            if first == second or name in _UNTOLD or name.endswith("ledger"):
                continue
            word = _WORDS.get(name, name.replace("_", " ").capitalize())
            inner, words = (*place, name), f"{label}, {word.lower()}" if label else word
            if isinstance(first, dict):
                for key in first | second:
                    called = self._name(key) if name in _NAMED_BY_KEY else f"{words} {self._name(key)}"
                    pair = (
                        self._name(n) if isinstance(n := each.get(key, 0), str) else n
                        for each in (first, second)
                    )
                    yield from self._values((*inner, key), called, *pair)
            elif isinstance(first, tuple) and all(
                isinstance(e, str) or hasattr(e, "id") for e in first + second
            ):
                yield from self._entries(inner, words, first, second)
            elif is_dataclass(first) and is_dataclass(second):
                yield from self._fields(inner, label, first, second)
            else:
                yield from self._values(inner, words, first, second)

    def _entries(
        self, place: Place, label: str, one: tuple[Any, ...], other: tuple[Any, ...]
    ) -> Iterator[Difference]:
        first, second = ({getattr(each, "id", each): each for each in side} for side in (one, other))
        # What each side added for itself under one name is one entry.
        lone = {folded(e.name): key for key, e in first.items() if key not in second and hasattr(e, "name")}
        for key in [key for key in second if key not in first]:
            if twin := lone.pop(folded(getattr(second[key], "name", "")), None):
                second[twin] = second.pop(key)
                self._places.add((*place, key))
        for key, entry in (second | first).items():
            called = f"{label} {getattr(entry, 'name', None) or self._name(key)}"
            if key not in first or key not in second:
                yield Difference((*place, key), called, *(_amount(each.get(key)) for each in (first, second)))
            elif first[key] != second[key]:
                yield from self._fields((*place, key), called, first[key], second[key])

    def _values(self, place: Place, label: str, one: object, other: object) -> Iterator[Difference]:
        if one == other:
            return
        if type(one) is str and type(other) is str and max(len(one), len(other)) > _LONGEST:
            # Long texts that begin alike would look the same once they are cut short.
            start = Prefix.similarity(one, other) - _LEAD
            one, other = (f"…{each[start:]}" if start > 0 else each for each in (one, other))
        yield Difference(place, label, self._shown(one), self._shown(other))

    def _name(self, key: str) -> str:
        if isinstance(key, Stat):
            return key.called(self._book)
        listed = self._book.skill.get(key) or self._book.characteristic.get(key)
        return listed.name if listed else str(key)

    def _shown(self, value: Any) -> str:
        if isinstance(value, bool):
            return "yes" if value else "no"
        if isinstance(value, int):
            return f"{value:,}".replace("-", "−")
        if isinstance(value, Enum):
            return str(value.value)
        if isinstance(value, tuple) and any(isinstance(each, Rule) for each in value):
            return rules_words(value, self._book) or "none"
        if isinstance(value, tuple):
            return ", ".join(map(str, value)) or "none"
        if isinstance(value, str) and value.strip():
            return f"“{shortened(' '.join(self._name(value).split()), _LONGEST)}”"
        return "some" if is_dataclass(value) else "none"


def _earned(who: Character) -> int:
    return ledger.earned(who.ledger)


def _spent(who: Character) -> int:
    return ledger.earned(who.ledger) - ledger.available(who.ledger)


def _as_shown(who: Character, stats: list[Stat]) -> Character:
    scores = {key: totals.characteristic(who, key).value for key in who.characteristics}
    return replace(who, characteristics=scores, bases={each: totals.stat(who, each).value for each in stats})


def _amount(entry: object) -> str:
    """How much there is of an entry that only one side has."""
    if entry is None:
        return "none"
    return str(
        next((getattr(entry, each) for each in ("ranks", "count", "size") if hasattr(entry, each)), "one")
    )
