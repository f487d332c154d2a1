"""Placing in a tree the talents that a character has already, and keeping them there as the tree changes."""

from dataclasses import replace

from rimward.errors import Refusal
from rimward.rules.characters.character import Character, with_tree
from rimward.rules.characters.ledger import Bought, LedgerEntry, Purchase, cell_key
from rimward.rules.characters.talent import Learned, Talent, Upgrade
from rimward.rules.definitions.keys import own_key, points_to
from rimward.rules.limits import new_id
from rimward.rules.trees.ranks import RankOf, learned_by_rank, loose_ranks
from rimward.rules.trees.standing import cheapest_way, standing
from rimward.rules.trees.tree import Cell, Gained, Owned, Tree, TreeKind


def placeable(
    character: Character, tree: Tree, cell: Cell, *, surely: bool = False
) -> list[tuple[RankOf, Learned]]:
    """The character's entries that have a loose rank which this cell could hold, or `surely` does.

    An upgrade that was typed as `Control` could be any Control, and only its owner can say which.
    """
    if cell.id in tree.held:
        return []
    gift, loose = tree.gift(cell), loose_ranks(character)
    power = tree.key if tree.kind is TreeKind.POWER else ""
    if not tree.is_ranked(cell) and any(e.key == gift.key for each in character.trees for e in each.owned):
        return []
    alike = [
        (rank, each)
        for rank, each in learned_by_rank(character)
        if loose[rank] > 0 and rank.power == power and type(each) is type(gift)
    ]
    found = [(rank, each) for rank, each in alike if points_to(each, gift)]
    halves = [own_key(each) for each in gift.name.split(":", 1)] if isinstance(gift, Upgrade) else []
    return found or [(rank, each) for rank, each in alike if each.key in halves[surely:]]


def placed(
    character: Character, tree: Tree, cell_id: str, choice: str = "", how: Gained = Gained.PLACED
) -> Character:
    """Has a cell hold a rank that the character has, of this `choice` if there is one.

    If the ledger has that rank's price, it becomes the cell's.
    """
    tree = character.tree(tree.id) or tree
    cell = tree.cell[cell_id]
    if not (found := placeable(character, tree, cell)):
        raise Refusal(f"{character.name} has no rank of {cell.name} that is not in a tree.")
    rank, entry = next((each for each in found if each[0].choice == choice), found[0])
    gift = tree.gift(cell)
    key = gift.key
    if not points_to(entry, gift):
        character, entry = _told_apart(character, entry, gift), gift
    elif entry.key != key:
        character = _rekeyed(character, entry, key)
    if paid := _payment(character, entry, cell):
        moved = replace(paid, purchase=Purchase(Bought.CELL, cell_key(tree.id, cell.id), cell.row + 1))
        character = replace(character, ledger=tuple(moved if e is paid else e for e in character.ledger))
    owned = Owned(entry.name, cell.id, key, rank.choice, how)
    return with_tree(character, replace(tree, owned=(*tree.owned, owned)))


def _rekeyed(character: Character, entry: Learned, key: str) -> Character:
    """An entry that was typed under the name of a definition comes to point to it."""
    talents = tuple(replace(each, key=key) if each is entry else each for each in character.talents)
    powers = tuple(
        replace(each, upgrades=tuple(replace(e, key=key) if e is entry else e for e in each.upgrades))
        for each in character.powers
    )
    return replace(character, talents=talents, powers=powers)


def _told_apart(character: Character, entry: Learned, gift: Learned) -> Character:
    """One rank of an upgrade with half a name becomes the cell's. Its other ranks may be other upgrades."""
    assert isinstance(entry, Upgrade)
    rules = gift.own_rules if entry.own_rules is None else entry.own_rules
    one = replace(entry, name=gift.name, key=gift.key, ranks=1, text=entry.text or gift.text, own_rules=rules)
    rest = (replace(entry, id=new_id(), ranks=entry.ranks - 1, committed=0, used=0),) * (entry.ranks > 1)
    powers = (
        replace(
            each, upgrades=tuple(u for e in each.upgrades for u in ((one, *rest) if e is entry else (e,)))
        )
        for each in character.powers
    )
    return replace(character, powers=tuple(powers))


def _payment(character: Character, entry: Learned, cell: Cell) -> LedgerEntry | None:
    """The entry of the ledger that bought a rank from this cell's row."""
    wanted = Purchase(Bought.TALENT, entry.id, cell.row + 1)
    return next((each for each in character.ledger if each.purchase == wanted), None)


def all_placed(character: Character, tree: Tree, how: Gained = Gained.PLACED) -> Character:
    """Places every loose rank that the tree has a cell for: in the row that was paid for, or the nearest."""
    while True:
        tree = character.tree(tree.id) or tree
        now = standing(character, tree)
        fitting = [
            (each, found[0][1])
            for each in tree.cells
            if (found := placeable(character, tree, each, surely=True))
        ]
        if not fitting:
            return character
        ranked = [
            (
                not _payment(character, entry, cell),
                cell.id not in now.open and cell.id not in now.free,
                sum(price for _, price in cheapest_way(character, tree, cell.id)),
                cell.id,
            )
            for cell, entry in fitting
        ]
        character = placed(character, tree, min(ranked)[-1], how=how)


def with_layout(character: Character, new: Tree) -> Character:
    """Gives the sheet's tree other cells and links.

    A rank whose cell now has something else stays the character's, outside the tree, and so does its price.
    """
    if not (old := character.tree(new.id)):
        return with_tree(character, new)
    kept, entries = [], dict(learned_by_rank(character))
    for each in old.owned:
        cell = new.cell.get(each.id)
        if cell and new.gift(cell).key == each.key:
            kept.append(each)
            continue
        talent = entries.get(RankOf(each.key, each.choice))
        character = _as_bought_alone(character, cell_key(old.id, each.id), talent)
    goal = old.goal if old.goal in new.cell else ""
    own = replace(new, owned=tuple(kept), has_mentor=old.has_mentor, attached_to=old.attached_to, goal=goal)
    return with_tree(character, own)


def _as_bought_alone(character: Character, key: str, talent: Learned | None) -> Character:
    def changed(entry: LedgerEntry) -> LedgerEntry:
        if not entry.purchase or (entry.purchase.what, entry.purchase.key) != (Bought.CELL, key):
            return entry
        alone = (
            Purchase(Bought.TALENT, talent.id, entry.purchase.step) if isinstance(talent, Talent) else None
        )
        return replace(entry, purchase=alone)

    return replace(character, ledger=tuple(map(changed, character.ledger)))


def after_an_edit(before: Character, after: Character) -> Character:
    """The sheet after an edit by hand, in which a cell follows its talent's new choice.

    An edit that takes away a rank which a cell holds is refused.
    """
    now = {each.id: each for each in after.talents}
    moved = {
        (old.key, old.choice): new
        for old in before.talents
        if (new := now.get(old.id)) and new.key == old.key and new.choice != old.choice
    }

    def followed(owned: Owned) -> Owned:
        new = moved.get((owned.key, owned.choice))
        return replace(owned, name=new.name, choice=new.choice) if new else owned

    if moved:
        after = replace(
            after, trees=tuple(replace(e, owned=tuple(map(followed, e.owned))) for e in after.trees)
        )
    for rank in -loose_ranks(after):
        tree, owned = next((t, e) for t in after.trees for e in t.owned if e.key == rank.key)
        raise Refusal(f"{owned.name} is owned in the tree of {tree.name}. Give it up there.")
    return after
