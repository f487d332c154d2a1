"""The campaign's name, its house rules and the level gate."""

from functools import partial

from PySide6.QtWidgets import QGridLayout

from rimward.operations.campaigns import rename_campaign
from rimward.queries.campaigns import overview
from rimward.rules.checks.check import MAX_RATING
from rimward.rules.rulebook import MAX_LEVEL, MAX_LEVEL_XP, USUAL_LEVEL_PICKS, USUAL_LEVEL_XP
from rimward.rules.text import ordinal
from rimward.storage.stock import stock_rulebook
from rimward.ui.kit.widgets.chip import Chip, Choices
from rimward.ui.kit.widgets.fields import LineField
from rimward.ui.kit.widgets.layout import STRETCH, Flow, Repeater, boxed, column, row
from rimward.ui.kit.widgets.stepper import Stepper
from rimward.ui.kit.widgets.text import Label, heading
from rimward.ui.parts.context import Context
from rimward.ui.parts.owners import Owner
from rimward.ui.screens.rules.panel import Panel


class NamePanel(Panel):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._name = LineField("Campaign name", size=15, bold=True)
        self.setLayout(column(heading(f"Campaign · {context.game.name}"), self._name, margin=12))

    def refresh(self) -> None:
        campaign = self.context.campaign
        owner = Owner(
            self.context.drafts,
            "campaign",
            "The campaign",
            overview(campaign),
            lambda: overview(campaign),
            lambda new, _: rename_campaign(campaign, new.name),
        )
        self._name.show_text(owner.field("name"))


class GatePanel(Panel):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._gate = Choices({"Gated by level": True, "No levels": False}, self._set_gate)
        self._words = Label(ink="quiet", wrap=True)
        self._count = Stepper("Bubbles per skill", low=1, high=MAX_RATING, on_change=self._set_count)
        flow = Flow()
        self._numbering = boxed(column(Label("The level at which each bubble opens"), flow))
        self._numbers = Repeater(flow, self._number)
        self._numbers.pair(context.book.bubbles)
        title = heading(f"{context.game.rank_word} bubbles")
        self.setLayout(
            column(
                title, self._gate, self._words, row(self._count, STRETCH), self._numbering, STRETCH, margin=12
            )
        )
        self._gate.setHidden(stock_rulebook(context.game.key).gated)

    def refresh(self) -> None:
        book = self.context.book
        self._gate.set_value(book.gated)
        self._words.setText(
            "A bubble can be filled once the character's level reaches its number. "
            "No change here empties one: levels are raised to fit."
            if book.gated
            else "As in the books: characters have no levels, and any bubble can be filled."
        )
        self._count.set_value(len(book.bubbles))
        self._numbering.setVisible(book.gated)
        for stepper, number in self._numbers.pair(book.bubbles):
            stepper.set_value(number)

    def _number(self, place: int) -> Stepper:
        name = f"The {ordinal(place + 1)} bubble's number"
        return Stepper(low=1, high=MAX_LEVEL, on_change=partial(self._renumber, place), name=name)

    def _set_gate(self, gated: bool) -> None:
        self.change(f"Switch the level gate {'on' if gated else 'off'}", gated=gated)

    def _set_count(self, count: int) -> None:
        old = self.context.book.bubbles
        self.change("Change the number of bubbles", bubbles=(old + old[-1:] * count)[:count])

    def _renumber(self, place: int, number: int) -> None:
        old = self.context.book.bubbles
        self.change(
            f"Renumber the {ordinal(place + 1)} bubble", bubbles=(*old[:place], number, *old[place + 1 :])
        )


class AssistancePanel(Panel):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._lends = Choices({"Lends one rating": False, "May lend both": True}, self._set_lending)
        words = Label(
            "By the books, a helper who is better in both characteristic and rank lends only one. "
            "Lending both is a house rule.",
            ink="quiet",
            wrap=True,
        )
        self.setLayout(column(heading("A skilled helper"), self._lends, words, STRETCH, margin=12))

    def refresh(self) -> None:
        self._lends.set_value(self.context.book.lend_both)

    def _set_lending(self, both: bool) -> None:
        self.change(f"Let a helper lend {'both ratings' if both else 'one rating'}", lend_both=both)


class LevelsPanel(Panel):
    """The XP that each level takes and the picks that it adds, which are Rimward's own defaults."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        grid, self._fields = QGridLayout(), list[tuple[Stepper, Stepper]]()
        grid.setVerticalSpacing(3)
        for across, title in enumerate(("Level", "Total XP", "New picks")):
            grid.addWidget(Label(title, ink="quiet", size=12), 0, across)
        for at in range(MAX_LEVEL):
            xp = Stepper(
                name=f"XP for level {at + 1}", high=MAX_LEVEL_XP, on_change=partial(self._set, "level_xp", at)
            )
            picks = Stepper(name=f"Picks at level {at + 1}", on_change=partial(self._set, "level_picks", at))
            xp.setEnabled(at > 0)
            self._fields.append((xp, picks))
            for across, widget in enumerate((Label(str(at + 1), bold=True), xp, picks)):
                grid.addWidget(widget, at + 1, across)
        self._usual = Chip("Back to the defaults", on_click=self._reset)
        words = Label(
            "A change moves nobody's level. That follows the next XP that they earn.", ink="quiet", wrap=True
        )
        self.setLayout(column(row(heading("Levels"), STRETCH, self._usual), words, grid, STRETCH, margin=12))

    def refresh(self) -> None:
        book = self.context.book
        for (xp, picks), needed, added in zip(self._fields, book.level_xp, book.level_picks, strict=True):
            xp.set_value(needed)
            picks.set_value(added)
        self._usual.setEnabled((book.level_xp, book.level_picks) != (USUAL_LEVEL_XP, USUAL_LEVEL_PICKS))

    def _set(self, field: str, at: int, value: int) -> None:
        old = getattr(self.context.book, field)
        self.change(f"Change level {at + 1}", **{field: (*old[:at], value, *old[at + 1 :])})

    def _reset(self) -> None:
        self.change("Reset the levels", level_xp=USUAL_LEVEL_XP, level_picks=USUAL_LEVEL_PICKS)
