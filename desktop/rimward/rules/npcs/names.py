"""Names to offer for an NPC."""

from collections.abc import Collection
from functools import cache
from importlib.resources import files
from random import Random

from rimward.frozen import frozen
from rimward.json_values import from_json
from rimward.rules.text import spelling

_MACHINES = ("android", "robot")


@frozen
class NameList:
    """The names of some species. The first list is for all that have none."""

    species: tuple[str, ...]
    given: tuple[str, ...]
    family: tuple[str, ...] = ()
    joiner: str = " "


@frozen
class NameLists:
    """`other_species` are known as species by name only, until a data set brings their figures."""

    lists: tuple[NameList, ...]
    other_species: tuple[str, ...]


@cache
def name_lists() -> NameLists:
    return from_json(NameLists, files("rimward_resources").joinpath("npcs", "names.json").read_text("utf-8"))


def offered_name(species: str, random: Random, taken: Collection[str] = ()) -> str:
    """A name that suits the species. It shares no first name with those `taken`, while the list lasts."""
    wanted = "droid" if spelling(species) in _MACHINES else spelling(species)
    lists = name_lists().lists
    names = next((each for each in lists if wanted in map(spelling, each.species)), lists[0])
    firsts = {each.partition(names.joiner)[0] for each in taken}
    given = random.choice([each for each in names.given if each not in firsts] or names.given)
    if not names.family:
        return given
    whole = [f"{given}{names.joiner}{each}" for each in names.family]
    return random.choice([each for each in whole if each not in taken] or whole)
