"""What a character brings to a check."""

from rimward.rules.character import Character
from rimward.rules.check import Ratings
from rimward.rules.modifier import Modifier
from rimward.rules.rulebook import Rulebook


def usual_characteristic(character: Character, book: Rulebook, skill: str) -> str:
    return character.linked.get(skill, book.skill[skill].characteristic)


def ratings(character: Character, book: Rulebook, skill: str | None, characteristic: str) -> Ratings:
    return Ratings(
        character.characteristics[characteristic],
        character.ranks.get(skill, 0) if skill else 0,
        character.name,
        book.characteristic[characteristic].name,
        book.skill[skill].name if skill else "",
    )


def standing_modifiers(
    character: Character, book: Rulebook, skill: str | None, characteristic: str
) -> tuple[Modifier, ...]:
    return ()
