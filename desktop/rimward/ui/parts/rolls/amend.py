"""Rerolling one die, or adding one that was forgotten."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtWidgets import QWidget

from rimward import operations
from rimward.rules.checks.outcome import face_words
from rimward.rules.log import Entry, EntryKind
from rimward.rules.rolling.dice import Die, Face
from rimward.rules.rolling.pool import D100
from rimward.rules.rolling.roll import Roll, Thrown
from rimward.rules.rolling.throwing import Throwing
from rimward.ui.kit.tray.tray import Tray
from rimward.ui.kit.widgets.chip import Chip, Choices
from rimward.ui.kit.widgets.layout import Flow, Part, column, row
from rimward.ui.kit.widgets.picker import Option, OptionList
from rimward.ui.kit.widgets.popover import Popover
from rimward.ui.kit.widgets.runs import Glyph, Run, quiet, symbol_runs
from rimward.ui.kit.widgets.text import heading
from rimward.ui.parts.check.real_dice import RealDice, Roller
from rimward.ui.parts.context import Context
from rimward.ui.parts.rolls.stage import lay_dice

# The object name by which the menu finds the button on view.
AMEND = "amend"


def amend_chip(on_click: Callable[[], object]) -> Chip:
    """Makes the button that opens `amend`."""
    chip = Chip("Change a die", tip="Reroll one die, or add one that was forgotten", on_click=on_click)
    chip.setObjectName(AMEND)
    return chip


def face_runs(face: Face, size: int = 14) -> list[Run]:
    return [str(face)] if isinstance(face, int) else symbol_runs(face, size) or [quiet("–")]


def amend(context: Context, anchor: QWidget, entry: Entry, trays: Sequence[Tray]) -> None:
    """Opens the popover that changes a die of the entry. Asks whose roll first, if there are several."""
    assert entry.record
    rollers = [Option(attempt.name, who) for who, attempt in enumerate(entry.record.attempts)]
    if len(rollers) == 1:
        Amend(context, anchor, entry, 0, trays[0])
    else:
        OptionList(anchor, rollers, lambda who: Amend(context, anchor, entry, who, trays[who]))


class Amend(Popover):
    """A popover to reroll one die, add a forgotten one, or enter the whole roll again.

    `picked` is a die that was clicked in the tray, counted among those whose faces are known.
    """

    def __init__(
        self, context: Context, anchor: QWidget, entry: Entry, who: int, tray: Tray, picked: int = 0
    ) -> None:
        super().__init__(anchor)
        assert entry.record
        self._context, self._entry, self._who, self._tray = context, entry, who, tray
        self._attempt = entry.record.attempts[who]
        roll = self._attempt.roll
        self._real = False
        self._thrower = Choices({"The app rolls it": False, "It is a real die": True}, self._set_real)
        self._set_real(roll.thrown is not Thrown.BY_APP)
        rerolls = [
            self._reroll_chip(roll, position) for position, at in enumerate(roll.faces) if at is not None
        ]
        parts: list[Part] = [heading("Reroll one die"), Flow(*rerolls)] if rerolls else []
        if roll.thrown is not Thrown.UNRECORDED:
            dice = [die for die in Die if die not in D100 and die.is_narrative != roll.pool.has_numbers]
            parts += [heading("Add a forgotten die"), Flow(*map(self._add_chip, dice)), self._thrower]
        parts.append(row(Chip("Enter the whole roll again", on_click=self._enter_again), None))
        self.open(column(*parts), width=420, focus=rerolls[picked] if rerolls else None)

    def _set_real(self, real: bool) -> None:
        self._real = real
        self._thrower.set_value(real)

    def _reroll_chip(self, roll: Roll, position: int) -> Chip:
        die = roll.pool.dice[position]
        face = die.faces[roll.faces[position] or 0]
        place = sum(at is not None for at in roll.faces[:position])
        store = partial(
            operations.amendments.reroll_die, self._context.campaign, self._entry.id, self._who, position
        )
        name = f"Reroll die {position + 1}, {die.label}: {face_words(face)}"
        return Chip(
            Glyph(die, 18), *face_runs(face), name=name, on_click=partial(self._choose, die, store, place)
        )

    def _add_chip(self, die: Die) -> Chip:
        store = partial(
            operations.amendments.add_forgotten_die, self._context.campaign, self._entry.id, self._who, die
        )
        on_click = partial(self._choose, die, store, len(self._attempt.roll.known))
        return Chip(Glyph(die, 18), name=f"Add {die.label}", tip=die.label, on_click=on_click)

    def _choose(self, die: Die, store: Callable[[int | None], Entry], place: int) -> None:
        context, tray, who = self._context, self._tray, self._who

        def roll(face: int | None) -> None:
            def throw(amended: Entry) -> list[Tray]:
                assert amended.record
                animate = context.settings.now.animate and face is None
                # A race's stage keeps the first roll, and has the changed one at its end.
                changed = amended.record.rolls[-1 if amended.kind is EntryKind.RACE else who]
                lay_dice(tray, changed, animate=animate, only=[place])
                return [tray]

            context.presenter.roll(lambda: store(face), throw)

        self.close()
        if self._real:
            faces = [Option(face_words(face), die.faces.index(face)) for face in dict.fromkeys(die.faces)]
            OptionList(self._anchor, faces, roll)
        else:
            roll(None)

    def _enter_again(self) -> None:
        campaign, entry, who = self._context.campaign, self._entry, self._who

        def record(throwing: Throwing) -> None:
            operations.amendments.enter_again(campaign, entry.id, who, throwing.real[0] or "")

        self.close()
        RealDice(
            self._anchor,
            [Roller(self._attempt.name, self._attempt.roll.pool)],
            record,
            may_go_unrecorded=False,
        )
