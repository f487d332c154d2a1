"""What a roll's symbols can buy, one click each, and a note on the roll."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from rimward import operations
from rimward.queries.characters import find_character
from rimward.queries.spending import SpendOption, spend_options
from rimward.rules.checks.record import Attempt
from rimward.rules.checks.spending import pip_spends, spend_words
from rimward.rules.checks.spends import Aim
from rimward.rules.combat.short_names import name_within
from rimward.rules.log import Entry
from rimward.rules.rolling.dice import Symbol
from rimward.rules.text import MAX_TEXT, shortened
from rimward.ui.kit.widgets.chip import HEIGHT, Chip, Look
from rimward.ui.kit.widgets.fields import LineEdit, LineField
from rimward.ui.kit.widgets.layout import STRETCH, Flow, Repeater, column, row
from rimward.ui.kit.widgets.line import Line
from rimward.ui.kit.widgets.picker import Option, OptionList, Picker
from rimward.ui.kit.widgets.popover import Popover
from rimward.ui.kit.widgets.runs import Glyph, Run, quiet, symbol_runs
from rimward.ui.kit.widgets.stepper import Stepper
from rimward.ui.kit.widgets.text import heading, set_tip
from rimward.ui.parts.check.options import character_options
from rimward.ui.parts.context import Context
from rimward.ui.parts.entry_owner import entry_owner

_LONGEST_LABEL = 32


def _label(option: SpendOption) -> str:
    if option.spend.aim in (Aim.ROLLER, Aim.NEXT_ALLY):
        return shortened(option.spend.label, _LONGEST_LABEL)
    whom = next((name_within(e.name, 18, is_a_pc=e.is_pc) for e in option.likely), "somebody…")
    return f"{shortened(option.spend.label, _LONGEST_LABEL)} {whom}"


class SpendChip(QWidget):
    """A button that buys a spend for its likely target, and beside it one that picks any other."""

    def __init__(self) -> None:
        super().__init__()
        self.apply, self.others = Chip(padding=7), Chip(quiet("▾"), look=Look.FLAT, padding=4)
        self.setLayout(row(self.apply, self.others, gap=0))


class SpendBar(QWidget):
    """The row of what a roll's symbols can buy.

    It shows `most` offers as buttons, and the rest in a list, so that the tray keeps its room.
    """

    def __init__(self, context: Context, most: int) -> None:
        super().__init__()
        self._context, self._most = context, most
        self._entry: Entry | None = None
        self._who = 0
        self._found: list[SpendOption] = []
        self._rest: list[SpendOption] = []
        # Where room is short, the most lines that it may take.
        self.lines: int | None = None
        self._left = Line()
        self._left.setFixedHeight(HEIGHT)
        self._roller = Picker("Whose symbols", self._roller_options, self._choose_roller)
        self._more = Chip("More", quiet("▾"), name="More to spend on", padding=7, on_click=self._open_rest)
        self._else = Chip("Something else…", padding=7, on_click=self._open_else)
        self._flow = flow = Flow(self._roller, self._left, self._more, self._else, gap=4)
        self.setLayout(flow)
        self._chips = Repeater(flow, lambda _: SpendChip(), before=self._more)
        self.show_entry(None)

    @property
    def _attempts(self) -> tuple[Attempt, ...]:
        return self._entry.record.attempts if self._entry and self._entry.record else ()

    def show_entry(self, entry: Entry | None) -> None:
        is_same = entry and self._entry and self._entry.id in (entry.id, entry.parent_id)
        self._entry = entry
        having = [who for who, each in enumerate(self._attempts) if each.unspent]
        if not is_same or self._who not in having:
            self._who = having[0] if having else 0
        found = (
            spend_options(self._context.campaign, entry.record, self._who) if entry and entry.record else []
        )
        for chip, option in self._chips.pair(found[: self._most], show=False):
            self._show_option(chip, option)
        left = self._attempts[self._who].unspent if having else ""
        self._else.setVisible(bool(having and self._free_symbols()))
        self._roller.setVisible(bool(having) and len(self._attempts) > 1)
        if having:
            self._roller.set_value(self._who, shortened(self._attempts[self._who].name, 18))
            self._left.set_runs(quiet("Spend"), *symbol_runs(left, 14), " ")
        else:
            any_spent = any(each.spent for each in self._attempts)
            self._left.set_runs(quiet("All spent" if any_spent else "Nothing to spend" if entry else " "))
        self._found = found
        self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.lines and event.size().width() != event.oldSize().width():
            self._fit()

    def _fit(self) -> None:
        chips = self._chips.shown

        def with_first(count: int) -> dict[QWidget, bool]:
            return {self._more: bool(self._found[count:])} | {e: at < count for at, e in enumerate(chips)}

        count, room = len(chips), (self.lines or 0) * (HEIGHT + self._flow.spacing())
        while room and count and self._flow.height_if(with_first(count), self.width()) > room:
            count -= 1
        self._rest = self._found[count:]
        for chip, is_shown in with_first(count).items():
            chip.setVisible(is_shown)

    def _show_option(self, chip: SpendChip, option: SpendOption) -> None:
        label, target = _label(option), next(iter(option.likely), None)
        chip.apply.set_runs(*symbol_runs(option.paid, 13), label)
        chip.apply.setAccessibleName(f"Spend: {label}")
        chip.apply.on_click = partial(self._apply, chip.apply, option)
        flip = f". A {option.flips} Destiny point flips" if option.flips else ""
        set_tip(chip.apply, spend_words(option.spend, target.name if target else "somebody", target) + flip)
        chip.others.setVisible(option.has_choice and bool(target))
        chip.others.setAccessibleName(f"Somebody else: {label}")
        set_tip(chip.others, "Somebody else")
        chip.others.on_click = partial(self._ask_whom, chip.apply, option)

    def _apply(self, anchor: QWidget, option: SpendOption) -> None:
        if option.has_choice and not option.likely:
            self._ask_whom(anchor, option)
        elif self._entry:
            named = option.likely[0].id if option.likely else None
            operations.spending.buy(self._context.campaign, self._entry.id, self._who, option.spend, named)

    def _ask_whom(self, anchor: QWidget, option: SpendOption) -> None:
        assert self._entry
        likely = [Option(each.name, each.id) for each in option.likely]
        options = likely + character_options(self._context, [each.id for each in option.likely], stock=True)
        campaign = self._context.campaign
        spend = partial(operations.spending.buy, campaign, self._entry.id, self._who, option.spend)
        OptionList(anchor, options, lambda whom: spend(operations.stand_ins.in_play(campaign, whom)))

    def _open_rest(self) -> None:
        def pick(option: SpendOption) -> None:
            (self._ask_whom if option.has_choice else self._apply)(self._more, option)

        labels = (f"{each.spend.label}…" if each.has_choice else each.spend.label for each in self._rest)
        options = zip(labels, self._rest, strict=True)
        OptionList(self._more, [Option(label, each, symbol_runs(each.paid)) for label, each in options], pick)

    def _roller_options(self) -> list[Option[int]]:
        rollers = enumerate(self._attempts)
        return [Option(each.name, who, symbol_runs(each.unspent)) for who, each in rollers if each.unspent]

    def _choose_roller(self, who: int) -> None:
        self._who = who
        self.show_entry(self._entry)

    def _free_symbols(self) -> str:
        """What is left, less the pips that have a price, which are used only by their own buttons."""
        roller = self._attempts[self._who]
        other_side = pip_spends(find_character(self._context.campaign, roller.character_id or ""))[1].cost
        return roller.unspent.replace(Symbol.DARK, "").replace(other_side, "")

    def _open_else(self) -> None:
        assert self._entry
        pay = partial(operations.spending.spend, self._context.campaign, self._entry.id, self._who)
        left = self._free_symbols()
        steppers = {
            letter: _cost_stepper(Symbol(letter), left.count(letter)) for letter in dict.fromkeys(left)
        }
        steppers[left[0]].set_value(1)
        popover, words = Popover(self._else), LineEdit()
        words.setAccessibleName("What it buys")
        words.setPlaceholderText("What it buys")
        finish = popover.then_close(
            lambda: pay("".join(letter * each.value for letter, each in steppers.items()), words.text())
        )
        done = Chip("Spend", on_click=finish, look=Look.PRIMARY)
        words.returnPressed.connect(done.click)
        parts = heading("Something else"), words, Flow(*steppers.values()), row(STRETCH, done)
        popover.open(column(*parts), width=380, focus=words)


def _cost_stepper(symbol: Symbol, most: int) -> Stepper:
    label: tuple[Run, ...] = (Glyph(symbol), symbol.label)
    stepper: Stepper = Stepper(*label, name=symbol.label, high=most, on_change=lambda n: stepper.set_value(n))
    return stepper


class NoteChip(Chip):
    """A button that attaches a note to whichever roll `entry` gives."""

    def __init__(self, context: Context, entry: Callable[[], Entry | None]) -> None:
        super().__init__("Note", name="Note on this roll", on_click=self._ask)
        self._context, self._entry = context, entry

    def _ask(self) -> None:
        if entry := self._entry():
            popover = Popover(self)
            field = LineField("Note on this roll")
            field.setMaxLength(MAX_TEXT + 1)
            field.show_text(entry_owner(self._context, entry).field("note"))
            field.returnPressed.connect(popover.close)
            popover.open(column(field), width=420, focus=field, margin=8)
