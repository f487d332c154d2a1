"""Buying a cell of a tree or a further specialization, or being granted one."""

from dataclasses import replace
from datetime import date

from rimward.errors import Refusal
from rimward.frozen import frozen
from rimward.rules.characters import advancement
from rimward.rules.characters.advancement import PricedPurchase
from rimward.rules.characters.character import Character, with_tree
from rimward.rules.characters.learned import to_choose_from
from rimward.rules.characters.ledger import Bought, Purchase, cell_key
from rimward.rules.characters.talent import Talent
from rimward.rules.definitions.origins import Specialization
from rimward.rules.definitions.picks import SkillPicks
from rimward.rules.mechanisms.names import name_of
from rimward.rules.mechanisms.rule import Per
from rimward.rules.rulebook import Rulebook
from rimward.rules.text import shortened
from rimward.rules.trees import requirements
from rimward.rules.trees.ranks import learned_by_rank, loose_ranks, rank_in, with_entry, with_more_ranks
from rimward.rules.trees.standing import duplicates, standing
from rimward.rules.trees.tree import Cell, Gained, Owned, Tree, TreeKind


@frozen
class Answers:
    """What a buyer has chosen: a key that `choices` offers, and any career skills."""

    choice: str = ""
    skills: tuple[str, ...] = ()


NOTHING_CHOSEN = Answers()


def choices(character: Character, book: Rulebook, tree: Tree, cell: Cell) -> dict[str, str]:
    """What there is to choose one of with a cell: a skill, a characteristic, or a tree to attach to."""
    if tree.kind is TreeKind.SIGNATURE and cell is tree.base:
        return {each.id: each.name for each in requirements.anchors(character, tree)}
    if not tree.is_specialization:
        return {}
    talent = cell.talent
    offered = to_choose_from(talent, book)
    had = [each.choice for each in character.talents if each.key == talent.key and each.choice in offered]
    chosen = [each for each in talent.rules if each.when.chosen]
    if any(each.amount.per is Per.RANK or each.cost.each for each in chosen):
        # Further ranks strengthen the first choice.
        return {had[0]: offered[had[0]]} if had else offered
    # A second rank in the same skill would do nothing.
    return {key: name for key, name in offered.items() if not (chosen and key in had)}


def career_picks(tree: Tree, cell: Cell) -> SkillPicks:
    return cell.talent.career_picks if tree.is_specialization else SkillPicks()


def why_closed(character: Character, tree: Tree, cell: Cell, *, granted: bool = False) -> str:
    """Why a cell cannot be bought whatever XP there is, or `granted`. Empty if it can."""
    now = standing(character, tree)
    if cell.id in now.owned:
        return f"{character.name} has that already."
    if tree.is_specialization and not requirements.has_specialization(character, tree):
        return f"Take the specialization {tree.name} first."
    if tree.base and cell is not tree.base and tree.base.id not in now.owned:
        return f"Take {tree.name} itself first."
    if cell.id in duplicates(character, tree):
        return f"{character.name} has {cell.name}, so it is free once a link reaches it."
    if cell is tree.base and any(each.key == tree.gift(cell).key for each in character.learned):
        return f"{character.name} has {tree.name} already. Place it in the tree."
    if not granted and cell.id not in now.open:
        return f"No link leads to {cell.name} from a cell that {character.name} owns."
    return requirements.obstacle(character, tree) if cell is tree.base and not granted else ""


def with_cell(
    character: Character, book: Rulebook, tree: Tree, cell: Cell, choice: str, how: Gained
) -> Character:
    """Makes a cell the character's, with the rank that it gives, whatever the links and the price."""
    gift = tree.gift(cell)
    if tree.kind is TreeKind.SIGNATURE and cell is tree.base:
        tree = replace(tree, attached_to=choice)
    elif choice and tree.is_specialization and isinstance(gift, Talent):
        gift = replace(gift, name=shortened(f"{gift.name} ({_bracketed(choice, book)})"))
    owned = Owned(gift.name, cell.id, gift.key, choice if tree.is_specialization else "", how)
    rank = rank_in(tree, owned)
    if rank not in dict(learned_by_rank(character)):
        character = with_entry(character, tree, rank, gift)
    grown = replace(tree, owned=(*tree.owned, owned), goal="" if tree.goal == cell.id else tree.goal)
    more = with_tree(character, grown)
    return with_more_ranks(more, {rank: loose_ranks(character)[rank] - loose_ranks(more)[rank]})


