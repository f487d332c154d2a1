"""Merging a received copy of a character into one's own. Only what both sides changed is a question."""

from collections import defaultdict
from collections.abc import Collection, Iterable
from dataclasses import MISSING, field, fields, replace
from typing import Any

from rimward.frozen import frozen
from rimward.rules.characters.credits import CreditEntry, ledger_sum
from rimward.rules.characters.ledger import Bought, LedgerEntry, cell_key
from rimward.rules.handover.both import Both
from rimward.rules.handover.deals import givers, put_back, settle_piles, tied_deals
from rimward.rules.handover.duplicates import PossibleDuplicate, make_one
from rimward.rules.handover.piles import dealt, with_more
from rimward.rules.handover.places import INNER_LISTS, Place, Trail, place_of
from rimward.rules.handover.recounts import Recount, recount
from rimward.rules.handover.repricing import repriced
from rimward.rules.handover.revisions import (
    CREDIT_LEDGER,
    CREDITS,
    PORTRAIT,
    Cells,
    Mark,
    Revisions,
    Shared,
    default_of,
    revision,
)
from rimward.rules.handover.side import Side, Tie
from rimward.rules.handover.tied_purchases import tied_purchases
from rimward.rules.players.sheet import PlayerSheet
from rimward.rules.trees.ranks import loosened, tightened, with_held_ranks, without_empty
from rimward.rules.trees.tree import Gained


@frozen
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
    # For each conflict that settles more than its own cell or entry, all that it settles.
    ties: dict[Place, Tie] = field(default_factory=dict)
    # The purchases and refunds whose XP has changed, now that both sides' count.
    repriced: tuple[LedgerEntry, ...] = ()
    recounts: tuple[Recount, ...] = ()
    # Deals that left no room for what the other side had handed over.
    called_off: tuple[CreditEntry, ...] = ()


def merge(
    ours: Shared, our_past: Revisions, theirs: Shared, their_past: Revisions, taken: Collection[Place] = ()
) -> Merge:
    """Merges their copy of a character into ours.

    A conflict keeps our value, and possible duplicates count once, unless their place is among those `taken`.
    """
    we, they = Side(ours, our_past), Side(theirs, their_past)
    if they.seen <= we.seen:
        return Merge(ours, we.past)
    sheets = Both([loosened(ours.sheet), loosened(theirs.sheet)], [we.past, they.past])
    questions = make_one(sheets, taken)
    handed = givers(sheets)
    used_up = {each.id for sheet in sheets.sheets for each in sheet.items if not each.count}
    used_up -= put_back(sheets, handed)
    recounts = recount(sheets, taken)
    one, other = sheets.sheets
    we = Side(replace(ours, sheet=tightened(one)), we.past)
    they = Side(replace(theirs, sheet=tightened(other)), they.past)
    values: Cells = {}
    marks: dict[str, Mark] = {}
    conflicts, settled = [], []
    units = _units(we, they)
    disputed = {whole for whole, places in units.items() if _is_disputed(we, they, places)}
    ties = _tie_together(units, _ties(we, they, units, disputed, handed))
    for whole, places in units.items():
        our_news, their_news = we.is_news_to(they, places), they.is_news_to(we, places)
        same = all(we.cells.get(place) == they.cells.get(place) for place in places)
        winner = they if their_news and not our_news else we
        undecided = our_news == their_news or (whole in ties and not disputed.isdisjoint(ties[whole].places))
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
            elif undecided and whole in ties and we.cells.get(place) != they.cells.get(place):
                # What the answer brings back must be news too, though its side never changed it.
                mark = mark._replace(revisions=())
            marks[str(place)] = mark
            if place in winner.cells:
                values[place] = winner.cells[place]
    seen = tuple(dict.fromkeys((*we.past.seen, *they.past.seen)))
    past = _settled(Revisions(seen, marks, we.past.own), settled)
    merged = _assembled(values, we.shared, they.shared)
    sheet, called_off = settle_piles(merged.sheet, [we.sheet, they.sheet], handed, used_up)
    sheet = repriced(sheet, we.sheet, they.sheet)
    return Merge(
        replace(merged, sheet=sheet),
        past,
        tuple(conflicts),
        questions,
        (we.shared, they.shared),
        {place: ties[place] for place in conflicts if place in ties},
        tuple(new for old, new in zip(merged.sheet.ledger, sheet.ledger, strict=True) if old.xp != new.xp),
        tuple(recounts),
        tuple(called_off),
    )


def _is_disputed(we: Side, they: Side, places: list[Place]) -> bool:
    differ = any(we.cells.get(each) != they.cells.get(each) for each in places)
    return differ and we.is_news_to(they, places) == they.is_news_to(we, places)


def _ties(
    we: Side, they: Side, units: dict[Place, list[Place]], disputed: set[Place], handed: Collection[str]
) -> list[Tie]:
    """What would go wrong if each unit were decided by itself."""
    if we.seen <= they.seen and not disputed:
        return []
    values: Cells = {}
    for places in units.values():
        winner = they if they.is_news_to(we, places) and not we.is_news_to(they, places) else we
        values |= {each: winner.cells[each] for each in places if each in winner.cells}

    def assemble(chosen: Cells) -> PlayerSheet:
        return _assembled(chosen, we.shared, they.shared).sheet

    return [
        *tied_purchases(we, they, values, disputed, assemble),
        *tied_deals(we, they, assemble(values), disputed, handed),
    ]


def _tie_together(units: dict[Place, list[Place]], ties: Iterable[Tie]) -> dict[Place, Tie]:
    """Makes one unit of all those that a tie touches. Gives the ties by their new units."""
    made: dict[Place, Tie] = {}
    for each in ties:
        touched = [
            whole
            for whole, places in units.items()
            if whole in each.places
            or not each.places.isdisjoint(made[whole].places if whole in made else places)
        ]
        if len(touched) < (1 if each.words else 2):
            continue
        earlier = [made.pop(whole) for whole in touched if whole in made]
        first = earlier[0] if earlier else each
        joined = [place for whole in touched for place in units.pop(whole)]
        units[first.lead] = joined + units.get(first.lead, [])
        made[first.lead] = replace(
            first, places=each.places.union(touched, joined, *(e.places for e in earlier))
        )
    return made


def _settled(past: Revisions, places: list[Place]) -> Revisions:
    """Records the answers to conflicts as one more revision."""
    if not places:
        return past
    marks = {str(place): past.mark(place) for place in places}
    new = revision(past.seen, {key: mark.digest for key, mark in marks.items()})
    answers = {key: Mark(mark.digest, (*mark.revisions, new)) for key, mark in marks.items()}
    return Revisions((*past.seen, new), past.marks | answers, (*past.own, new))


def _units(we: Side, they: Side) -> dict[Place, list[Place]]:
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
    sheet = replace(ours.sheet, **changes)
    return Shared(_with_its_cells(with_more(sheet, dealt(sheet))), values.get(Place(PORTRAIT)))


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
