"""When a rule applies."""

from enum import StrEnum

from rimward.frozen import frozen
from rimward.rules.combat.ranges import Range
from rimward.rules.limits import one_line


class Moment(StrEnum):
    # For a total, always.
    OWN = "own"
    AGAINST = "against"
    AFTER = "after"
    HIT = "hit"
    USE = "use"
    TURN = "turn"


class Fact(StrEnum):
    """Something that the app can tell about a check, its result, or the rule's owner."""

    ATTACK = "attack"
    MELEE = "melee"
    RANGED = "ranged"
    PERSONAL = "personal"
    MOUNTED = "mounted"
    AUTOFIRE = "autofire"
    TWO_WEAPONS = "two_weapons"
    BLAST = "blast"
    UNARMED = "unarmed"
    THIS_WEAPON = "this_weapon"

    AT_PERSON = "at_person"
    AT_VEHICLE = "at_vehicle"
    AT_DROID = "at_droid"
    AT_DISORIENTED = "at_disoriented"
    AT_UNACTED = "at_unacted"
    AT_COVER = "at_cover"

    INITIATIVE = "initiative"
    CHASE = "chase"
    RACE = "race"
    RECOVERY = "recovery"
    TREATMENT = "treatment"
    STIMPACK = "stimpack"
    POWER = "power"

    SUCCESS = "success"
    FAILURE = "failure"
    HURT = "hurt"
    # The rule's talent had a part in the roll, or was used against the hit.
    JOINED = "joined"

    IN_ARMOUR = "in_armour"
    IN_STOUT_ARMOUR = "in_stout_armour"
    HOLDS_BLADE = "holds_blade"
    HOLDS_LIGHTSABER = "holds_lightsaber"
    OUT_FROM_STRAIN = "out_from_strain"
    # Wounded, or critically injured.
    HARMED = "harmed"
    INJURED = "injured"
    COMMITTED = "committed"


@frozen
class When:
    """The conditions of a rule, all of which must hold.

    A check fits if it has any of the `skills` or `characteristics`; with neither, every check does. With
    `chosen`, only the skill that the owner chose. A `situation` is for the GM to confirm.
    """

    moment: Moment = Moment.OWN
    skills: tuple[str, ...] = ()
    characteristics: tuple[str, ...] = ()
    chosen: bool = False
    needs: tuple[Fact, ...] = ()
    ranges: tuple[Range, ...] = ()
    situation: str = one_line()

    def covers(self, skill: str | None, characteristic: str) -> bool:
        everything = not self.skills and not self.characteristics
        return everything or skill in self.skills or characteristic in self.characteristics


ALWAYS = When()
