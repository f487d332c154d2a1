"""What can be done with the chosen cell of a tree, and what that would make of the character."""

from collections.abc import Callable
from functools import partial

from rimward.frozen import frozen
from rimward.rules.characters import advancement, refunds
from rimward.rules.characters.character import Character
from rimward.rules.definitions.picks import SkillPicks
from rimward.rules.trees import buying, requirements
from rimward.rules.trees.buying import Answers
from rimward.rules.trees.placing import placeable, placed
from rimward.rules.trees.standing import standing
from rimward.rules.trees.tree import Cell, Gained, Tree
from rimward.ui.parts.advancement.buyer import Buyer


@frozen
class Deed:
    """One button. `step` names it for undo. Enter does the first that `is_main`."""

    label: str
    step: str
    change: Callable[[Character], Character]
    is_main: bool = False


def is_on_approval(character: Character, tree: Tree) -> bool:
    """Whether it is a specialization that is only being looked at."""
    return tree.is_specialization and not requirements.has_specialization(character, tree)


def skills_to_choose(buyer: Buyer, tree: Tree, cell: Cell | None) -> tuple[tuple[str, ...], int]:
    """The skills that could become career skills with the purchase, and how many of them do."""
    had = buyer.character.career_skills
    if is_on_approval(buyer.character, tree):
        picks, had = tree.teaches or SkillPicks(), (*had, *tree.skills)
    else:
        picks = buying.career_picks(tree, cell) if cell and cell.id not in tree.held else SkillPicks()
    return picks.offered(buyer.book, had), picks.due(buyer.book, had)


def deeds(buyer: Buyer, tree: Tree, cell: Cell | None, answers: Answers) -> list[Deed]:
    if is_on_approval(buyer.character, tree):
        return _to_take_up(buyer, tree, answers)
    if not cell:
        return _to_give_up(buyer, tree)
    return (
        _with_an_owned(buyer, tree, cell)
        if cell.id in tree.held
        else _with_another(buyer, tree, cell, answers)
    )


def _to_take_up(buyer: Buyer, tree: Tree, answers: Answers) -> list[Deed]:
    price = advancement.specialization_price(
        buyer.character, outside=buying.is_outside(buyer.character, tree)
    )
    buy = partial(buying.buy_specialization, book=buyer.book, tree=tree, on=buyer.today, answers=answers)
    grant = Deed("Grant it for free", f"Grant {tree.name}", partial(buy, granted=True))
    return [
        Deed(f"Take {tree.name} for {price} XP", f"Buy {tree.name}", buy, True),
        *[grant] * buyer.may_grant,
    ]


def _to_give_up(buyer: Buyer, tree: Tree) -> list[Deed]:
    who = buyer.character
    if not tree.is_specialization or tree.owned or who.specializations[0].key == tree.key:
        return []
    career = buyer.catalogue.find("careers", who.career_key)
    give_up = partial(
        refunds.without_specialization, key=tree.key, career=career.skills if career else (), on=buyer.today
    )
    return [Deed(f"Refund {tree.name}", f"Refund {tree.name}", give_up)]


def _with_an_owned(buyer: Buyer, tree: Tree, cell: Cell) -> list[Deed]:
    held, xp = tree.held[cell.id], refunds.cell_refund(buyer.character, tree, cell.id)
    label = (
        f"Refund {xp} XP" if xp else "Take it out of the tree" if held.how is Gained.PLACED else "Give it up"
    )
    give_up = partial(refunds.without_cell, tree_id=tree.id, cell_id=cell.id, on=buyer.today)
    return [Deed(label, f"{'Refund' if xp else 'Give up'} {held.name}", give_up)]


def _with_another(buyer: Buyer, tree: Tree, cell: Cell, answers: Answers) -> list[Deed]:
    who, name, now = buyer.character, tree.gift(cell).name, standing(buyer.character, tree)
    buy = partial(
        buying.buy_cell, book=buyer.book, tree=tree, cell_id=cell.id, on=buyer.today, answers=answers
    )
    found = []
    if cell.id in now.open and not buying.why_closed(who, tree, cell):
        found.append(Deed(f"Buy for {now.open[cell.id]} XP", f"Buy {name}", buy, True))
    elif cell.id not in now.owned and cell.id not in now.open and cell.id != tree.goal:
        found.append(
            Deed(
                "Make it my plan",
                f"Plan for {name}",
                partial(buying.with_goal, tree=tree, goal=cell.id),
                True,
            )
        )
    if placeable(who, tree, cell) and not buyer.creating:
        place = partial(placed, tree=tree, cell_id=cell.id, choice=answers.choice)
        found.append(Deed("Place the rank I have here", f"Place {name}", place))
    if buyer.may_grant and not buying.why_closed(who, tree, cell, granted=True):
        found.append(Deed("Grant it for free", f"Grant {name}", partial(buy, granted=True)))
    return found


def as_if_taken(buyer: Buyer, tree: Tree, cell: Cell | None, answers: Answers) -> Character | None:
    """The character with the cell or the specialization, whatever its links and its price."""
    who = buyer.character
    if not cell or cell.id in standing(who, tree).owned:
        return None
    offered = buying.choices(who, buyer.book, tree, cell)
    choice = answers.choice if answers.choice in offered else next(iter(offered)) if len(offered) == 1 else ""
    return buying.with_cell(who, buyer.book, tree, cell, choice, Gained.GRANTED)
