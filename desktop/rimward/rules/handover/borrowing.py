"""A character who comes from another campaign brings the skills that this one lacks."""

from collections.abc import Iterable
from dataclasses import replace
from itertools import count
from typing import TypeVar

from rimward.errors import Refusal
from rimward.rules.characters.character import Character
from rimward.rules.rulebook import Characteristic, Rulebook, Skill, valid_rulebook
from rimward.rules.text import MAX_NAME, folded

L = TypeVar("L", Skill, Characteristic)


def skills_used(character: Character) -> set[str]:
    parts = (part for item in character.items for part, _ in item.parts())
    owned = (*character.learned, *character.items, *parts, *character.effects)
    return {
        *character.ranks,
        *character.linked,
        *character.career_skills,
        *(key for tree in character.trees for key in tree.skills),
        *(item.weapon.skill for item in character.items if item.weapon),
        *(key for each in owned for rule in each.rules for key in rule.when.skills),
    }


def with_borrowed(book: Rulebook, lender: Rulebook, character: Character) -> Rulebook:
    used = skills_used(character) - book.skill.keys()
    if unknown := character.ranks.keys() & used - lender.skill.keys():
        raise Refusal(f"{character.name} has ranks in {min(unknown)!r}, which is in neither list of skills.")
    skills = [each for each in lender.skills if each.key in used]
    rated = {key for key, n in character.characteristics.items() if n != book.game.usual_characteristic}
    needed = (rated | {each.characteristic for each in skills}) - book.characteristic.keys()
    characteristics = [each for each in lender.characteristics if each.key in needed]
    return valid_rulebook(
        replace(
            book,
            skills=_joined(book.skills, skills),
            characteristics=_joined(book.characteristics, characteristics),
        )
    )


def _joined(own: Iterable[L], more: Iterable[L]) -> tuple[L, ...]:
    """Adds `more` to a list of skills or characteristics. One whose name is taken gets a number."""
    listed = list(own)
    for each in more:
        taken = {folded(other.name) for other in listed}
        names = (f"{each.name[: MAX_NAME - 4]} {n}" if n > 1 else each.name for n in count(1))
        listed.append(replace(each, name=next(name for name in names if folded(name) not in taken)))
    return tuple(listed)
