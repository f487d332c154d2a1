"""The Contest screen: two to twelve contestants against one difficulty."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QWidget

from rimward.errors import Refusal
from rimward.operations.draws import roll_again
from rimward.operations.rolls import Throwing, roll_contest
from rimward.queries.characters import party
from rimward.queries.chases import chase
from rimward.queries.checks import contest_odds, repaired
from rimward.queries.log import latest_roll
from rimward.rules.checks.builder import TERRAIN
from rimward.rules.checks.contest import check_field
from rimward.rules.checks.modifier import Change
from rimward.rules.checks.outcome import attempt_outcomes, in_the_running
from rimward.rules.checks.plan import Approach, CheckPlan, Extra
from rimward.rules.log import Entry, EntryKind
from rimward.rules.text import clean_name, percent
from rimward.storage.notice import Topic
from rimward.ui.kit.tray.tray import Tray
from rimward.ui.kit.widgets.chip import HEIGHT, Chip, Choices, Look
from rimward.ui.kit.widgets.fields import LineField
from rimward.ui.kit.widgets.layout import Card, boxed, column, row, scrolling
from rimward.ui.kit.widgets.messages import tell
from rimward.ui.kit.widgets.picker import Option, Picker
from rimward.ui.kit.widgets.text import Label
from rimward.ui.parts.check.editor import DifficultyChoice
from rimward.ui.parts.check.options import pick_roller
from rimward.ui.parts.check.pool_row import RollButtons
from rimward.ui.parts.check.real_dice import RealDice, Roller
from rimward.ui.parts.context import Context
from rimward.ui.parts.log.panel import LogPanel
from rimward.ui.parts.rolls.amend import Amend, amend
from rimward.ui.parts.rolls.stage import lay_dice
from rimward.ui.parts.view import View
from rimward.ui.screens.contest.card import ContestantCard
from rimward.ui.screens.contest.lineup import Lineup
from rimward.ui.screens.contest.verdict import VerdictCard

if TYPE_CHECKING:
    from rimward.ui.screens.contest.chase.view import ChaseView


class ContestScreen(View):
    topics = (*View.topics, Topic.LOG)

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._skill, self._difficulty = context.book.skills[0].key, context.game.usual_difficulty
        # The latest contest in the log, and whether its dice are the ones in the trays.
        self._entry: Entry | None = None
        self._laid: str | None = None
        self._title = LineField(
            "The contest's name",
            partial(clean_name, optional=True),
            placeholder="Contest",
            bare=True,
            size=17,
            bold=True,
        )
        self._skills = Picker("Skill for all", self._skill_options, self._set_skill)
        self._difficulties = DifficultyChoice(context.game, self._set_difficulty)
        self._add = Chip("+ Contestant", name="Add a contestant", on_click=self._pick_contestant)
        whole_party = Chip("The party", tip="Every player character enters", on_click=self._enter_party)
        self._draw = Label(ink="quiet")
        self._buttons = RollButtons(self._roll, self._rollers, "Roll all")
        self.lineup = Lineup(context)
        self.lineup.changed.connect(self._show)
        self.lineup.die_clicked.connect(self._die_clicked)
        self.verdict = VerdictCard(context, self._roll_again, self._amend)
        self.log = LogPanel(context)
        self.chase: ChaseView | None = None
        has_chases = context.game.has_chases
        modes = [self._modes(chasing=False)] if has_chases else []
        top = row(*modes, (self._title, 1), self._add, whole_party, self._draw, self._buttons)
        header = Card(column(top, row(self._skills, (self._difficulties, 1), gap=6), gap=4), margin=10)
        self._contest = boxed(column(header, (scrolling(column(self.lineup)), 1), self.verdict, gap=8))
        self._middle = column(self._contest)
        self.setLayout(row((self._middle, 1), self.log, gap=12))
        self._was_peopled = False
        if has_chases and (left := chase(self.campaign)).rounds and not left.is_over:
            self.show_chase(True)

    @property
    def buttons(self) -> RollButtons:
        return self.chase.buttons if self.chase and self._contest.isHidden() else self._buttons

    def _modes(self, *, chasing: bool) -> QWidget:
        modes = Choices({"One roll": False, "Chase": True}, self.show_chase, Look.FLAT)
        modes.set_value(chasing)
        modes.setMaximumHeight(HEIGHT)
        return modes

    def show_chase(self, chasing: bool) -> None:
        if chasing and not self.chase:
            from rimward.ui.screens.contest.chase.view import ChaseView

            self.chase = ChaseView(self.context, self._modes(chasing=True))
            self._middle.addWidget(self.chase)
        if self.chase:
            shown, other = (self.chase, self._contest) if chasing else (self._contest, self.chase)
            other.hide()
            shown.show()

    def start(self, plans: Sequence[CheckPlan], title: str | None = None) -> None:
        with QSignalBlocker(self.lineup):  # It is shown once, below.
            self.lineup.set_plans(plans)
        if plans := self.lineup.plans:
            self._skill, self._difficulty = plans[0].approach.skill or self._skill, plans[0].difficulty
            if any(plan.difficulty == TERRAIN for plan in self.lineup.plans):
                self._difficulty = TERRAIN
        if title is not None:
            self._title.set_value(title)
        self._show()

    def refresh(self) -> None:
        if self._skill not in self.context.book.skill:
            self._skill = self.context.book.skills[0].key
        if not self._was_peopled and not self.lineup.plans:
            self._enter_party(most=3)
        entry, before = latest_roll(self.campaign, EntryKind.CONTEST), self._entry
        self._entry = entry
        is_news = entry is not None and entry != before
        plans = _plans(entry) if entry and is_news else self.lineup.plans
        self.start(self._repaired(plans), entry.title if entry and is_news else None)

    def add(self, change: Change) -> None:
        """For all, like the skill and the difficulty."""
        if self._contest.isHidden():
            raise Refusal("Choose Modify on the side that it is for.")
        check_field(len(plans := self.lineup.plans))
        self.lineup.set_plans([plan.with_by_hand(change, plan.by_hand(change) + 1) for plan in plans])
        tell(self, f"Added for every contestant: {change.label}")

    def _repaired(self, plans: Sequence[CheckPlan]) -> list[CheckPlan]:
        return [plan for each in plans if (plan := repaired(self.campaign, each))]

    def _skill_options(self) -> list[Option[str]]:
        return [
            Option(skill.name, skill.key)
            for skill in sorted(self.context.book.skills, key=lambda each: each.name)
        ]

    def _set_skill(self, skill: str) -> None:
        self._skill = skill
        plans = self.lineup.plans
        self.start([replace(plan, approach=Approach(plan.approach.who, skill), help=None) for plan in plans])

    def _set_difficulty(self, difficulty: int) -> None:
        self.lineup.set_plans([replace(plan, difficulty=difficulty) for plan in self.lineup.plans])
        self._difficulty = difficulty
        self._show()

    def _enter(self, *newcomers: str | Extra) -> None:
        plans = [CheckPlan(Approach(who, self._skill), self._difficulty) for who in newcomers]
        self.lineup.set_plans(self.lineup.plans + plans)

    def _enter_party(self, most: int | None = None) -> None:
        entered = [plan.approach.who for plan in self.lineup.plans]
        self._enter(*[each.id for each in party(self.campaign) if each.id not in entered][:most])

    def _pick_contestant(self) -> None:
        entered = [plan.approach.who for plan in self.lineup.plans]
        check_field(max(len(entered) + 1, 2))
        extras = sum(isinstance(who, Extra) for who in entered)
        pick_roller(self.context, self._add, self._enter, entered, f"Extra {extras + 1}")

    def _rollers(self) -> list[Roller]:
        check_field(len(self.lineup.cards))
        return [
            Roller(card.draft.check.leader.name, card.draft.check.pools[0].pool) for card in self.lineup.cards
        ]

    def _roll(self, throwing: Throwing) -> None:
        self._present(partial(roll_contest, self.campaign, self._title.text(), self.lineup.plans, throwing))

    def _roll_again(self, anchor: QWidget | None) -> None:
        """With an anchor, asks there for real dice."""
        assert self._entry and self._entry.record
        record, plans = self._entry.record, _plans(self._entry)
        tied = in_the_running(self.context.game, record)
        again = self._repaired([plans[who] for who in tied])
        if len(again) < len(tied):
            raise Refusal("One of those who drew is no longer in the campaign.")
        store = partial(roll_again, self.campaign, self._entry.id, again)
        if anchor:
            rollers = [Roller(record.attempts[who].name, record.rolls[who].pool) for who in tied]
            RealDice(anchor, rollers, lambda throwing: self._present(partial(store, throwing)))
        else:
            self._present(store)

    def _present(self, store: Callable[[], Entry]) -> None:
        def throw(entry: Entry) -> list[Tray]:
            assert entry.record
            self._entry = None
            self.start(self._repaired(_plans(entry)))
            self.verdict.say("Rolling…", "A click or a key skips the wait.")
            self._laid = entry.id
            for card, roll in zip(self.lineup.cards, entry.record.rolls, strict=True):
                lay_dice(card.tray, roll, animate=self.context.settings.now.animate)
            return [card.tray for card in self.lineup.cards]

        self.context.presenter.roll(store, throw)

    def _amend(self, anchor: QWidget) -> None:
        if not self._entry or self._laid != self._entry.id:
            raise Refusal("The contestants have changed since that roll.")
        amend(self.context, anchor, self._entry, [card.tray for card in self.lineup.cards])

    def _die_clicked(self, card: ContestantCard, die: int) -> None:
        if self._entry and self._laid == self._entry.id:
            Amend(self.context, card.tray, self._entry, self.lineup.cards.index(card), card.tray, die)

    def _show(self) -> None:
        cards = self.lineup.cards
        self._was_peopled |= bool(cards)
        self._skills.set_value(self._skill, self.context.book.skill[self._skill].name)
        self._difficulties.terrain.setVisible(any(card.draft.check.vehicle for card in cards))
        self._difficulties.set_value(self._difficulty)
        with_odds = self.context.settings.now.show_odds and len(cards) > 1
        odds = contest_odds(self.campaign, [card.draft.check for card in cards]) if with_odds else None
        self._draw.setText(f"Draw {percent(odds.draw)}" if odds else "")
        for place, card in enumerate(cards):
            card.show_chance(odds.win[place] if odds else None)
        self._show_result()

    def _show_result(self) -> None:
        entry, cards = self._entry, self.lineup.cards
        if entry:
            self.verdict.show_entry(entry)
        else:
            self.verdict.say(
                "Ready" if len(cards) > 1 else "Who competes?",
                "Add two to twelve contestants, then Roll all.",
            )
        same_field = entry and [plan.approach for plan in _plans(entry)] == [
            plan.approach for plan in self.lineup.plans
        ]
        if entry and entry.record and same_field:
            outcomes = attempt_outcomes(self.context.game, entry.record)
            for card, roll, outcome in zip(cards, entry.record.rolls, outcomes, strict=True):
                lay_dice(card.tray, roll)
                card.show_outcome(outcome)
            self._laid = entry.id
        else:
            self._laid = None
            for card in cards:
                card.tray.clear()
                card.show_outcome(None)


def _plans(entry: Entry) -> list[CheckPlan]:
    """A contest as it was set up. Its Destiny points are spent, and are not spent again."""
    attempts = entry.record.attempts if entry.record else ()
    return [replace(attempt.plan, destiny=frozenset()) for attempt in attempts if attempt.plan]
