"""What a character brings to a check."""

from rimward.rules.characters import totals
from rimward.rules.characters.character import Character
from rimward.rules.characters.grants import Stat
from rimward.rules.checks.check import Ratings
from rimward.rules.checks.modifier import Change, Modifier, Source
from rimward.rules.rolling.pool import MAX_DICE
from rimward.rules.rulebook import Rulebook

_HINDERED_BY_LOAD = ("BR", "AG")


def usual_characteristic(character: Character, book: Rulebook, skill: str) -> str:
    """The key of the characteristic that the character rolls a skill with.

    It is the character's own choice, or else a talent's or an item's, or else the skill's.
    """
    links = [character.linked, *(grants.links for _, grants, _ in totals.granted(character))]
    chosen = (each[skill] for each in links if each.get(skill) in book.characteristic)
    return next(chosen, book.skill[skill].characteristic)


def ratings(character: Character, book: Rulebook, skill: str | None, characteristic: str) -> Ratings:
    return Ratings(
        totals.characteristic(character, characteristic).value,
        totals.rank(character, skill) if skill else 0,
        character.name,
        book.characteristic[characteristic].name,
        book.skill[skill].name if skill else "",
    )


def standing_modifiers(character: Character, skill: str | None, characteristic: str) -> tuple[Modifier, ...]:
    """The modifiers to a check from talents, gear, injuries, waiting effects and too heavy a load."""
    modifiers = [
        grant.modifier(times, source)
        for source, grants, times in totals.granted(character)
        for grant in grants.checks
        if grant.applies(skill, characteristic)
    ]
    # An adversary's stat block lists gear without meaning it to slow them down.
    if character.is_pc and characteristic in _HINDERED_BY_LOAD:
        over = totals.encumbrance(character).value - totals.stat(character, Stat.ENCUMBRANCE_THRESHOLD).value
        if over > 0:
            modifiers.append(Modifier(Change.SETBACK, min(over, MAX_DICE // 3), Source("Encumbered")))
    return tuple(modifiers)
