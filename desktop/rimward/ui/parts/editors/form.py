"""Controls that are each tied to one field of a frozen value."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any, Generic, TypeVar, cast

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QScrollArea, QWidget

from rimward.ui.kit.widgets.chip import Chip
from rimward.ui.kit.widgets.fields import LineField, TextField
from rimward.ui.kit.widgets.picker import Option, Picker
from rimward.ui.kit.widgets.runs import quiet
from rimward.ui.kit.widgets.stepper import Stepper
from rimward.ui.parts.editors.several import Several
from rimward.ui.parts.owners import Owner

T = TypeVar("T")


class Form(QWidget, Generic[T]):
    """The base of an editor of one frozen value, with methods that make its controls.

    It is given what is stored by `show_owner`, and only asks for a change: through `on_change`, or else of
    that owner.
    """

    value: T
    owner: Owner[T]

    def __init__(self, on_change: Callable[[T], object] | None = None) -> None:
        super().__init__()
        self.on_change = on_change or self._store
        self.shows: list[Callable[[Any], object]] = []

    def show_owner(self, owner: Owner[T]) -> None:
        self.owner, self.value = owner, owner.value
        for show in self.shows:
            show(self.value)

    def _store(self, new: T) -> None:
        self.owner.store(new, "")

    def change(self, **changes: Any) -> None:
        self.on_change(replace(cast(Any, self.value), **changes))

    def line(self, name: str, field: str, *, bold: bool = False) -> LineField:
        control = LineField(name, bold=bold)
        what = "details" if field == "text" else field
        self.shows.append(lambda _: control.show_text(self.owner.field(field, what)))
        return control

    def description(self) -> TextField:
        control = TextField("Description")
        control.setFixedHeight(62)
        self.shows.append(lambda _: control.show_text(self.owner.field("text", "description")))
        return control

    def number(self, label: str, field: str, low: int = 0, high: int = 99) -> Stepper:
        control = Stepper(label, low=low, high=high, on_change=lambda n: self.change(**{field: n}))
        self.shows.append(lambda value: control.set_value(getattr(value, field)))
        return control

    def typed_list(self, name: str, field: str, placeholder: str) -> LineField:
        """A field for words that are typed with commas between them."""
        control = LineField(name, placeholder=placeholder)

        def typed(value: Any, text: str) -> Any:
            words = (" ".join(each.split()) for each in text.split(","))
            return replace(value, **{field: tuple(dict.fromkeys(filter(None, words)))})

        self.shows.append(
            lambda _: control.show_text(
                self.owner.text(name.lower(), lambda e: ", ".join(getattr(e, field)), typed)
            )
        )
        return control

    def several(self, title: str, field: str, labels: Callable[[], Mapping[Any, str]]) -> Several:
        control = Several(title, labels, lambda keys: self.change(**{field: keys}))
        self.shows.append(lambda value: control.set_value(getattr(value, field)))
        return control

    def toggle(self, label: str, field: str) -> Chip:
        control = Chip(name=label, on_click=lambda: self.change(**{field: not getattr(self.value, field)}))

        def show(value: T) -> None:
            control.set_ticked(getattr(value, field), label)

        self.shows.append(show)
        return control

    def choice(self, name: str, field: str, labels: Callable[[], Mapping[Any, str]]) -> Picker[Any]:
        control: Picker[Any] = Picker(
            name,
            lambda: [Option(label, each) for each, label in labels().items()],
            lambda each: self.change(**{field: each}),
        )

        def show(value: T) -> None:
            chosen = getattr(value, field)
            control.set_value(chosen, labels().get(chosen) or quiet(name))

        self.shows.append(show)
        return control


def bring_into_view(widget: QWidget) -> None:
    """Scrolls to a widget that has just been added, once it has been laid out."""
    area = widget.parentWidget()
    while area and not isinstance(area, QScrollArea):
        area = area.parentWidget()
    if isinstance(area, QScrollArea):
        QTimer.singleShot(20, widget, partial(area.ensureWidgetVisible, widget, 0, 6))
