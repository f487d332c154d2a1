"""What the steps that choose a narrative character's origin have in common."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, Generic, TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from rimward.rules.creation.origin import Origin
from rimward.rules.definitions.library import Library
from rimward.rules.rulebook import Rulebook
from rimward.rules.text import clean_name, folded
from rimward.ui.kit.widgets.fields import LineField, commit_typing
from rimward.ui.kit.widgets.layout import Card, column
from rimward.ui.kit.widgets.lists import RunList
from rimward.ui.kit.widgets.picker import SearchField
from rimward.ui.kit.widgets.runs import Run, strong
from rimward.ui.kit.widgets.text import Label, heading

T = TypeVar("T", bound=Any)
ANOTHER = "Another…"


class OriginPage(QWidget):
    origin: Origin

    def __init__(self, book: Rulebook, catalogue: Library, on_change: Callable[[Origin], object]) -> None:
        super().__init__()
        self.book, self.catalogue, self.on_change = book, catalogue, on_change

    def change(self, **changes: Any) -> None:
        self.on_change(replace(self.origin, **changes))

    def set_origin(self, origin: Origin) -> None:
        self.origin = origin
        self.refresh()

    def refresh(self) -> None:
        raise NotImplementedError


def hint(text: str) -> Label:
    return Label(text, ink="quiet", wrap=True)


def name_field(name: str, on_commit: Callable[[str], object], placeholder: str) -> LineField:
    return LineField(name, lambda text: on_commit(clean_name(text, optional=True)), placeholder=placeholder)


class Chooser(Card, Generic[T]):
    """A list with a search box, of which one is chosen. Its last row, None, stands for one that is typed."""

    def __init__(
        self, title: str, about: Callable[[T], Sequence[Run]], on_choose: Callable[[T | None], object]
    ) -> None:
        super().__init__()
        self._about, self._on_choose = about, on_choose
        self._entries: Sequence[T] = ()
        self._chosen: str | None = ""
        self.list: RunList[T | None] = RunList(title, self._describe, self._choose)
        self.list.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.search = SearchField(self.list, f"Search the {title.lower()}")
        self.search.textEdited.connect(self._searched)
        self.setLayout(column(heading(title), self.search, (self.list, 1), gap=6, margin=10))

    def _describe(self, entry: T | None) -> list[Run]:
        name, is_chosen = (
            (entry.name, entry.key == self._chosen) if entry else (ANOTHER, self._chosen is None)
        )
        about = self._about(entry) if entry else []
        return [strong(f"✓ {name}", "accent_text") if is_chosen else strong(name), *about]

    def set_values(self, entries: Sequence[T], chosen: str | None) -> None:
        """`chosen` is a key, or None for the typed one."""
        self._entries, self._chosen = entries, chosen
        scrolled = self.list.verticalScrollBar().value()
        found = self._found()
        self.list.set_values(found, next((at for at, e in enumerate(found) if (e and e.key) == chosen), -1))
        self.list.doItemsLayout()
        self.list.verticalScrollBar().setValue(scrolled)

    def _found(self) -> list[T | None]:
        typed = folded(self.search.text())
        found = [each for each in self._entries if all(word in folded(each.name) for word in typed.split())]
        return [*sorted(found, key=lambda each: not folded(each.name).startswith(typed)), None]

    def _searched(self) -> None:
        self.list.set_values(self._found(), 0)

    def _choose(self, entry: T | None) -> None:
        commit_typing(self.window())
        self._on_choose(entry)
