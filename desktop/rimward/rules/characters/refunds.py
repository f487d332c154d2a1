"""Putting the ledger right, one entry at a time."""

from dataclasses import replace
from datetime import date

from rimward.errors import Refusal
from rimward.rules.characters import advancement
from rimward.rules.characters.advancement import STEP_PRICE
from rimward.rules.characters.character import Character, with_tree
from rimward.rules.characters.ledger import Bought, LedgerEntry, Purchase, cell_key, purchase_of
from rimward.rules.characters.stats import Stat
from rimward.rules.text import listed
from rimward.rules.trees.buying import cell_name, is_outside, without_idle_trees
from rimward.rules.trees.ranks import loosened, tightened, without_empty
from rimward.rules.trees.requirements import stranded
from rimward.rules.trees.standing import price_of
from rimward.rules.trees.tree import Gained, Tree, TreeKind

_NAMED = 4


def _stored(character: Character, entry_id: str) -> LedgerEntry:
    entry = next((each for each in character.ledger if each.id == entry_id), None)
    if entry is None:
        raise Refusal("That entry is no longer in the ledger.")
    return entry


def corrected(character: Character, entry: LedgerEntry) -> Character:
    """Changes the entry with that id, and nothing that it bought."""
    old = _stored(character, entry.id)
    if old.purchase and entry.xp > 0:
        raise Refusal("A purchase cannot earn XP.")
    if old.refund and entry.xp < 0:
        raise Refusal("A refund cannot cost XP.")
    return replace(character, ledger=tuple(entry if each is old else each for each in character.ledger))


def refunded(character: Character, entry_id: str) -> Character:
    """Removes the entry and takes back what it bought, unless that has been taken off by hand since.

    Later steps of the same thing move down and are priced anew: without rank 2, rank 3 becomes rank 2.
    It is refused if another purchase stands on it.
    """
    entry = _stored(character, entry_id)
    without = replace(character, ledger=tuple(each for each in character.ledger if each is not entry))
    if not (purchase := entry.purchase):
        return without
    taken = _taken_back(without, purchase)
    if taken == without:
        return without
    _check_nothing_is_stranded(character, taken)
    return replace(taken, ledger=tuple(_moved_down(each, purchase) for each in taken.ledger))


def _check_nothing_is_stranded(before: Character, after: Character) -> None:
    known = stranded(before)
    if names := [name for key, name in stranded(after).items() if key not in known]:
        more = [f"{len(names) - _NAMED} more"] if names[_NAMED:] else []
        them = "stand on it. Refund those" if names[1:] else "stands on it. Refund that"
        raise Refusal(f"{listed(names[:_NAMED] + more)} {them} first.")


def cell_refund(character: Character, tree: Tree, cell_id: str) -> int:
    """The XP that giving up a cell brings back."""
    if entry := purchase_of(character.ledger, Bought.CELL, cell_key(tree.id, cell_id)):
        return -entry.xp
    price = price_of(tree, tree.cell[cell_id]) if tree.held[cell_id].how is Gained.BOUGHT else 0
    return price if _lump_covers(character, price) else 0


def without_cell(character: Character, tree_id: str, cell_id: str, on: date) -> Character:
    """Gives up a cell. What was only placed in it, at no price, stays the character's."""
    if not (tree := character.tree(tree_id)) or cell_id not in tree.held:
        raise Refusal(f"{character.name} does not own that cell.")
    purchase = Purchase(Bought.CELL, cell_key(tree_id, cell_id))
    if entry := purchase_of(character.ledger, purchase.what, purchase.key):
        return refunded(character, entry.id)
    if tree.held[cell_id].how is Gained.PLACED:
        _check_nothing_is_stranded(character, loose := _out_of_the_tree(character, tree, cell_id))
        return without_idle_trees(loose)
    name = cell_name(tree, tree.cell[cell_id], character)
    return _refunded_from_lump(character, purchase, name, cell_refund(character, tree, cell_id), on)


def without_specialization(character: Character, key: str, career: tuple[str, ...], on: date) -> Character:
    """Gives up a specialization. `career` has the career's own skills, which stay career skills."""
    if entry := purchase_of(character.ledger, Bought.SPECIALIZATION, key):
        return refunded(character, entry.id)
    paid = [each.key for each in character.specializations if not each.is_gift]
    step, tree = paid.index(key) + 1 if key in paid else 0, character.tree(f"{TreeKind.SPECIALIZATION}:{key}")
    if step == 1 or not tree:
        raise Refusal("It was not bought with XP here. Change it in the line under the name.")
    # Those that were bought here since move down a step, and so give back their own share.
    since = sum(
        purchase_of(character.ledger, Bought.SPECIALIZATION, each) is not None for each in paid[step:]
    )
    step = step and len(paid) - since
    price = STEP_PRICE[Bought.SPECIALIZATION] * step
    price += advancement.OUTSIDE_PRICE * bool(step and is_outside(character, tree))
    kept = {*career, *(skill for each in character.trees if each is not tree for skill in each.skills)}
    skills = tuple(each for each in tree.skills if career and each not in kept)
    purchase = Purchase(Bought.SPECIALIZATION, key, step, skills)
    return _refunded_from_lump(character, purchase, tree.name, price, on)


