"""Merging a received copy of a character into one's own. Only what both sides changed is a question."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import MISSING, dataclass, fields, replace
from typing import Any

from rimward.rules.characters.credits import ledger_sum
from rimward.rules.characters.ledger import Bought, LedgerEntry, cell_key
from rimward.rules.handover.duplicates import PossibleDuplicate, without_duplicates
from rimward.rules.handover.places import INNER_LISTS, Place, Trail, place_of
from rimward.rules.handover.revisions import (
    CREDIT_LEDGER,
    CREDITS,
    PORTRAIT,
    Cells,
    Mark,
    Revisions,
    Shared,
    brought_up_to_date,
    cells,
    default_of,
    revision,
)
from rimward.rules.players.sheet import PlayerSheet
from rimward.rules.trees.ranks import loosened, tightened, with_held_ranks, without_empty
from rimward.rules.trees.tree import Gained


@dataclass(frozen=True)
class Merge:
    """A merged character, with the questions that are left.

    A conflict with a `key` and no `part` may be about a whole entry, which one side removed.
    """

    shared: Shared
    past: Revisions
    conflicts: tuple[Place, ...] = ()
    duplicates: tuple[PossibleDuplicate, ...] = ()
    # Our copy and theirs as they were compared, with what both had entered made one.
    sides: tuple[Shared, ...] = ()


class _Side:
    def __init__(self, shared: Shared, past: Revisions) -> None:
        self.shared, self.past, self.cells = shared, brought_up_to_date(past, shared), cells(shared)
        self.seen = set(self.past.seen)
        self.entries = {place._replace(part="") for place in self.cells}

    def is_news_to(self, other: "_Side", places: list[Place]) -> bool:
        marks = (self.past.mark(place).revisions for place in places)
        return any(revisions and other.seen.isdisjoint(revisions) for revisions in marks)


def merge(
    ours: Shared, our_past: Revisions, theirs: Shared, their_past: Revisions, taken: Collection[Place] = ()
) -> Merge:
    """Merges their copy of a character into ours.

    A conflict keeps our value, and possible duplicates count once, unless their place is among those `taken`.
    """
    we, they = _Side(ours, our_past), _Side(theirs, their_past)
    if they.seen <= we.seen:
        return Merge(ours, we.past)
    one, other, questions = without_duplicates(
        loosened(ours.sheet), we.past, loosened(theirs.sheet), they.past, taken
    )
    we = _Side(replace(ours, sheet=tightened(one)), we.past)
    they = _Side(replace(theirs, sheet=tightened(other)), they.past)
    values: Cells = {}
    marks: dict[str, Mark] = {}
    conflicts, settled = [], []
    for whole, places in _units(we, they).items():
        our_news, their_news = we.is_news_to(they, places), they.is_news_to(we, places)
        same = all(we.cells.get(place) == they.cells.get(place) for place in places)
        winner, undecided = they if their_news and not our_news else we, our_news == their_news
        if undecided and not same:
            conflicts.append(whole)
            winner = they if whole in taken else we
            settled += places
        for place in places:
            mark = winner.past.mark(place)
            if undecided and same:
                both = {*mark.revisions, *they.past.mark(place).revisions}
                mark = mark._replace(revisions=tuple(sorted(both)))
            elif undecided and not our_news:
                # The two sides gave opposite answers. This one must be news, or they would ask for ever.
                mark = mark._replace(revisions=())
            marks[str(place)] = mark
            if place in winner.cells:
                values[place] = winner.cells[place]
    seen = tuple(dict.fromkeys((*we.past.seen, *they.past.seen)))
    past = _settled(Revisions(seen, marks, we.past.own), settled)
    return Merge(
        _assembled(values, we.shared, they.shared),
        past,
        tuple(conflicts),
        questions,
        (we.shared, they.shared),
    )


def _settled(past: Revisions, places: list[Place]) -> Revisions:
    """Records the answers to conflicts as one more revision."""
    if not places:
        return past
    marks = {str(place): past.mark(place) for place in places}
    new = revision(past.seen, {key: mark.digest for key, mark in marks.items()})
    answers = {key: Mark(mark.digest, (*mark.revisions, new)) for key, mark in marks.items()}
    return Revisions((*past.seen, new), past.marks | answers, (*past.own, new))


def _units(we: _Side, they: _Side) -> dict[Place, list[Place]]:
    """What is decided together: each cell alone, but all of an entry that one side lacks."""
    units = defaultdict(list)
    for place in dict.fromkeys(map(Place.of, (*we.past.marks, *they.past.marks))):
        trail = we.shared.trail(place) or they.shared.trail(place)
        holders = [*(place_of(trail[:n]) for n in range(1, len(trail))), place._replace(part="")]
        lacking = (each for each in holders if each.key and not (each in we.entries and each in they.entries))
        units[next(lacking, _led_by(place))].append(place)
    return units


def _led_by(place: Place) -> Place:
    """The cell that a cell is decided with: for a definition's key, its name."""
    if place.part == "key":
        return place._replace(part="name")
    return (
        place._replace(field=place.field.removesuffix("_key"))
        if place.field in ("species_key", "career_key")
        else place
    )


