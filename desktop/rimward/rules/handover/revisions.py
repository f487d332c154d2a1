"""What each copy of a character knows of its own past, so that two copies can be merged.

A sheet is taken apart into cells. Each cell is marked with the revision that last changed it, and each copy
lists the revisions that it has seen. A single base state would not do: after a lost file, or two that cross
in the post, there is none that both sides share.
"""

import json
from collections.abc import Iterable, Iterator
from dataclasses import MISSING, asdict, field, fields, is_dataclass, replace
from functools import cached_property
from hashlib import sha256
from typing import Any, NamedTuple

from rimward.frozen import frozen
from rimward.rules.characters.credits import ledger_sum
from rimward.rules.handover.piles import before_its_deals
from rimward.rules.handover.places import INNER_LISTS, Place, Trail, entries_of, place_of
from rimward.rules.players.sheet import PlayerSheet
from rimward.rules.trees.ranks import loosened

PORTRAIT, LEDGER, CREDITS, CREDIT_LEDGER = "portrait", "ledger", "credits", "credit_ledger"


Cells = dict[Place, Any]


@frozen
class Shared:
    """All that passes between the two sides."""

    sheet: PlayerSheet
    portrait: bytes | None = None

    @cached_property
    def entries(self) -> dict[Place, tuple[Trail, Any]]:
        """Every member of the sheet's lists, and of the lists within those, with the way to it."""
        return {place_of(trail): (trail, each) for trail, each in entries_of(self.sheet)}

    def entry(self, place: Place) -> Any:
        """The entry that a cell belongs to, or None."""
        return self.entries.get(place._replace(part=""), ((), None))[1]

    def trail(self, place: Place) -> Trail:
        return self.entries.get(place._replace(part=""), ((), None))[0]


class Mark(NamedTuple):
    """A cell's digest, and the revisions that last changed it.

    The `digest` is empty for a cell that was emptied. Several revisions may have made the same change.
    """

    digest: str = ""
    revisions: tuple[str, ...] = ()


@frozen
class Revisions:
    seen: tuple[str, ...] = ()
    marks: dict[str, Mark] = field(default_factory=dict)
    # Those of the revisions that this copy made itself. No file carries them.
    own: tuple[str, ...] = ()

    def mark(self, place: Place) -> Mark:
        return self.marks.get(str(place), Mark())


def default_of(value: Any, name: str) -> Any:
    each = next(each for each in fields(value) if each.name == name)
    return each.default if each.default_factory is MISSING else each.default_factory()


def _non_default_fields(value: Any) -> Iterator[tuple[str, Any]]:
    """The fields that are not at their defaults."""
    for each in fields(value):
        if each.name != "id" and getattr(value, each.name) != default_of(value, each.name):
            yield each.name, getattr(value, each.name)


def cells(shared: Shared) -> Cells:
    """Takes a sheet and its portrait apart into cells, leaving out what is at its default.

    The cell of the credits holds the opening sum alone, so that the two sides' entries add up.
    Likewise, ranks are counted without those that trees hold, and items without the deals in them.
    """
    shared = replace(
        shared, sheet=before_its_deals(loosened(shared.sheet) if shared.sheet.trees else shared.sheet)
    )
    sheet = replace(shared.sheet, credits=shared.sheet.credits - ledger_sum(shared.sheet.credit_ledger))
    found: Cells = {Place(PORTRAIT): shared.portrait} if shared.portrait else {}
    for name, value in _non_default_fields(sheet):
        if isinstance(value, dict):
            found |= {Place(name, key=str(key)): each for key, each in value.items()}
        elif not isinstance(value, tuple):
            found[Place(name)] = value
    for place, (_, entry) in shared.entries.items():
        if isinstance(entry, str):
            found[place] = True
        elif place.field in (LEDGER, CREDIT_LEDGER):
            found[place] = entry
        else:
            parts = (each for each in _non_default_fields(entry) if each[0] not in INNER_LISTS)
            found |= {place._replace(part=part): value for part, value in parts}
    return found


def _plain(value: Any) -> object:
    return asdict(value) if is_dataclass(value) and not isinstance(value, type) else str(value)


def digest(value: object) -> str:
    data = value if isinstance(value, bytes) else json.dumps(value, default=_plain, sort_keys=True).encode()
    return sha256(data).hexdigest()[:12]


def revision(seen: Iterable[str], changes: dict[str, str]) -> str:
    """The id of a new revision.

    It comes from the content, so that a sending which is undone and done again is the same revision.
    """
    return digest([sorted(seen), changes])


def brought_up_to_date(past: Revisions, shared: Shared) -> Revisions:
    """Adds one more revision, if anything has changed since the marks were made."""
    now = dict.fromkeys(past.marks, "") | {str(place): digest(each) for place, each in cells(shared).items()}
    changes = {key: each for key, each in now.items() if each != past.marks.get(key, Mark()).digest}
    if not changes:
        return past
    new = revision(past.seen, changes)
    marks = {key: Mark(each, (new,)) for key, each in changes.items()}
    return Revisions((*past.seen, new), past.marks | marks, (*past.own, new))


def with_undone(past: Revisions, sent: Revisions) -> Revisions:
    """Puts back this copy's own revisions that were `sent`, and that an undo has since taken from its past.

    The other side may have them. Once they are known here again, undoing them is a change like any other.
    """
    undone = tuple(each for each in sent.own if each not in past.seen)
    marks = {
        place: Mark(mark.digest, revisions)
        for place, mark in sent.marks.items()
        if (revisions := tuple(each for each in mark.revisions if each in undone))
    }
    return Revisions(past.seen + undone, past.marks | marks, past.own + undone)
