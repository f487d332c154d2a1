"""Puts a check together from what each party brings. Sheets, races and the command line all come here."""

from collections.abc import Collection, Sequence

from rimward.frozen import frozen
from rimward.rules.checks.assistance import Help, Way, ways_to_help
from rimward.rules.checks.builder import TERRAIN
from rimward.rules.checks.check import Check, Ratings
from rimward.rules.checks.modifier import BY_HAND, DESTINY_POINT, Modifier
from rimward.rules.vehicles import piloting

# These were asked for, so there is nothing to untick.
_CHOSEN = (BY_HAND.id, DESTINY_POINT.id)


@frozen
class Participant:
    """What somebody brings to a check: ratings, and the modifiers of talents, gear and effects."""

    ratings: Ratings
    modifiers: tuple[Modifier, ...] = ()


@frozen
class Piloted:
    """What a vehicle brings to its pilot's check."""

    handling: int
    silhouette: int
    speed: int


@frozen
class Assembled:
    """The finished check. `brought` has every modifier that can be left out, ticked or not."""

    check: Check
    brought: tuple[Modifier, ...]
    ways: tuple[Way, ...] = ()
    way: Way | None = None


def assemble(
    leader: Participant,
    difficulty: int = 0,
    modifiers: Sequence[Modifier] = (),
    *,
    opponent: Participant | None = None,
    vehicle: Piloted | None = None,
    helpers: Sequence[Ratings] = (),
    help: Help | None = None,
    lend_both: bool = False,
    unticked: Collection[str] = (),
    taken: Sequence[Modifier] = (),
) -> Assembled:
    """Builds a check from what each party brings.

    It gathers the modifiers, drops the `unticked` sources, and takes the best `help` unless one is given. A
    `difficulty` of TERRAIN comes from the vehicle's speed and silhouette.
    """
    brought = leader.modifiers
    if vehicle:
        brought += piloting.handling(vehicle.handling)
        if difficulty == TERRAIN and not opponent:
            brought += piloting.terrain(vehicle.silhouette, vehicle.speed)
    chosen = tuple(each for each in modifiers if each.source.id in _CHOSEN) + tuple(taken)
    brought += tuple(each for each in modifiers if each.source.id not in _CHOSEN)
    check = Check(
        leader.ratings,
        0 if difficulty == TERRAIN else difficulty,
        opponent.ratings if opponent else None,
        tuple(each for each in brought if each.source.id not in unticked) + chosen,
        opponent.modifiers if opponent else (),
    )
    if not helpers:
        return Assembled(check, brought)
    ways = ways_to_help(check, helpers, lend_both=lend_both)
    way = next((each for each in ways if each.help == help), ways[0])
    return Assembled(way.check, brought, ways, way)