def _bracketed(key: str, book: Rulebook) -> str:
    return name_of(key, book).replace(" (", ": ").removesuffix(")")


def buy_cell(
    character: Character,
    book: Rulebook,
    tree: Tree,
    cell_id: str,
    on: date,
    answers: Answers = NOTHING_CHOSEN,
    *,
    granted: bool = False,
) -> Character:
    """Buys a cell, or has it `granted` for nothing. `tree` joins the sheet if it is not there yet."""
    tree = character.tree(tree.id) or tree
    if not (cell := tree.cell.get(cell_id)):
        raise Refusal(f"{tree.name} no longer has that cell.")
    if reason := why_closed(character, tree, cell, granted=granted):
        raise Refusal(reason)
    offered = choices(character, book, tree, cell)
    choice = answers.choice if answers.choice in offered else next(iter(offered)) if len(offered) == 1 else ""
    if offered and not choice:
        raise Refusal(f"Choose what {tree.gift(cell).name} is for.")
    skills = career_picks(tree, cell).taken(book, answers.skills, character.career_skills)
    how = Gained.GRANTED if granted else Gained.BOUGHT
    bought = with_cell(character, book, tree, cell, choice, how)
    advancement.check_characteristics(character, bought, book)
    purchase = Purchase(
        Bought.CELL, cell_key(tree.id, cell.id), cell.row + 1, advancement.skills_gained(character, skills)
    )
    name = cell_name(tree, cell, bought)
    price = 0 if granted else standing(character, tree).open[cell.id]
    priced = PricedPurchase(f"{name}, granted" if granted else name, price, purchase)
    return advancement.with_career_skills(advancement.paid(bought, priced, on), skills)


def cell_name(tree: Tree, cell: Cell, owner: Character) -> str:
    """What the ledger calls a cell: `Grit, Gambler`, `Sense: Range`."""
    held = (owner.tree(tree.id) or tree).held.get(cell.id)
    if tree.is_specialization:
        return f"{held.name if held else cell.name}, {tree.name}"
    return tree.name if cell is tree.base else f"{tree.name}: {cell.name}"


def is_outside(character: Character, tree: Tree) -> bool:
    return not (tree.is_universal or requirements.is_in_career(character, tree))


def buy_specialization(
    character: Character,
    book: Rulebook,
    tree: Tree,
    on: date,
    answers: Answers = NOTHING_CHOSEN,
    *,
    granted: bool = False,
) -> Character:
    """Buys a specialization with its tree, its career skills and any Force rating."""
    if not granted and (reason := requirements.obstacle(character, tree)):
        raise Refusal(reason)
    chosen = (tree.teaches or SkillPicks()).taken(
        book, answers.skills, (*character.career_skills, *tree.skills)
    )
    bought = advancement.buy_specialization(
        character,
        Specialization(tree.name, tree.key, granted),
        [key for key in (*tree.skills, *chosen) if key in book.skill],
        on,
        outside=is_outside(character, tree),
        force=tree.gives_force,
    )
    return with_tree(bought, bought.tree(tree.id) or tree)


def with_goal(character: Character, tree: Tree, goal: str) -> Character:
    """Makes a cell the character's one plan, or with an empty id drops the plan."""
    others = replace(character, trees=tuple(replace(each, goal="") for each in character.trees))
    return without_idle_trees(with_tree(others, replace(others.tree(tree.id) or tree, goal=goal)))


def with_mentor(character: Character, tree: Tree, has_one: bool) -> Character:
    return without_idle_trees(
        with_tree(character, replace(character.tree(tree.id) or tree, has_mentor=has_one))
    )


def without_idle_trees(character: Character) -> Character:
    """Drops the trees of powers and signature abilities with which the character has nothing to do."""
    powers = {each.key for each in character.powers}
    kept = (
        each
        for each in character.trees
        if each.is_specialization or each.owned or each.goal or each.has_mentor or each.key in powers
    )
    return replace(character, trees=tuple(kept))
