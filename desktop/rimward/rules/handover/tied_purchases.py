"""What one side has refunded and the other has built on. The refund and the purchase cannot both stand."""

from collections.abc import Callable, Collection, Iterator

from rimward.frozen import frozen
from rimward.rules.characters.ledger import Bought, cell_key
from rimward.rules.characters.stats import Stat
from rimward.rules.handover.places import Place, place_of
from rimward.rules.handover.revisions import LEDGER, Cells
from rimward.rules.handover.side import Side, Tie
from rimward.rules.players.sheet import PlayerSheet
from rimward.rules.trees.ranks import learned_by_rank, rank_in
from rimward.rules.trees.requirements import stranded
from rimward.rules.trees.tree import TreeKind


@frozen
class _Gain:
    """A specialization, a cell or a rank that only its `owner` has, with all the `places` that go with it.

    `needs` has the keys that `stranded` would give it.
    """

    owner: Side
    lead: Place
    places: frozenset[Place]
    needs: frozenset[object]
    is_given_up: bool


def tied_purchases(
    we: Side, they: Side, values: Cells, disputed: Collection[Place], assemble: Callable[[Cells], PlayerSheet]
) -> Iterator[Tie]:
    """`values` are the cells as they would merge one by one, of which the `disputed` ones are questions."""
    gains = [*_gains(we, they), *_gains(they, we)]
    for each in gains:
        if each.lead.field != LEDGER and not each.places.isdisjoint(disputed):
            yield Tie(each.lead, each.places)
    # Files that crossed have given opposite answers. What was one question stays one.
    if again := [each for each in gains if each.is_given_up and each.lead in disputed]:
        yield Tie(again[0].lead, frozenset(place for each in again for place in each.places))
    given_up = [each for each in gains if each.is_given_up]
    if not given_up:
        return
    known = {key for side in (we, they) for key in stranded(side.sheet.as_character())}

    def cut_off(restored: list[_Gain]) -> set[object]:
        back = {
            place: value
            for each in restored
            for place, value in each.owner.cells.items()
            if place._replace(part="") in each.places
        }
        return stranded(assemble(values | back).as_character()).keys() - known

    if not (lost := cut_off([])):
        return
    for owner in (we, they):
        own = [each for each in given_up if each.owner is owner]
        needed, left = list(own), cut_off(own)
        for each in own:
            if cut_off(fewer := [other for other in needed if other is not each]) <= left:
                needed = fewer
        built = [each for each in gains if each.needs & (lost - left)]
        # Two refunds may each have taken one of two ways to a cell that both sides have.
        rivals = [e for e in given_up if e.owner is not owner and not built and lost - left - cut_off([e])]
        if needed:
            tied = (place for each in (*needed, *built, *rivals) for place in each.places)
            yield Tie(needed[0].lead, frozenset(tied))


def _gains(owner: Side, other: Side) -> Iterator[_Gain]:
    sheet = owner.sheet

    def gain(lead: Place, what: Bought, key: str, more: set[Place], needs: set[object]) -> _Gain:
        is_given_up = bool(other.past.mark(lead._replace(part="name")).revisions)
        places = {lead, *more, *_in_the_ledgers(owner, other, what, key)}
        return _Gain(owner, lead, frozenset(places), frozenset(needs), is_given_up)

    for each in sheet.specializations:
        if (lead := Place("specializations", key=each.key)) not in other.entries:
            tree_id = f"{TreeKind.SPECIALIZATION}:{each.key}"
            skills = (Place("career_skills", key=k) for e in sheet.trees if e.id == tree_id for k in e.skills)
            more = {Place("trees", key=tree_id), *skills} - other.entries
            yield gain(lead, Bought.SPECIALIZATION, each.key, more, {tree_id})
    entries = {id(entry): place for place, (_, entry) in owner.shared.entries.items()}
    learned = {rank: entries[id(entry)] for rank, entry in learned_by_rank(sheet)}
    for tree in sheet.trees:
        for held in tree.held.values():
            if (lead := place_of((("trees", tree.id), ("owned", held.id)))) not in other.entries:
                more = {Place("trees", key=tree.id)}
                # A talent that the other side has refunded in another cell comes back by itself.
                if other.past.mark(lead._replace(part="name")).revisions and rank_in(tree, held) in learned:
                    more.add(learned[rank_in(tree, held)])
                needs: set[object] = {(tree.id, held.id), tree.id}
                yield gain(lead, Bought.CELL, cell_key(tree.id, held.id), more - other.entries, needs)
    for entry in sheet.ledger:
        bought, lead = entry.purchase, Place(LEDGER, key=entry.id)
        if bought and bought.what is Bought.RANK and not other.past.mark(lead).revisions:
            places = frozenset((lead, Place("ranks", key=bought.key)))
            yield _Gain(owner, lead, places, frozenset((entry.id,)), is_given_up=False)


def _in_the_ledgers(owner: Side, other: Side, what: Bought, key: str) -> Iterator[Place]:
    """The entries that only one side has for a purchase, and what else it gave to its owner alone."""
    for entry in (*owner.sheet.ledger, *other.sheet.ledger):
        about, place = entry.purchase or entry.refund, Place(LEDGER, key=entry.id)
        if about and (about.what, about.key) == (what, key):
            given = {Place("career_skills", key=each) for each in about.skills}
            given |= {Place("bases", key=str(Stat.FORCE_RATING))} if about.force else set()
            yield from given - other.entries
            yield from () if place in owner.entries and place in other.entries else (place,)
