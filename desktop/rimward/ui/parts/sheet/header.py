"""Who a character is: the controls along the top of a sheet."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial

from PySide6.QtGui import QFontMetrics, QResizeEvent

from rimward.errors import Refusal
from rimward.operations.characters import leave_scene, set_in_scene, set_level
from rimward.queries.characters import scene
from rimward.rules.characters import gate, totals
from rimward.rules.characters.character import Character, Kind, with_career, with_species
from rimward.rules.characters.creation import as_kind
from rimward.rules.characters.levels import gains, level_up_words
from rimward.rules.definitions.origins import specializations_named
from rimward.rules.mechanisms.does import Does
from rimward.rules.rulebook import MAX_LEVEL
from rimward.rules.text import counted, listed
from rimward.ui.kit.widgets.chip import Chip, Look
from rimward.ui.kit.widgets.fields import LineField
from rimward.ui.kit.widgets.layout import STRETCH, row
from rimward.ui.kit.widgets.messages import tell
from rimward.ui.kit.widgets.picker import Option, Picker
from rimward.ui.kit.widgets.popover import confirm
from rimward.ui.kit.widgets.room import is_small
from rimward.ui.kit.widgets.runs import Words, quiet
from rimward.ui.kit.widgets.stepper import Stepper
from rimward.ui.kit.widgets.text import Label, font
from rimward.ui.parts.context import Context
from rimward.ui.parts.sheet.section import Section

_SKILLS_NAMED = 40
# In pixels: what a field needs around its text, and the least and the most room that a text claims.
_AROUND_TEXT, _NARROWEST, _WIDEST = 24, 70, 420
_KEPT_WHOLE, _NAME_WIDTH = 110, 120
_NAME_SIZES = range(23, 14, -1)
_TYPED: dict[str, Callable[[Character, str], Character]] = {
    "concept": lambda old, text: replace(old, concept=text),
    "species": with_species,
    "career": with_career,
    "specializations": lambda old, text: replace(
        old, specializations=specializations_named(text.split(","), old.specializations)
    ),
}


class Identity(Section):
    """The field for the character's name, in smaller type if that keeps it whole."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.name = LineField("Name", bare=True, size=_NAME_SIZES[0], bold=True)
        self.name.setFixedHeight(self.name.sizeHint().height())
        self.name.setMinimumWidth(_NAME_WIDTH)
        self.setLayout(row(self.name))

    def refresh(self) -> None:
        self.name.show_text(self.owner.field("name"))
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        room, text = self.width() - _AROUND_TEXT, self.name.text()
        fonts = [font(size, True) for size in _NAME_SIZES]
        self.name.setFont(
            next((e for e in fonts if QFontMetrics(e).horizontalAdvance(text) <= room), fonts[-1])
        )


class Particulars(Section):
    """The line under the name. All of it is typed freely."""

    def __init__(self, context: Context, *, careers: bool = False) -> None:
        super().__init__(context)
        self._fields: dict[str, LineField] = {}
        self._droid = Chip(
            name="A droid",
            tip="A droid is treated with Mechanics",
            look=Look.FLAT,
            padding=4,
            on_click=self._toggle_droid,
        )
        self._droid.setFixedHeight(22)
        self._row = layout = row(gap=2)
        self.setLayout(layout)
        for field in ("concept", "species", *(("career", "specializations") if careers else ())):
            name = field.capitalize()
            self._fields[field] = LineField(name, placeholder="—", bare=True)
            caption = Label(name, ink="quiet", size=11)
            caption.setIndent(5)
            layout.addWidget(caption)
            if field == "species":
                # The tick follows the text, and the spare room comes after it.
                self._species = row((self._fields[field], 99), self._droid, STRETCH, gap=0)
                self._species.setContentsMargins(0, 0, 8, 0)
                layout.addLayout(self._species, 1)
                self._fields[field].textChanged.connect(self._fit_species)
            else:
                layout.addWidget(self._fields[field], 1)
        self._fit_species()

    def _fit_species(self) -> None:
        field = self._fields["species"]
        field.setMaximumWidth(max(_text_width(field), _NARROWEST - _AROUND_TEXT))

    def refresh(self) -> None:
        for field, control in self._fields.items():
            control.show_text(self.owner.text(field, partial(_written, field), _TYPED[field]))
            # The fields share the line by the lengths of their texts, and short ones stay whole.
            width = _text_width(control)
            share = min(max(width, _NARROWEST), _WIDEST)
            if field == "species":
                self._row.setStretchFactor(self._species, share + _NARROWEST)
            else:
                self._row.setStretchFactor(control, share)
            control.setMinimumWidth(min(width, _KEPT_WHOLE))
        self._droid.setVisible(self.context.game.has_combat_rules)
        is_droid = totals.is_droid(self.character)
        self._droid.set_runs(Words("✓ Droid", size=11) if is_droid else quiet("○ Droid", 11))
        self._droid.hold_room_for((Words("✓ Droid", size=11),), (quiet("○ Droid", 11),))
        self._droid.set_chosen(is_droid)

    def _toggle_droid(self) -> None:
        if held := next(totals.in_force(self.character, Does.DROID), None):
            raise Refusal(f"{held.holder.name} makes {self.character.name} a droid. Remove that first.")
        self.edit("species", is_droid=not self.character.is_droid)


def _text_width(field: LineField) -> int:
    return field.fontMetrics().horizontalAdvance(field.text()) + _AROUND_TEXT


def _written(field: str, sheet: Character) -> str:
    value = getattr(sheet, field)
    return value if isinstance(value, str) else ", ".join(each.name for each in value)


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
        name = self._kinds.get(kind, self._kinds[Kind.RIVAL])
        self._picker.set_value(kind, "PC" if kind is Kind.PC and is_small(self) else name)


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
        self._chip.hold_room_for(("✓ In the scene",), ("Add to the scene",))
        self._chip.set_chosen(here)

    def _toggle(self) -> None:
        who = self.character
        if not self._chip.isChecked():
            set_in_scene(self.campaign, who.id, True)
        elif leave_scene(self.campaign, who.id):
            tell(self.window(), f"{who.name} was a copy from the bestiary, and is in the bin.")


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
        if gains(book, old.level, level) and level > old.level:
            tell(self._stepper, level_up_words(book, replace(old, level=level), old.level))


def _numbered(numbers: tuple[int, ...]) -> str:
    return f"the bubble{'s' if len(numbers) > 1 else ''} numbered {listed([str(each) for each in numbers])}"
