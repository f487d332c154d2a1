"""Who won and by which step, what is left to resolve, and the ways out of a draw."""

from collections.abc import Callable
from functools import partial
from itertools import zip_longest

from PySide6.QtCore import Qt

from rimward.operations.draws import all_lose, name_winner
from rimward.queries.log import settlements
from rimward.rules.checks.contest import Comparison, judge
from rimward.rules.checks.outcome import in_the_running, outcome
from rimward.rules.log import Entry
from rimward.rules.text import shortened
from rimward.ui.kit.widgets.chip import Chip
from rimward.ui.kit.widgets.layout import STRETCH, Card, Repeater, boxed, column, row
from rimward.ui.kit.widgets.line import Line
from rimward.ui.kit.widgets.picker import Option, OptionList
from rimward.ui.kit.widgets.reading_area import ReadingArea
from rimward.ui.kit.widgets.runs import Run, Words, quiet, strong, symbol_runs
from rimward.ui.kit.widgets.text import Label
from rimward.ui.parts.context import Context
from rimward.ui.parts.rolls.after import AfterOffers
from rimward.ui.parts.rolls.amend import amend_chip
from rimward.ui.parts.rolls.spending import NoteChip, SpendBar

_STEP_NAMES = {"success": "Successes", "triumph": "Triumphs", "advantage": "Advantage", "total": "Best total"}


class StepBox(Card):
    """One step of judging a contest, such as Successes, with the best figure and the next best."""

    def __init__(self) -> None:
        self.line = Line()
        super().__init__(row(self.line), margin=6)

    def show_step(self, number: int, name: str, step: Comparison | None) -> None:
        title = Words(f"{number}  {_STEP_NAMES[name]}", "text" if step else "quiet")
        decides = step is not None and step.best != step.next_best
        numbers = f"{step.best} {'>' if decides else '='} {step.next_best}".replace("-", "−") if step else ""
        self.line.set_runs(title, strong(numbers))
        self.set_chosen(decides)


class VerdictCard(Card):
    def __init__(
        self, context: Context, roll_again: Callable[[Chip | None], object], amend: Callable[[Chip], object]
    ) -> None:
        super().__init__()
        self._context = context
        self._entry: Entry | None = None
        self._tied: list[Option[int]] = []
        self.headline = Label(size=23, bold=True)
        self._hint = Label(ink="quiet")
        self._resolve = Line(wrap=True, align=Qt.AlignmentFlag.AlignRight)
        self._amend: Chip = amend_chip(lambda: amend(self._amend))
        self._name = Chip("Name the winner", quiet("▾"), on_click=self._pick_winner)
        self._lose = Chip(
            "All tied lose", on_click=lambda: self._entry and all_lose(context.campaign, self._entry.id)
        )
        self._again = Chip(
            "Roll again", tip="Those who drew roll another contest", on_click=lambda: roll_again(None)
        )
        self._real: Chip = Chip("Again with real dice", on_click=lambda: roll_again(self._real))
        self._ways_out = boxed(
            row(Label("The GM settles it:"), self._lose, self._again, self._real, self._name, STRETCH, gap=6)
        )
        steps = row(gap=6)
        self._note = NoteChip(context, lambda: self._entry)
        self._spending, self._after = SpendBar(context, 4), AfterOffers(context)
        top = row(self.headline, STRETCH, self._note, self._amend, gap=6)
        self.setLayout(
            column(
                top,
                row(steps, self._hint, (self._resolve, 1)),
                self._after,
                self._spending,
                self._ways_out,
                gap=4,
                margin=10,
            )
        )
        self._steps = Repeater(steps, lambda _: StepBox())
        ReadingArea(self, "Result")

    def say(self, headline: str, hint: str) -> None:
        self._entry = None
        self.headline.setText(headline)
        self.headline.set_ink("quiet")
        self._hint.setText(hint)
        self._hint.setMinimumHeight(30)
        self._steps.pair([])
        self._resolve.set_runs()
        for part in (self._ways_out, self._amend, self._note, self._spending, self._after):
            part.hide()

    def show_entry(self, entry: Entry) -> None:
        record, game = entry.record, self._context.game
        assert record
        self._entry = entry
        verdict = judge(game, record.rolls)
        settled = settlements(self._context.campaign, entry)
        tied = in_the_running(game, record)
        self._tied = [Option(record.attempts[who].name, who) for who in tied]
        self.headline.setText(settled[-1].text if settled else outcome(game, record).headline)
        self.headline.set_ink("text")
        self._ways_out.setVisible(len(tied) > 1 and not settled)
        self._amend.setVisible(not settled)
        self._note.show()
        self._spending.show_entry(entry)
        self._after.show_entry(entry)
        self._spending.setVisible(any(attempt.unspent for attempt in record.attempts))
        steps = list(zip_longest(game.steps, verdict.steps)) if verdict.steps and record.is_recorded else []
        for number, (box, (name, step)) in enumerate(self._steps.pair(steps), 1):
            box.show_step(number, name, step)
        self._hint.setText("No tiebreak is used." if record.is_recorded and not steps else "")
        runs: list[Run] = []
        for attempt in record.attempts if record.is_recorded else ():
            if symbols := attempt.unspent:
                runs += [quiet(f" {shortened(attempt.name, 14)}"), *symbol_runs(symbols, 14)]
        self._resolve.set_runs(*([quiet("Still to resolve:"), *runs] if runs else []))

    def _pick_winner(self) -> None:
        if self._entry:
            OptionList(self._name, self._tied, partial(name_winner, self._context.campaign, self._entry.id))
