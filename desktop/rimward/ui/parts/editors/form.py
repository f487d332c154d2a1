"""Controls that are each tied to one field of a frozen value."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import Any, Generic, TypeVar, cast

from PySide6.QtWidgets import QWidget

from rimward.ui.kit.widgets.chip import Chip
from rimward.ui.kit.widgets.fields import LineField, TextField
from rimward.ui.kit.widgets.picker import Option, Picker
from rimward.ui.kit.widgets.runs import quiet
from rimward.ui.kit.widgets.stepper import Stepper
from rimward.ui.parts.owners import Owner

T = TypeVar("T")


class Form(QWidget, Generic[T]):
    """The base of an editor of one frozen value, with methods that make its controls.

    It only asks for a change, through `on_change`; it is given what is stored by `set_value`, or by
    `show_owner` if it has fields of text.
    """

    value: T
    owner: Owner[T]

    def __init__(self, on_change: Callable[[T], object]) -> None:
        super().__init__()
        self.on_change = on_change
        self.shows: list[Callable[[Any], object]] = []

    def set_value(self, value: T) -> None:
        self.value = value
        for show in self.shows:
            show(value)

    def show_owner(self, owner: Owner[T]) -> None:
        self.owner = owner
        self.set_value(owner.value)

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

    def toggle(self, label: str, field: str) -> Chip:
        control = Chip(name=label, on_click=lambda: self.change(**{field: not getattr(self.value, field)}))

        def show(value: T) -> None:
            control.set_runs("✓" if getattr(value, field) else "", label)
            control.set_chosen(getattr(value, field))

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
