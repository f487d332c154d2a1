"""What a tree asks of its owner, and the purchases that have lost what they stood on."""

from rimward.rules.characters import totals
from rimward.rules.characters.advancement import STEP_PRICE
from rimward.rules.characters.character import Character
from rimward.rules.characters.ledger import Bought
from rimward.rules.characters.stats import Stat
from rimward.rules.text import listed, ordinal
from rimward.rules.trees.standing import duplicates, reached, standing
from rimward.rules.trees.tree import Gained, Tree, TreeKind


def is_in_career(character: Character, tree: Tree) -> bool:
    return character.career_key in tree.careers


def has_specialization(character: Character, tree: Tree) -> bool:
    return any(each.key == tree.key for each in character.specializations)


def anchors(character: Character, signature: Tree) -> list[Tree]:
    """The trees that a signature ability could be attached to now."""
    taken = {each.attached_to for each in character.trees if each.id != signature.id and each.owned}
    return [
        each
        for each in character.trees
        if each.is_specialization
        and each.id not in taken
        and is_in_career(character, each)
        and _bears(character, each, signature)
    ]


def _bears(character: Character, tree: Tree, signature: Tree) -> bool:
    owned = standing(character, tree).owned
    last = (tree.at.get((tree.rows - 1, column)) for column in signature.hangs_from)
    return all(each and each.id in owned for each in last)


def obstacle(character: Character, tree: Tree) -> str:
    """Why the character cannot take up this tree, or nothing."""
    rating = totals.stat(character, Stat.FORCE_RATING).value
    if (tree.kind is TreeKind.POWER or tree.gives_force) and totals.is_droid(character):
        return "A droid cannot use the Force."
    if rating < tree.needs_force:
        return f"{tree.name} needs Force rating {tree.needs_force}, and {character.name} has {rating}."
    if tree.kind is not TreeKind.SIGNATURE:
        return ""
    if not is_in_career(character, tree):
        return f"{tree.name} belongs to another career."
    if not anchors(character, tree):
        columns = listed([ordinal(each + 1) for each in tree.hangs_from])
        needs = f", with the {columns} of its last row owned" if columns else ""
        return f"{tree.name} needs a specialization of the career that has no signature ability{needs}."
    return ""


def stranded(character: Character) -> dict[object, str]:
    """The name of each purchase that lacks what it was bought on: a link, a rating, or a career skill."""
    found: dict[object, str] = {}
    rating = totals.stat(character, Stat.FORCE_RATING).value
    for tree in character.trees:
        roots = [e.id for e in tree.held.values() if e.how is not Gained.BOUGHT]
        through = {*tree.held, *duplicates(character, tree)}
        linked = reached(tree, [*roots, *through.intersection(tree.entrances)], through)
        if not _is_taken_up(character, tree):
            linked = set()
        found |= {(tree.id, e.id): e.name for e in tree.held.values() if e.id not in linked}
        if _is_paid_for(character, tree):
            anchor = character.tree(tree.attached_to)
            is_loose = tree.kind is TreeKind.SIGNATURE and not (anchor and _bears(character, anchor, tree))
            found |= {tree.id: tree.name} if rating < tree.needs_force or is_loose else {}
    for entry in character.ledger:
        bought = entry.purchase
        is_a_rank = bought and bought.what is Bought.RANK and bought.key not in character.career_skills
        if bought and is_a_rank and entry.xp == -STEP_PRICE[Bought.RANK] * bought.step:
            found[entry.id] = entry.reason
    return found


def _is_taken_up(character: Character, tree: Tree) -> bool:
    return tree.base.id in tree.held if tree.base else has_specialization(character, tree)


def _is_paid_for(character: Character, tree: Tree) -> bool:
    if tree.base:
        return tree.base.id in tree.held and tree.held[tree.base.id].how is Gained.BOUGHT
    return any(each.key == tree.key and not each.is_gift for each in character.specializations)
