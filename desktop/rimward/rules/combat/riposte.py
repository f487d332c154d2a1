"""The hit that one who has parried makes in return."""

from rimward.errors import Refusal
from rimward.rules.characters.character import Character
from rimward.rules.combat import harm
from rimward.rules.combat.aiming import weapon_record, weapons_of
from rimward.rules.combat.hit import Hit, weapon_hit
from rimward.rules.rulebook import Rulebook


def riposte(parrier: Character, attacker: Character, book: Rulebook) -> Hit:
    """The base damage of the melee weapon in hand that hurts the attacker most."""
    in_hand = {each.id for each in parrier.holdings.items if each.in_use and each.repair.works}
    weapons = [each for each in weapons_of(parrier, book) if each.stats.is_melee]
    hits = {each.id: weapon_hit(weapon_record(each), each.stats.damage) for each in weapons}
    if not hits:
        raise Refusal(f"{parrier.name} has nothing to hit back with.")

    def worth(weapon_id: str) -> tuple[bool, int, int]:
        after = harm.struck(attacker, harm.defended(attacker, hits[weapon_id]))
        return weapon_id in in_hand, after.wounds, after.strain

    return hits[max(hits, key=worth)]
