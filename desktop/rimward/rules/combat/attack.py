"""An attack as it is declared."""

from dataclasses import replace

from rimward.frozen import frozen
from rimward.rules.characters.weapon import Weapon
from rimward.rules.combat.ranges import Range
from rimward.rules.text import shortened
from rimward.rules.vehicles.vehicle import Zone

_THROWN = " thrown"


@frozen
class AttackWeapon:
    """A weapon that an attack is made with, with any Brawn counted into its damage."""

    id: str
    name: str
    stats: Weapon
    # The id of the vehicle that it is mounted on.
    vehicle: str | None = None
    # The arcs that it can fire into. With none, it turns all the way round.
    arcs: tuple[Zone, ...] = ()
    # Fists, or the claws that take their place.
    is_unarmed: bool = False
    # A throw that misses unless a Force pip carries it.
    needs_a_pip: bool = False

    @property
    def item_id(self) -> str:
        """The id of the item on its owner's sheet, whether it is held or thrown."""
        return self.id.removesuffix(_THROWN)

    def thrown(self, reach: Range, *, needs_a_pip: bool) -> "AttackWeapon":
        stats = replace(self.stats, range=reach, is_thrown=True)
        return AttackWeapon(
            self.id + _THROWN, shortened(f"Thrown {self.name}"), stats, needs_a_pip=needs_a_pip
        )


@frozen
class Attack:
    """An attack with one weapon or two. `ally` is the attacker's friend who is engaged with the target."""

    weapons: tuple[AttackWeapon, ...]
    range: Range = Range.ENGAGED
    cover: bool = False
    aim: int = 0
    autofire: bool = False
    stun: bool = False
    ally: str | None = None
    # Where it strikes, if the target is a vehicle, and how Massive that is.
    zone: Zone | None = None
    massive: int = 0
    # Where the target lies from the attacker's vehicle.
    bearing: Zone = Zone.FORE
    # In a fight, a shot at a range that the weapon does not allow gets a warning, and is not refused.
    is_forced: bool = False

    @property
    def at_another(self) -> "Attack":
        """The attack without what belonged to its target."""
        return replace(self, cover=False, ally=None, zone=None)
