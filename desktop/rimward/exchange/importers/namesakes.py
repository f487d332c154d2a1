"""Telling a newer copy of an entry from another one of the same name, where a file gives no key."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from itertools import count, takewhile

from rimward.exchange.importers.batch import Imported
from rimward.exchange.importers.loose import stable_id
from rimward.rules.characters.character import Character
from rimward.rules.vehicles.vehicle import Vehicle

# The share of facts that a newer copy still has in common with the older one.
_ALIKE = 0.6
_USUAL_SCORES = (0, 2)
Recall = Callable[[str, type[Character | Vehicle]], Imported | None]


def with_matched_ids(imported: Sequence[Imported], recall: Recall) -> list[Imported]:
    """Gives each import that is known by name the id of the entry that it updates, or a free one.

    `recall` gives an id's last import.
    """
    named = {at: each for at, each in enumerate(imported) if each.by_name}
    earlier = {
        key: list(takewhile(bool, (recall(each, kind) for each in _ids(key))))
        for key, kind in {(each.value.source_key, type(each.value)) for each in named.values()}
    }
    pairs = [(at, old) for at, new in named.items() for old in earlier[new.value.source_key] if old]
    sizes = Counter(each.file for each in named.values())
    shared: dict[tuple[str, str], set[int]] = defaultdict(set)
    for at, old in pairs:
        shared[named[at].file, old.file].add(at)
    matches = []
    for at, old in pairs:
        new = named[at]
        # A file under a new name still holds mostly the same names.
        same_file = new.file == old.file or len(shared[new.file, old.file]) > max(sizes[new.file] / 2, 1)
        likeness = _likeness(old.value, new.value)
        if same_file or likeness >= _ALIKE:
            matches.append((-likeness - same_file, at, old.value.id))
    ids: dict[int, str] = {}
    taken: set[str] = set()
    for _, at, old_id in sorted(matches):
        if at not in ids and old_id not in taken:
            ids[at] = old_id
            taken.add(old_id)
    free = {key: _ids(key, len(olds)) for key, olds in earlier.items()}
    result = list(imported)
    for at, new in named.items():
        result[at] = replace(
            new, value=replace(new.value, id=ids.get(at) or next(free[new.value.source_key]))
        )
    return result


def _ids(source_key: str, skip: int = 0) -> Iterator[str]:
    first = stable_id(source_key)
    return (stable_id(first, turn) if turn > 1 else first for turn in count(skip + 1))


def _likeness(old: Character | Vehicle, new: Character | Vehicle) -> float:
    if replace(old, id=new.id) == new:
        return 2
    one, other = _facts(old), _facts(new)
    return len(one & other) / min(len(one), len(other))


def _facts(value: Character | Vehicle) -> set[object]:
    """The facts by which two namesakes are compared.

    What stat blocks have by default says nothing of who they are.
    """
    if isinstance(value, Vehicle):
        figures = (value.silhouette, value.speed, value.handling, value.armour, value.hull_threshold)
        return {*enumerate(figures), *(each.name for each in value.mounts)}
    return {
        value.kind,
        *filter(None, (value.species, value.career, value.concept, value.story)),
        *(each for each in value.characteristics.items() if each[1] not in _USUAL_SCORES),
        *value.bases.items(),
        *value.ranks,
        *value.ranks.items(),
        *value.group_skills,
        *(each.name for each in value.talents),
        *(each.name for each in value.items),
    }
