"""Finding the entry that an import updates, where a file gives no key. Nothing is guessed across files."""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from typing import Protocol

from rimward.exchange.importers.batch import Imported
from rimward.exchange.importers.encodings import ENCODINGS
from rimward.json_values import to_json
from rimward.rules.characters.character import Character
from rimward.rules.limits import stable_id
from rimward.rules.vehicles.vehicle import Vehicle

_USUAL_SCORES = (0, 2)
# How far a changed entry may have moved among its changed namesakes, and still be compared with its past.
_REACH = 10


class Memory(Protocol):
    """What a campaign knows of its earlier imports."""

    def under_key(self, source_key: str) -> list[Imported]: ...

    def misread(self, file: str) -> dict[bytes, list[Imported]]: ...


@dataclass
class Matching:
    """The imports with their ids. `apart` has the ids of those added beside a namesake from another file."""

    imported: list[Imported]
    apart: set[str] = field(default_factory=set)


def matched(
    imported: Sequence[Imported], memory: Memory, used: set[str], *, by_name_alone: bool = False
) -> Matching:
    """Gives each import that is known by name the id of the entry that it updates, or one that is not `used`.

    It updates one from the same file, one with the same id and name, or one that is the same in everything.
    With `by_name_alone` the user has said that any earlier import of that name is meant.
    """
    groups: dict[str, dict[int, Imported]] = defaultdict(dict)
    for at, each in enumerate(imported):
        if each.by_name:
            groups[each.value.source_key][at] = each
    pairs, matching = _Pairs(), Matching(list(imported))
    for key, new in groups.items():
        old = memory.under_key(key)
        pairs.within(new, old, lambda each: each.files)
        pairs.exactly(new, old, lambda each: [""])
        if any(each.has_id for each in new.values()):
            pairs.within(new, old, lambda each: [each.value.name])
        if by_name_alone:
            pairs.within(new, old, lambda each: [""])
    for key, new in groups.items():
        has_rival = any(each.value.id not in pairs.taken for each in memory.under_key(key))
        for at, each in new.items():
            if at not in pairs.ids:
                pairs.within({at: each}, _misread(each, memory), lambda each: [""])
            entry_id = pairs.ids.get(at) or next(free for free in _ids(each) if free not in used)
            matching.imported[at] = replace(each, value=replace(each.value, id=entry_id))
            if has_rival and at not in pairs.ids:
                matching.apart.add(entry_id)
    return matching


_Groups = Callable[[Imported], Iterable[str]]


class _Pairs:
    """Pairs new entries, by their places, with old ones. Each is paired once."""

    def __init__(self) -> None:
        self.ids: dict[int, str] = {}
        self.taken: set[str] = set()

    def within(self, new: dict[int, Imported], old: list[Imported], groups: _Groups) -> None:
        """Pairs those that share a group: first the unchanged, and then the most alike of the rest."""
        self.exactly(new, old, groups)
        places: dict[str, list[int]] = defaultdict(list)
        for at in (at for at in new if at not in self.ids):
            for group in groups(new[at]):
                places[group].append(at)
        for group, olds in self._free(old, groups).items():
            facts = [_facts(each.value) for each in olds]
            near = [
                (-_likeness(own, facts[n]), abs(n - turn), at, olds[n].value.id)
                for turn, (at, own) in enumerate((at, _facts(new[at].value)) for at in places[group])
                for n in range(max(turn - _REACH, 0), min(turn + _REACH + 1, len(olds)))
            ]
            for *_, at, old_id in sorted(near):
                self._pair(at, old_id)
            # What the nearest left over on both sides goes in its order.
            left = (each.value.id for each in olds if each.value.id not in self.taken)
            for at, old_id in zip((at for at in places[group] if at not in self.ids), left, strict=False):
                self._pair(at, old_id)

    def exactly(self, new: dict[int, Imported], old: list[Imported], groups: _Groups) -> None:
        same: dict[tuple[str, str], deque[str]] = defaultdict(deque)
        for group, olds in self._free(old, groups).items():
            for each in olds:
                same[group, _contents(each.value)].append(each.value.id)
        for at, each in new.items():
            for group in groups(each) if same and at not in self.ids else ():
                waiting = same.get((group, _contents(each.value)))
                while waiting and at not in self.ids:
                    self._pair(at, waiting.popleft())

    def _free(self, old: list[Imported], groups: _Groups) -> dict[str, list[Imported]]:
        free = defaultdict(list)
        for each in old:
            for group in sorted(groups(each)) if each.value.id not in self.taken else ():
                free[group].append(each)
        return free

    def _pair(self, at: int, old_id: str) -> None:
        if at not in self.ids and old_id not in self.taken:
            self.ids[at] = old_id
            self.taken.add(old_id)


def _misread(new: Imported, memory: Memory) -> list[Imported]:
    """The earlier imports from the same file whose names are this one's, read in another encoding."""
    if new.value.name.isascii():
        return []
    spellings = {new.value.name.encode(each, "replace") for each in ENCODINGS}
    olds = (old for file in new.files for each in spellings for old in memory.misread(file).get(each, ()))
    return [old for old in olds if type(old.value) is type(new.value)][:_REACH]


def _ids(new: Imported) -> Iterator[str]:
    """Ids for a new entry. They come from all that it has, or namesakes in two campaigns would share one."""
    contents = _contents(new.value)
    return (stable_id(contents, turn) for turn in count())


def _contents(value: Character | Vehicle) -> str:
    """All that a file says of an entry. The day on which its XP was imported is not of that."""
    value = replace(value, stock=False, tags=(), sources=())
    if isinstance(value, Character):
        return to_json(replace(value, id="", ledger=())) + str([each.xp for each in value.ledger])
    # Version 1 kept all a vehicle's notes together, and read neither where it goes nor its arcs.
    notes = sorted(f"{value.notes}\n{value.import_notes}".split())
    value = replace(value, mounts=tuple(replace(each, arcs=()) for each in value.mounts))
    return to_json(replace(value, id="", planetary=False, notes=" ".join(notes), import_notes=""))


def _likeness(one: set[object], other: set[object]) -> float:
    return len(one & other) / len(one | other)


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
