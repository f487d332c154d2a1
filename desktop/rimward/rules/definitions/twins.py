"""Showing once what several files define under one name, as `Frag grenade` and `Frag Grenade`."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from functools import cached_property

from rimward.rules.definitions.library import Address, Definition, Library, kind_name
from rimward.rules.text import spelling


def twins(entries: Iterable[Definition], built_in: Collection[str] = ()) -> dict[str, Definition]:
    """By id, the entries that another stands for, each with that other.

    Twins are of one kind, and their names differ at most in case, accents, spaces and punctuation. What the
    user typed counts first, then a data set, then any other file, and last those whose ids are `built_in`.
    Namesakes from one such origin are meant to be different things, and all stay.
    """

    def rank(entry: Definition) -> int:
        if entry.id in built_in:
            return 3
        return 1 if entry.source_key.startswith("oggdude:") else 2 if entry.source_key else 0

    namesakes = defaultdict(list)
    for each in entries:
        namesakes[kind_name(each), spelling(each.name) or each.name].append(each)
    firsts = ((min(group, key=rank), group) for group in namesakes.values() if group[1:])
    return {each.id: first for first, group in firsts for each in group if rank(each) > rank(first)}


class EachOnce(Library):
    """A library that lists no twin. A sheet's copy of one still finds it by its key."""

    whole: Library

    @staticmethod
    def without(whole: Library, hidden: Collection[str]) -> Library:
        if not hidden:
            return whole
        shown = EachOnce(**vars(Library.of(each for each in whole if each.id not in hidden)))
        object.__setattr__(shown, "whole", whole)
        return shown

    @cached_property
    def by_address(self) -> dict[Address, Definition]:
        return self.whole.by_address
