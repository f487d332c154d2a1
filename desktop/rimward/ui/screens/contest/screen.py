"""The Contest screen: two to twelve contestants against one difficulty."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from rimward.errors import Refusal
from rimward.operations.contests import roll_contest, set_contest
from rimward.operations.draws import roll_again
from rimward.operations.gathering import rolled_ahead
from rimward.queries.characters import party
from rimward.queries.chases import chase
from rimward.queries.checks import contest_odds
from rimward.queries.contests import contest_setup, plans_of_the_tied
from rimward.queries.log import latest_roll
from rimward.rules.checks.contest import check_contestant_count
from rimward.rules.checks.contest_setup import ContestSetup
from rimward.rules.checks.modifier import Change
from rimward.rules.checks.outcome import attempt_outcomes, in_the_running
from rimward.rules.checks.plan import CheckPlan, Extra
from rimward.rules.log import Entry, EntryKind
from rimward.rules.rolling.reading import roll_outcome
from rimward.rules.rolling.roll import Roll
from rimward.rules.rolling.throwing import Throwing
from rimward.rules.text import percent
from rimward.storage.notice import Topic
from rimward.ui.kit.tray.tray import Tray
from rimward.ui.kit.widgets.chip import HEIGHT, Chip, Choices, Look
from rimward.ui.kit.widgets.fields import LineField
from rimward.ui.kit.widgets.layout import Card, boxed, column, row, scrolling
from rimward.ui.kit.widgets.messages import refusals, tell
from rimward.ui.kit.widgets.picker import Option, Picker
from rimward.ui.kit.widgets.room import side_width
from rimward.ui.kit.widgets.text import Label
from rimward.ui.parts.check.editor import DifficultyChoice
from rimward.ui.parts.check.options import pick_roller
from rimward.ui.parts.check.pool_row import RollButtons
from rimward.ui.parts.check.real_dice import RealDice, Roller
from rimward.ui.parts.context import Context
from rimward.ui.parts.log.panel import LogPanel
from rimward.ui.parts.owners import Owner
from rimward.ui.parts.presenter import ShowsThrows
from rimward.ui.parts.rolls.amend import Amend, amend
from rimward.ui.parts.rolls.stage import lay_dice
from rimward.ui.parts.view import View
from rimward.ui.screens.contest.card import ContestantCard
from rimward.ui.screens.contest.lineup import Lineup
from rimward.ui.screens.contest.verdict import VerdictCard

if TYPE_CHECKING:
    from rimward.live.phones.questions import AskedRoll
    from rimward.ui.screens.contest.chase.view import ChaseView


class ContestScreen(View, ShowsThrows):
    topics = (*View.topics, Topic.LOG, Topic.CONTEST)

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        # The latest contest in the log, and whether its dice are the ones in the trays.
        self._entry: Entry | None = None
        self._laid: str | None = None
        self._setup = contest_setup(self.campaign)
        self._title = LineField("The contest's name", placeholder="Contest", bare=True, size=17, bold=True)
        self._skills = Picker(
            "Skill for all", self._skill_options, lambda skill: self._set(self._setup.with_skill(skill))
        )
        self._difficulties = DifficultyChoice(
            context.game, lambda n: self._set(self._setup.with_difficulty(n))
        )
        self._add = Chip("+ Contestant", name="Add a contestant", on_click=self._pick_contestant)
        whole_party = Chip("The party", tip="Every player character enters", on_click=self._enter_party)
        self._draw = Label(ink="quiet")
        self._buttons = RollButtons(self._roll, self._rollers, "Roll all")
        self._buttons.offer_to_phones(
            context, lambda about: about.contest(self._title.text(), self._setup.plans)
        )
        context.phones_changed.connect(self.refresh_if_shown)
        self.lineup = Lineup(context)
        self.lineup.edited.connect(self._edited)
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
        if has_chases and (left := chase(self.campaign)).rounds and not left.is_over:
            self.show_chase(True)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.log.setFixedWidth(side_width(self, 200, 290, 480))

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

    def roll(self, plans: Sequence[CheckPlan]) -> None:
        """Rolls a contest that was described elsewhere."""
        self._present(partial(roll_contest, self.campaign, "", plans))

    def _set(self, new: ContestSetup) -> None:
        set_contest(self.campaign, new)

    def _edited(self, plans: Sequence[CheckPlan]) -> None:
        with refusals(self):
            try:
                self._set(replace(self._setup, plans=tuple(plans)))
            except Refusal:
                # The card has changed already, and goes back to what is stored.
                self.refresh()
                raise

    def add(self, change: Change) -> None:
        """Adds one of the change for every contestant, as the skill and the difficulty are set for all."""
        if self._contest.isHidden():
            raise Refusal("Choose Modify on the side that it is for.")
        check_contestant_count(len(self._setup.plans))
        self._set(self._setup.with_one_more(change))
        tell(self, f"Added for every contestant: {change.label}")

    def _skill_options(self) -> list[Option[str]]:
        return [
            Option(skill.name, skill.key)
            for skill in sorted(self.context.book.skills, key=lambda each: each.name)
        ]

    def _enter(self, *newcomers: str | Extra) -> None:
        self._set(self._setup.joined_by(newcomers))

    def _enter_party(self) -> None:
        entered = self._setup.contestants
        self._enter(*[each.id for each in party(self.campaign) if each.id not in entered])

    def _pick_contestant(self) -> None:
        entered = self._setup.contestants
        check_contestant_count(max(len(entered) + 1, 2))
        extras = sum(isinstance(who, Extra) for who in entered)
        pick_roller(self.context, self._add, self._enter, entered, f"Extra {extras + 1}")

    def _rollers(self) -> list[Roller]:
        check_contestant_count(len(self.lineup.cards))
        return [
            Roller(card.draft.check.leader.name, card.draft.check.pools[0].pool) for card in self.lineup.cards
        ]

    def _roll(self, throwing: Throwing) -> None:
        self._present(partial(roll_contest, self.campaign, self._title.text(), self._setup.plans, throwing))

    def _roll_again(self, anchor: QWidget | None) -> None:
        """Rolls another contest among those who drew. With an anchor, asks there for real dice."""
        assert self._entry and self._entry.record
        record = self._entry.record
        tied = in_the_running(self.context.game, record)
        again = plans_of_the_tied(self.campaign, tied)
        store = partial(roll_again, self.campaign, self._entry.id, again)
        if anchor:
            rollers = [Roller(record.attempts[who].name, record.rolls[who].pool) for who in tied]
            RealDice(anchor, rollers, lambda throwing: self._present(partial(store, throwing)))
        else:
            self._present(store)

    def _present(self, store: Callable[[], Entry]) -> None:
        self.context.presenter.roll(store, self._throw)

    def _throw(self, entry: Entry) -> list[Tray]:
        assert entry.record
        self._entry = None
        # A click on Roll all finds the cards as they are, but a roll from elsewhere may not.
        if (setup := contest_setup(self.campaign)).plans != tuple(self.lineup.plans):
            self._show()
        else:
            self._show_result(setup)
        self.verdict.say("Rolling…", "A click or a key skips the wait.")
        self._laid = entry.id
        still = self.context.rolled_ahead(entry.record.attempts)
        for at, (card, roll) in enumerate(zip(self.lineup.cards, entry.record.rolls, strict=True)):
            lay_dice(card.tray, roll, animate=self.context.settings.now.animate and at not in still)
        return [card.tray for card in self.lineup.cards]

    def _asked(self) -> "AskedRoll | None":
        """The question that has this contest on the phones."""
        desk = self.context.desk
        with suppress(Refusal):
            return desk.open_about(desk.about.contest("", self._setup.plans).subject) if desk else None
        return None

    def _rolled_ahead(self) -> dict[object, Roll]:
        earlier = question.earlier(self.campaign) if (question := self._asked()) else ()
        return {
            who: e.attempt.roll
            for who, e in rolled_ahead(self.campaign, earlier, self._setup.contestants).items()
        }

    def throw_for_a_player(self, stored: object) -> list[Tray]:
        if not (self._contest.isVisible() and isinstance(stored, Entry) and stored.record):
            return []
        if stored.kind is EntryKind.CONTEST and contest_setup(self.campaign).is_as_rolled:
            return self._throw(stored)
        if not (question := self._asked()):
            return []
        theirs = [
            each
            for each in self.lineup.cards
            if question.answers.get(str(each.draft.plan.approach.who)) == stored.id
        ]
        for card in theirs:
            lay_dice(card.tray, stored.record.rolls[0], animate=self.context.settings.now.animate)
        return [card.tray for card in theirs]

    def _amend(self, anchor: QWidget) -> None:
        if not self._entry or self._laid != self._entry.id:
            raise Refusal("The contestants have changed since that roll.")
        amend(self.context, anchor, self._entry, [card.tray for card in self.lineup.cards])

    def _die_clicked(self, card: ContestantCard, die: int) -> None:
        if self._entry and self._laid == self._entry.id:
            Amend(self.context, card.tray, self._entry, self.lineup.cards.index(card), card.tray, die)

    def refresh(self) -> None:
        if Topic.LOG in self.noticed:
            self._entry = latest_roll(self.campaign, EntryKind.CONTEST)
        self._show()

    def _show(self) -> None:
        self._setup = setup = contest_setup(self.campaign)
        self.lineup.show_plans(setup.plans)
        cards = self.lineup.cards
        read = partial(contest_setup, self.campaign)
        owner = Owner(
            self.context.drafts, "contest", "The contest", setup, read, lambda new, _: self._set(new)
        )
        self._title.show_text(owner.field("title", "name"))
        self._skills.set_value(setup.skill, self.context.book.skill[setup.skill].name)
        self._difficulties.terrain.setVisible(any(card.draft.check.vehicle for card in cards))
        self._difficulties.set_value(setup.difficulty)
        with_odds = self.context.settings.now.show_odds and len(cards) > 1
        odds = contest_odds(self.campaign, [card.draft.check for card in cards]) if with_odds else None
        self._draw.setText(f"Draw {percent(odds.draw)}" if odds else "")
        for place, card in enumerate(cards):
            card.show_chance(odds.win[place] if odds else None)
        self._show_result(setup)

    def _show_result(self, setup: ContestSetup) -> None:
        entry, cards = self._entry, self.lineup.cards
        if self._asked():
            self.verdict.say("On the phones", "The standings come when all have rolled.")
        elif entry:
            self.verdict.show_entry(entry)
        elif len(cards) > 1:
            self.verdict.say("Ready", "Choose the skill and the difficulty, then Roll all.")
        else:
            self.verdict.say("Who competes?", "Add two to twelve contestants, then Roll all.")
        if entry and entry.record and setup.is_as_rolled and not self._asked():
            outcomes = attempt_outcomes(self.context.game, entry.record)
            for card, roll, outcome in zip(cards, entry.record.rolls, outcomes, strict=True):
                lay_dice(card.tray, roll)
                card.show_outcome(outcome)
            self._laid = entry.id
        else:
            self._laid = None
            ahead = self._rolled_ahead()
            for card in cards:
                if own := ahead.get(card.draft.plan.approach.who):
                    lay_dice(card.tray, own)
                else:
                    card.tray.clear()
                card.show_outcome(roll_outcome(own) if own else None)
