"""Who a character is: the controls along the top of a sheet."""

from collections.abc import Mapping
from functools import partial

from rimward.operations.characters import set_in_scene, set_level
from rimward.queries.characters import scene
from rimward.rules.characters import gate
from rimward.rules.characters.character import Kind
from rimward.rules.characters.creation import as_kind
from rimward.rules.rulebook import MAX_LEVEL
from rimward.rules.text import counted, listed
from rimward.ui.kit.widgets.chip import Chip
from rimward.ui.kit.widgets.fields import LineField
from rimward.ui.kit.widgets.layout import row
from rimward.ui.kit.widgets.messages import tell
from rimward.ui.kit.widgets.picker import Option, Picker
from rimward.ui.kit.widgets.popover import confirm
from rimward.ui.kit.widgets.stepper import Stepper
from rimward.ui.kit.widgets.text import Label
from rimward.ui.parts.context import Context
from rimward.ui.parts.sheet.section import Section

_SKILLS_NAMED = 40


class Identity(Section):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.name = LineField(
            "Name", lambda text: self.edit("name", name=text), bare=True, size=23, bold=True
        )
        self.setLayout(row(self.name))

    def refresh(self) -> None:
        self.name.set_value(self.character.name)


class Particulars(Section):
    """The line under the name. All of it is typed freely."""

    def __init__(self, context: Context, *, careers: bool = False) -> None:
        super().__init__(context)
        self._fields: dict[str, LineField] = {}
        layout = row(gap=2)
        self.setLayout(layout)
        widths = {"concept": 3, "species": 2} | ({"career": 2, "specializations": 4} if careers else {})
        for field, width in widths.items():
            name = field.capitalize()
            self._fields[field] = LineField(name, partial(self._store, field), placeholder="—", bare=True)
            caption = Label(name, ink="quiet", size=11)
            caption.setIndent(5)
            layout.addWidget(caption)
            layout.addWidget(self._fields[field], width)

    def refresh(self) -> None:
        for field, control in self._fields.items():
            value = getattr(self.character, field)
            control.set_value(value if isinstance(value, str) else ", ".join(value))

    def _store(self, field: str, text: str) -> None:
        if field == "specializations":
            self.edit(field, specializations=tuple(each for each in text.split(",") if each.strip()))
        else:
            self.edit(field, merge=False, **{field: text})


class KindPicker(Section):
    def __init__(self, context: Context, kinds: Mapping[Kind, str]) -> None:
        super().__init__(context)
        self._kinds = kinds
        self._picker: Picker[Kind] = Picker(
            "Kind",
            lambda: [Option(label, kind) for kind, label in kinds.items()],
            lambda kind: self.edit(
                "kind", kind=kind, bases=as_kind(self.character, kind, context.book).bases
            ),
        )
        self.setLayout(row(self._picker))

    def refresh(self) -> None:
        self.setVisible(not self.context.for_player)
        kind = self.character.kind
        self._picker.set_value(kind, self._kinds.get(kind, self._kinds[Kind.RIVAL]))


class InScene(Section):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._chip = Chip(
            on_click=self._toggle, name="In the scene", tip="Keep this NPC at hand on the Table"
        )
        self.setLayout(row(self._chip))

    def refresh(self) -> None:
        self.setVisible(not self.character.is_pc and not self.context.for_player)
        here = not self.character.is_pc and any(each.id == self.character.id for each in scene(self.campaign))
        self._chip.set_runs("✓ In the scene" if here else "Add to the scene")
        self._chip.set_chosen(here)

    def _toggle(self) -> None:
        set_in_scene(self.campaign, self.character.id, not self._chip.isChecked())


class Level(Section):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._stepper = Stepper("Level", low=1, high=MAX_LEVEL, on_change=self._change)
        self.setLayout(row(self._stepper))

    def refresh(self) -> None:
        self.setVisible(self.context.book.gated)
        self._stepper.set_value(self.character.level)

    def _change(self, level: int) -> None:
        book, old = self.context.book, self.character
        if emptied := gate.emptied_at(book, old.ranks, level):
            lines = [
                f"{book.skill[key].name}: {_numbered(numbers)}"
                for key, numbers in list(emptied.items())[:_SKILLS_NAMED]
            ]
            if len(emptied) > len(lines):
                lines.append(counted(len(emptied) - len(lines), "more skill"))
            joint = "\n" if len(lines) <= 10 else "; "
            confirm(
                self._stepper,
                f"At level {level}, {old.name} loses these bubbles:\n\n{joint.join(lines)}",
                "Lower and empty them",
                lambda: set_level(self.campaign, old.id, level, empty_bubbles=True),
            )
            return
        set_level(self.campaign, old.id, level)
        if opened := [number for number in book.bubbles if old.level < number <= level]:
            tell(self._stepper, f"Level {level} opens {_numbered(tuple(opened))} in every skill.")


def _numbered(numbers: tuple[int, ...]) -> str:
    return f"the bubble{'s' if len(numbers) > 1 else ''} numbered {listed([str(each) for each in numbers])}"