def _assembled(values: Cells, ours: Shared, theirs: Shared) -> Shared:
    changes: dict[str, Any] = {}
    for name in (each.name for each in fields(ours.sheet) if each.name != "id"):
        one, other = getattr(ours.sheet, name), getattr(theirs.sheet, name)
        if isinstance(one, dict):
            places = {key: Place(name, key=str(key)) for key in one | other}
            changes[name] = {key: values[place] for key, place in places.items() if place in values}
        elif isinstance(one, tuple):
            changes[name] = _members(values, (), name, (*one, *other))
        else:
            changes[name] = _value(values, Place(name), ours.sheet, name)
    changes[CREDITS] += ledger_sum(changes[CREDIT_LEDGER])
    return Shared(_with_its_cells(replace(ours.sheet, **changes)), values.get(Place(PORTRAIT)))


def _with_its_cells(sheet: PlayerSheet) -> PlayerSheet:
    """Gives a merged sheet the ranks that its trees hold.

    A cell that one side bought and the other granted or gave up is not paid for.
    """
    how = {cell_key(tree.id, each.id): each.how for tree in sheet.trees for each in tree.owned}

    def stands(entry: LedgerEntry) -> bool:
        if not entry.purchase or entry.purchase.what is not Bought.CELL:
            return True
        gained = how.get(entry.purchase.key)
        return gained is not None and not (gained is Gained.GRANTED and entry.xp)

    sheet = replace(sheet, ledger=tuple(filter(stands, sheet.ledger)))
    return with_held_ranks(without_empty(tightened(sheet)))


def _value(values: Cells, place: Place, owner: object, name: str) -> object:
    value = values.get(place, default_of(owner, name))
    return getattr(owner, name) if value is MISSING else value


def _members(values: Cells, within: Trail, name: str, both: tuple[Any, ...]) -> tuple[Any, ...]:
    """One list, made from the cells of those of `both` sides' members that are still there."""
    versions = defaultdict(list)
    for each in both:
        versions[getattr(each, "id", each)].append(each)
    made = (_member(values, (*within, (name, key)), alike) for key, alike in versions.items())
    return tuple(each for each in made if each is not None)


def _member(values: Cells, trail: Trail, versions: list[Any]) -> object:
    whole, like = place_of(trail), versions[-1]
    if whole in values:
        return like if isinstance(like, str) else values[whole]
    if place_of(trail, "name") not in values:
        return None
    parts = {
        part: _members(values, trail, part, tuple(e for each in versions for e in getattr(each, part)))
        if part in INNER_LISTS
        else _value(values, place_of(trail, part), like, part)
        for part in (each.name for each in fields(like) if each.name != "id")
    }
    return replace(like, **parts)
