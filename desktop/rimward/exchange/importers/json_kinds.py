"""Telling what a JSON file holds. A format is known by what it has, and anything else is refused."""

from collections.abc import Sequence
from enum import Enum, auto

from rimward.errors import Refusal
from rimward.exchange.importers.loose import keyed, words
from rimward.exchange.importers.skill_names import NARRATIVE_CHARACTERISTICS

_LISTS = {"adversaries", "characters", "npcs", "weapons", "vehicles"}
_TIERS = ("minion", "rival", "nemesis")
_NOT_READ = (
    "which Rimward cannot read. It reads the JSON of Star Wars Adversaries and Hyperdrive, and its own"
)
# A program is known by all the keys of any one of its sets.
_PROGRAMS = {
    "Genesys Emporium": [{"masterskills"}, {"creationcharacteristics"}],
    "Foundry VTT": [
        {"prototypetoken"},
        {"stats", "system"},
        {"img", "flags", "data"},
        {"img", "flags", "system"},
    ],
    "Roll20": [{"attribs"}],
}
_OURS = {
    "rimward-character": "It is a Rimward character file. Give it the ending .rimchar, and open it.",
    "rimward-scenario": "It is a Rimward scenario. Open it on the Race screen.",
}
_LOOKED_AT = 20


class Sort(Enum):
    """What an entry of Star Wars Adversaries is."""

    CHARACTER = auto()
    WEAPON = auto()
    VEHICLE = auto()


def swa_entries(value: object) -> list[tuple[Sort | None, object]]:
    """The entries of a file of Star Wars Adversaries, with their sorts, or a refusal saying what it is."""
    entries = _entries(value)
    _refuse_by_name(value, entries)
    sorts = [sort_of(each) for each in entries]
    strangers = [keyed(each) for sort, each in zip(sorts, entries, strict=True) if not sort]
    # Another program's weapons may look like these, while its characters do not.
    only_weapons = set(sorts) == {Sort.WEAPON, None} and any(
        not _is_flat(list(each.values())) for each in strangers
    )
    if not entries or 2 * len(strangers) > len(entries) or only_weapons:
        raise Refusal(
            "Its JSON is not laid out as Star Wars Adversaries', Hyperdrive's or Rimward's. "
            "Other programs' characters can come in as a table."
        )
    return list(zip(sorts, entries, strict=True))


def only_describes(value: object) -> bool:
    """Whether a file is a list of texts for talents, abilities, Force powers or qualities."""
    fields = {"name", "description", "id", "type", "ranked", "character"}
    entries = [keyed(each) for each in value] if isinstance(value, list) else []
    return bool(entries) and all(
        {"name", "description"} <= each.keys() <= fields and _is_flat(each) for each in entries
    )


def _entries(value: object) -> list[object]:
    """A list as it is, the lists of an object that has only those that are expected, or one entry."""
    given = keyed(value)
    lists = {key: each for key, each in given.items() if isinstance(each, list | dict)}
    if lists and "name" not in given and lists.keys() <= _LISTS:
        return [entry for each in lists.values() for entry in (each if isinstance(each, list) else [each])]
    return value if isinstance(value, list) else [value]


def _refuse_by_name(value: object, entries: Sequence[object]) -> None:
    top = keyed(value)
    if isinstance(stamp := top.get("format"), str) and stamp in _OURS:
        raise Refusal(_OURS[stamp])
    inner = [top.get("character"), *(each[0] for each in top.values() if each and isinstance(each, list))]
    some = [keyed(each).keys() for each in (value, *inner, *entries[:_LOOKED_AT])]
    for program, marks in _PROGRAMS.items():
        if any(mark <= keys for mark in marks for keys in some):
            raise Refusal(f"It is from {program}, {_NOT_READ}.")


def _is_flat(value: object) -> bool:
    """Whether a value is a plain one, or a list or object of plain ones."""
    inner = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return not any(isinstance(each, dict) for each in inner)


def sort_of(entry: object) -> Sort | None:
    given = keyed(entry)
    if isinstance(given.get("name"), list | dict) or not words(given.get("name")):
        return None
    scores, derived = keyed(given.get("characteristics")), keyed(given.get("derived"))
    if not (_is_flat(scores) and _is_flat(given.get("skills"))):
        return None
    if scores.keys() & NARRATIVE_CHARACTERISTICS.keys():
        is_tier = words(given.get("type")).lower() in _TIERS
        has_totals = derived.keys() & {"soak", "wounds", "strain"}
        flat_totals = _is_flat([derived.get(key) for key in has_totals])
        return Sort.CHARACTER if flat_totals and (is_tier or has_totals) else None
    if "silhouette" in scores:
        return Sort.VEHICLE
    has_damage = given.keys() & {"damage", "plusdamage"} and _is_flat(list(given.values()))
    is_aimed = isinstance(given.get("skill"), str) or given.keys() >= {"critical", "range"}
    is_weapon = (has_damage and is_aimed) or given.keys() >= {"skill", "range", "qualities"}
    return Sort.WEAPON if is_weapon and not scores else None
