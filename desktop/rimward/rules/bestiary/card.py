"""What the lists show of an entry of the bestiary. It is stored, so that no list reads a sheet."""

from rimward.frozen import frozen
from rimward.rules.characters import totals
from rimward.rules.characters.character import Character, Kind
from rimward.rules.characters.stats import Stat
from rimward.rules.combat.aiming import weapons_of
from rimward.rules.rulebook import Rulebook
from rimward.rules.text import folded, signed
from rimward.rules.vehicles.vehicle import Vehicle

VEHICLE = "vehicle"


@frozen
class StockCard:
    """One entry in brief. `tier` is an adversary's kind, or `VEHICLE`.

    A vehicle's `soak` is its armour and its `wounds` its hull. The best `attack` is the one with the most
    `damage`, and of those the most `dice`. `words` is all that it is found by, folded.
    """

    id: str
    name: str
    tier: str
    subtitle: str = ""
    figures: str = ""
    soak: int = 0
    wounds: int = 0
    attack: str = ""
    damage: int = 0
    dice: int = 0
    tags: tuple[str, ...] = ()
    sources: tuple[str, ...] = ()
    skills: tuple[str, ...] = ()
    words: str = ""

    @property
    def is_vehicle(self) -> bool:
        return self.tier == VEHICLE

    @property
    def attack_words(self) -> str:
        return f"{self.attack} {self.damage}" if self.damage else self.attack


def tier_name(tier: str, book: Rulebook) -> str:
    return tier.capitalize() if book.game.has_combat_rules or tier == VEHICLE else "NPC"


def adversary_card(sheet: Character, book: Rulebook) -> StockCard:
    soak, wounds = (totals.stat(sheet, each).value for each in (Stat.SOAK, Stat.WOUND_THRESHOLD))
    trained = sheet.group_skills if sheet.kind is Kind.MINION else sheet.ranks
    skills = tuple(each.name for each in book.skills if each.key in trained)
    if book.game.has_combat_rules:
        figures, (damage, dice, attack) = f"Soak {soak} · Wounds {wounds}", _best_attack(sheet, book)
    else:
        figures, damage, dice = f"Health {wounds}", 0, 0
        attack = next((f"{each.name} {each.weapon.dice}".strip() for each in sheet.items if each.weapon), "")
    about = (sheet.name, tier_name(sheet.kind, book), sheet.concept, sheet.species)
    words = folded("\n".join((*about, *sheet.tags, *sheet.sources, *skills)))
    return StockCard(
        sheet.id,
        sheet.name,
        sheet.kind.value,
        sheet.concept,
        figures,
        soak,
        wounds,
        attack,
        damage,
        dice,
        sheet.tags,
        sheet.sources,
        skills,
        words,
    )


def _best_attack(sheet: Character, book: Rulebook) -> tuple[int, int, str]:
    def dice(skill: str) -> int:
        linked = sheet.linked.get(skill, book.skill[skill].characteristic)
        return totals.characteristic(sheet, linked).value + totals.rank(sheet, skill)

    attacks = ((each.stats.damage, dice(each.stats.skill), each.name) for each in weapons_of(sheet, book))
    return max(attacks, key=lambda each: each[:2], default=(0, 0, ""))


def vehicle_card(ship: Vehicle) -> StockCard:
    best = max(ship.mounts, key=lambda each: each.weapon.damage, default=None)
    flying = f"Silhouette {ship.silhouette} · Speed {ship.speed} · Handling {signed(ship.handling)}"
    return StockCard(
        ship.id,
        ship.name,
        VEHICLE,
        ship.model,
        f"{flying} · Armour {ship.armour} · Hull {ship.hull_threshold}",
        ship.armour,
        ship.hull_threshold,
        best.name if best else "",
        best.weapon.damage if best else 0,
        tags=ship.tags,
        sources=ship.sources,
        words=folded("\n".join((ship.name, VEHICLE, ship.model, *ship.tags, *ship.sources))),
    )
