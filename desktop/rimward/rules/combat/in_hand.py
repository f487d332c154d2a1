"""The weapon that a check is made with: its rules, and what is left to the GM about it."""

from rimward.frozen import frozen
from rimward.rules.characters.character import Character
from rimward.rules.characters.item import Item
from rimward.rules.characters.weapon import Quality, QualityKey, Weapon
from rimward.rules.definitions.keys import Defined
from rimward.rules.definitions.stock import stock_qualities
from rimward.rules.mechanisms.holdings import Held, Named, of_weapon
from rimward.rules.mechanisms.table import stock_rules, stock_text

# These act on a hit by themselves, so that each has a chip that leaves it out.
ON_A_HIT = (
    *(QualityKey.PIERCE, QualityKey.BREACH, QualityKey.VICIOUS),
    *(QualityKey.ION, QualityKey.STUN_DAMAGE, QualityKey.STUNS_DROIDS),
)
IDLE = "idle "
_UNKNOWN = (
    "Rimward does not know this quality. After a hit it can be bought with 2 Advantage, for the GM to tell."
)


def idle_key(weapon_id: str) -> str:
    """The key of the effect that says that a Slow-Firing weapon is not ready."""
    return IDLE + weapon_id


def is_idle(owner: Character, weapon_id: str) -> bool:
    return any(each.key == idle_key(weapon_id) for each in owner.effects)


@frozen
class InHand:
    """A weapon in use. `item` is the fitted one on its owner's sheet, which a vehicle's weapon lacks."""

    id: str
    name: str
    stats: Weapon
    owner: Character | None = None
    item: Item | None = None

    @staticmethod
    def of(
        owner: Character | None, weapon_id: str, name: str = "", stats: Weapon | None = None
    ) -> "InHand | None":
        """The weapon with this id, by the figures that are given or else by those on the sheet."""
        item = next((each for each in owner.holdings.items if each.id == weapon_id), None) if owner else None
        stats = stats or (item.weapon if item else None)
        return InHand(weapon_id, item.name if item else name, stats, owner, item) if stats else None

    @property
    def rules(self) -> list[Held]:
        return of_weapon(self.name, self.stats.qualities, self.item)

    @property
    def own_rules(self) -> list[Held]:
        """Those of the item and its parts, without the qualities, which an attack offers by itself."""
        return of_weapon(self.name, (), self.item)

    @property
    def activated(self) -> list[Quality]:
        """The qualities that can be chosen or bought."""
        known = stock_qualities()
        return [
            each
            for each in self.stats.qualities
            if each.key == QualityKey.STUN_SETTING
            or (each.key in known and (known[each.key].cost, known[each.key].miss_cost) != (None, None))
        ]

    @property
    def by_hand(self) -> list[Named]:
        owner = self.owner.name if self.owner else ""
        parts = (part for part, _ in self.item.parts()) if self.item else ()
        return [
            *(
                Named(each.name, stock_text(Defined.QUALITIES, each.key) or _UNKNOWN, owner)
                for each in self.stats.qualities
                if self._is_by_hand(each)
            ),
            *(
                Named(each.name, each.text, owner)
                for each in parts
                if not each.rules and not getattr(each, "mods", ())
            ),
        ]

    def _is_by_hand(self, quality: Quality) -> bool:
        return quality.key not in list(QualityKey) and not stock_rules(Defined.QUALITIES, quality.key)

    @property
    def warnings(self) -> list[str]:
        """Why the rules would not allow its use. The GM can always go on."""
        found, item = [], self.item
        if item and not item.repair.works:
            found.append(f"{self.name} cannot be used: {item.repair.label.lower()}.")
        if item and (item.shots_left == 0 or not item.count):
            found.append(f"{self.name} is out of ammunition.")
        if self.owner and is_idle(self.owner, self.id):
            found.append(f"{self.name} is Slow-Firing, and not ready again.")
        return found
