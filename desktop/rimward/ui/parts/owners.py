"""Whose each typed text is.

A field is reused for one owner after another. What is typed in it goes by the owner's id, so that it is
stored with that owner, on top of what is stored by then, however late that is.
"""

from collections.abc import Callable, Hashable
from dataclasses import replace
from typing import Any, Generic, TypeVar, cast

from rimward.frozen import frozen
from rimward.rules.characters.figures import with_qualities
from rimward.rules.characters.item import Item
from rimward.rules.characters.weapon import Weapon, parse_qualities
from rimward.ui.kit.widgets.drafts import Drafts, StoredText

T = TypeVar("T")
P = TypeVar("P")


@frozen
class Owner(Generic[T]):
    """A stored value that has texts: a character, an item on a sheet, an encounter.

    `read` gives it as it is now, or None. `store` gets the changed value, and the name of what changed.
    """

    drafts: Drafts
    key: Hashable
    name: str
    value: T
    read: Callable[[], T | None]
    store: Callable[[T, str], object]

    def field(self, field: str, what: str = "") -> StoredText:
        """One of its fields of plain text. `what` is what to call it, if not by its name."""
        return self.text(
            what or field,
            lambda value: getattr(value, field),
            lambda value, text: replace(cast(Any, value), **{field: text}),
        )

    def text(self, what: str, written: Callable[[T], str], typed: Callable[[T, str], T]) -> StoredText:
        """A text that is `written` from its value, and makes a new value when `typed`."""
        return StoredText(
            self.drafts,
            (self.key, what),
            f"{self.name}: {what}",
            written(self.value),
            lambda: None if (now := self.read()) is None else written(now),
            lambda text: self.store(typed(cast(T, self.read()), text), what),
        )

    def part(
        self, key: str, value: P, get: Callable[[T], P | None], put: Callable[[T, P], T], name: str = ""
    ) -> "Owner[P]":
        """A value within this one, which is `value` at present."""
        return Owner(
            self.drafts,
            (self.key, key),
            f"{self.name}, {name}" if name else self.name,
            value,
            lambda: None if (now := self.read()) is None else get(now),
            lambda new, what: self.store(put(cast(T, self.read()), new), what),
        )

    def within(self, field: str) -> "Owner[Any]":
        """The value of one of its fields."""
        return self.part(
            field,
            getattr(self.value, field),
            lambda value: getattr(value, field),
            lambda value, new: replace(cast(Any, value), **{field: new}),
        )

    def entry(self, field: str, entry: P) -> "Owner[P]":
        """One entry, with an id and a name, of a list that it has."""
        wanted, name = cast(Any, entry).id, cast(Any, entry).name

        def put(value: T, new: P) -> T:
            entries = tuple(new if each.id == wanted else each for each in getattr(value, field))
            return cast(T, replace(cast(Any, value), **{field: entries}))

        return self.part(wanted, entry, lambda value: with_id(getattr(value, field), wanted), put, name)


def weapon_of(owner: Owner[Item]) -> Owner[Weapon]:
    """The figures of an item that is a weapon."""
    return owner.part(
        "weapon",
        owner.value.weapon or Weapon(),
        lambda now: now.weapon or Weapon(),
        lambda now, weapon: replace(now, weapon=weapon),
    )


def qualities_of(owner: Owner[Item]) -> StoredText:
    return owner.text(
        "qualities",
        lambda item: ", ".join(map(str, item.all_qualities)),
        lambda item, text: with_qualities(item, parse_qualities(text)),
    )


def with_id(values: Any, wanted: str) -> Any:
    return next((each for each in values if each.id == wanted), None)