def still_has(character: Character, purchase: Purchase) -> bool:
    """Whether the character has this cell or specialization."""
    if purchase.what is Bought.SPECIALIZATION:
        return any(each.key == purchase.key for each in character.specializations)
    return any(cell_key(tree.id, each) == purchase.key for tree in character.trees for each in tree.held)


def _lump_covers(character: Character, price: int) -> bool:
    """Whether so much is left of the largest sum spent on nothing in particular, as an import's is."""
    lump = max((-each.xp for each in character.ledger if not each.purchase), default=0)
    return 0 < price <= lump - sum(each.xp for each in character.ledger if each.refund)


def _refunded_from_lump(
    character: Character, purchase: Purchase, name: str, price: int, on: date
) -> Character:
    """The sum stays as it is. The refund is an entry of its own, so that two sides' refunds add up."""
    stand_in = LedgerEntry(on, purchase=purchase)
    without = refunded(replace(character, ledger=(*character.ledger, stand_in)), stand_in.id)
    if not _lump_covers(character, price):
        return without
    return replace(
        without, ledger=(*without.ledger, LedgerEntry(on, price, f"Refund: {name}", refund=purchase))
    )


def _out_of_the_tree(character: Character, tree: Tree, cell_id: str) -> Character:
    return with_tree(character, replace(tree, owned=tuple(each for each in tree.owned if each.id != cell_id)))


def _without_what_came_with_it(character: Character, purchase: Purchase) -> Character:
    lost, bases = set(purchase.skills) - advancement.bought_career_skills(character), dict(character.bases)
    if purchase.force and not advancement.has_bought_force(character) and bases.get(Stat.FORCE_RATING) == 1:
        del bases[Stat.FORCE_RATING]
    return replace(
        character, career_skills=tuple(e for e in character.career_skills if e not in lost), bases=bases
    )


def _taken_back(character: Character, purchase: Purchase) -> Character:
    key = purchase.key
    if purchase.what is Bought.TALENT:
        talents = (replace(each, ranks=each.ranks - (each.id == key)) for each in character.talents)
        return replace(character, talents=tuple(each for each in talents if each.ranks))
    if purchase.what is Bought.CELL:
        tree_id, _, cell_id = key.rpartition(" ")
        if not (tree := character.tree(tree_id)) or cell_id not in tree.held:
            return character
        fewer = without_empty(tightened(_out_of_the_tree(loosened(character), tree, cell_id)))
        return _without_what_came_with_it(without_idle_trees(fewer), purchase)
    if purchase.what is Bought.SPECIALIZATION:
        if all(each.key != key for each in character.specializations):
            return character
        return replace(
            _without_what_came_with_it(character, purchase),
            specializations=tuple(each for each in character.specializations if each.key != key),
            trees=tuple(e for e in character.trees if e.owned or not (e.is_specialization and e.key == key)),
        )
    values = character.ranks if purchase.what is Bought.RANK else character.characteristics
    others = [each.purchase for each in character.ledger if each.purchase and _alike(each.purchase, purchase)]
    # A step that was emptied by hand and bought again is paid for by the other entry.
    if values.get(key, 0) < max(purchase.step, 1) or purchase in others:
        return character
    if purchase.what is Bought.CHARACTERISTIC:
        return advancement.with_starting_characteristic(character, key, -1)
    return replace(character, ranks=values | {key: values[key] - 1})


def _alike(one: Purchase, other: Purchase) -> bool:
    return one.what is other.what and (one.key == other.key or one.what is Bought.SPECIALIZATION)


def _moved_down(entry: LedgerEntry, gone: Purchase) -> LedgerEntry:
    later = entry.purchase
    if not later or later.what in (Bought.TALENT, Bought.CELL) or not _alike(later, gone):
        return entry
    if not 0 < gone.step < later.step:
        return entry
    stem, _, last = entry.reason.rpartition(" ")
    is_specialization = later.what is Bought.SPECIALIZATION
    return replace(
        entry,
        xp=0 if is_specialization and later.step == 2 else min(entry.xp + STEP_PRICE[later.what], 0),
        reason=f"{stem} {later.step - 1}"
        if not is_specialization and last == str(later.step)
        else entry.reason,
        purchase=replace(later, step=later.step - 1),
    )
