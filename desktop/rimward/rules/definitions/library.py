"""A set of definitions of every kind, and one such set laid over another."""

from collections.abc import Iterable, Iterator
from dataclasses import fields, replace
from functools import cached_property
from typing import Any, TypeAlias

from rimward.frozen import frozen
from rimward.rules.characters.item import Attachment, Item
from rimward.rules.characters.talent import Talent
from rimward.rules.checks.check import MAX_RATING
from rimward.rules.definitions.keys import own_key
from rimward.rules.definitions.motives import Motive, MotiveKind
from rimward.rules.definitions.origins import Career
from rimward.rules.definitions.species import Species
from rimward.rules.limits import checked
from rimward.rules.text import folded, within
from rimward.rules.trees.tree import COPIED, Tree, TreeKind, check_layout

Definition: TypeAlias = Talent | Item | Attachment | Species | Career | Tree | Motive
# The field of a `Library` that holds each type.
SHELVES: dict[type, str] = {
    Talent: "talents",
    Item: "items",
    Attachment: "attachments",
    Species: "species",
    Career: "careers",
    Tree: "trees",
    Motive: "motives",
}
# A kind and a key. Keys are unique only within a kind.
Address: TypeAlias = tuple[str, str]


def address(entry: Definition, key: str = "") -> Address:
    return entry.kind if isinstance(entry, Tree | Motive) else SHELVES[type(entry)], key or entry.key


def kind_name(entry: Definition) -> str:
    """What a definition is: `Talent`, `Weapon`, `Force power`."""
    if isinstance(entry, Tree):
        return entry.kind.label
    return entry.kind.capitalize() if isinstance(entry, Item | Motive) else type(entry).__name__


def valid_definition(entry: Definition) -> Definition:
    """The definition tidied for storing, or a refusal."""
    if isinstance(entry, Tree):
        check_layout(entry)
    if isinstance(entry, Species):
        for score in entry.characteristics.values():
            within(score, 0, MAX_RATING, "A characteristic")
    return checked(replace(entry, used=0, committed=0) if isinstance(entry, Talent) else entry)


@frozen
class Library:
    talents: tuple[Talent, ...] = ()
    items: tuple[Item, ...] = ()
    attachments: tuple[Attachment, ...] = ()
    species: tuple[Species, ...] = ()
    careers: tuple[Career, ...] = ()
    trees: tuple[Tree, ...] = ()
    motives: tuple[Motive, ...] = ()

    @staticmethod
    def of(entries: Iterable[Definition]) -> "Library":
        """The entries on their shelves, by name."""
        shelves: dict[str, list[Any]] = {each: [] for each in SHELVES.values()}
        for each in sorted(entries, key=lambda each: folded(each.name)):
            shelves[SHELVES[type(each)]].append(each)
        made: dict[str, Any] = {name: tuple(each) for name, each in shelves.items()}
        return Library(**made)

    def __iter__(self) -> Iterator[Definition]:
        return (each for shelf in fields(self) for each in getattr(self, shelf.name))

    def __len__(self) -> int:
        return sum(len(getattr(self, shelf.name)) for shelf in fields(self))

    @cached_property
    def by_address(self) -> dict[Address, Definition]:
        """A campaign may hold its own talent beside a data set's of the same key. Then its own counts."""
        own = (each for each in self.talents if not each.source_key)
        return {address(each): each for each in (*self, *own)}

    @cached_property
    def _by_name(self) -> dict[Address, Definition]:
        return {address(each, own_key(each.name)): each for each in self}

    def find(self, kind: str, key: str) -> Any:
        """The definition with this key, or the one whose name a typed entry's key was made from, or None."""
        return self.by_address.get((kind, key)) or self._by_name.get((kind, key))

    def over(self, under: "Library") -> "Library":
        """These definitions, and those of `under` whose places they do not take.

        An entry takes the place of one with its key, and a typed one that of one with its name.
        """
        if not (self and under):
            return self or under
        own = (_priced(each, under.find(*address(each))) for each in self)
        hidden = self.by_address.keys()
        return Library.of(
            [*own, *(e for e in under if hidden.isdisjoint([address(e), address(e, own_key(e.name))]))]
        )

    def trees_of(self, kind: TreeKind) -> list[Tree]:
        return [each for each in self.trees if each.kind is kind]

    def motives_of(self, kind: MotiveKind) -> list[Motive]:
        return [each for each in self.motives if each.kind is kind]

    def for_a_sheet(self, tree: Tree) -> Tree:
        """A sheet's copy of a tree, with its talents and its careers as they are here."""
        if not tree.is_specialization:
            return tree.as_a_copy()
        found = ((each, self.find("talents", each.talent.key) or each.talent) for each in tree.cells)
        cells = tuple(replace(cell, talent=replace(talent, id=talent.key)) for cell, talent in found)
        return replace(tree.as_a_copy(), cells=cells, careers=self.careers_with(tree))

    def with_its_talents(self, species: Species) -> Species:
        """A species with the talents that it names as they are here."""

        def known(talent: Talent) -> Talent:
            found = None if talent.is_ability else self.find("talents", talent.key)
            return (
                replace(found, id=talent.id, ranks=talent.ranks, source_key=COPIED + found.key)
                if found
                else talent
            )

        return replace(
            species, traits=tuple(replace(e, talents=tuple(map(known, e.talents))) for e in species.traits)
        )

    def careers_with(self, tree: Tree) -> tuple[str, ...]:
        """The keys of the careers that a specialization names, or that name it."""
        naming = (each.key for each in self.careers if tree.key in each.specializations)
        return tuple(dict.fromkeys((*tree.careers, *naming)))


def _priced(entry: Definition, under: Definition | None) -> Definition:
    """An item from before items had prices goes by the one whose place it takes."""
    if not (isinstance(entry, Item) and isinstance(under, Item)) or entry.price or entry.tags:
        return entry
    return replace(
        entry, price=under.price, rarity=under.rarity, is_restricted=under.is_restricted, tags=under.tags
    )
