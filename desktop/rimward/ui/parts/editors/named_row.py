"""The editor of a name, a number and a line of text."""

from collections.abc import Callable, Iterable
from typing import Any

from rimward.ui.kit.widgets.chip import Chip, Look
from rimward.ui.kit.widgets.fields import commit_typing
from rimward.ui.kit.widgets.layout import column, row
from rimward.ui.kit.widgets.runs import quiet
from rimward.ui.parts.editors.form import Form


class NamedRow(Form[Any]):
    """`on_change` gets None when it is to be removed."""

    def __init__(
        self, what: str, label: str, field: str, limits: tuple[int, int], on_change: Callable[[Any], object]
    ) -> None:
        super().__init__(on_change)
        self._name = self.line(f"{what}'s name", "name", bold=True)
        number = self.number(label, field, *limits)
        remove = Chip(
            quiet("✕"), look=Look.FLAT, padding=6, name=f"Remove this {what}", on_click=self._remove
        )
        self.setLayout(
            column(row((self._name, 1), number, remove, gap=6), self.line("Details", "text"), gap=4)
        )

    def complete_from(self, names: Iterable[str]) -> None:
        self._name.complete_from(names)

    def focus_name(self) -> None:
        self._name.setFocus()
        self._name.selectAll()

    def _remove(self) -> None:
        commit_typing(self.window())
        self.on_change(None)
