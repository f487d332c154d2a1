"""Taking wounds and strain."""

from dataclasses import replace

from rimward.rules.characters import totals
from rimward.rules.characters.character import Character
from rimward.rules.mechanisms.does import Does
from rimward.rules.mechanisms.occasion import NO_CHECK, Occasion
from rimward.rules.mechanisms.offers import Gathered, Measures, gather
from rimward.rules.mechanisms.when import Moment


def when_hit(character: Character, occasion: Occasion = NO_CHECK) -> Gathered:
    """What the character has against a hit, less what was left out of its attack."""
    found = gather(Measures(character), Moment.HIT, occasion)
    return replace(
        found, counted=tuple(each for each in found.counted if each.source.id not in occasion.left_out)
    )


def with_wounds(character: Character, wounds: int) -> Character:
    """Adds wounds, which stop at twice the threshold."""
    # The d20 game has no Brawn, and no such rule.
    limit = 2 * totals.wound_limit(character) if totals.BRAWN in character.characteristics else 0
    total = character.wounds + wounds
    return replace(character, wounds=min(total, max(limit, character.wounds)) if limit else total)


def with_strain(character: Character, strain: int) -> Character:
    """Adds strain that is paid by choice. Minions and rivals take it as wounds."""
    if character.has_strain:
        return replace(character, strain=character.strain + strain)
    return with_wounds(character, strain)


def lessened(strain: int, by: int) -> int:
    return max(strain - by, min(strain, 1))


def with_forced_strain(character: Character, strain: int) -> Character:
    """Adds strain that the character did not choose, which a talent such as Resolve lessens."""
    return with_strain(character, lessened(strain, when_hit(character).total(Does.LESS_STRAIN)))


def healed(character: Character, wounds: int = 0, strain: int = 0) -> Character:
    return replace(
        character, wounds=max(character.wounds - wounds, 0), strain=max(character.strain - strain, 0)
    )
