"""An open campaign in the window: the top bar and its screens."""

from collections.abc import Iterable
from typing import TypeVar, cast

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from rimward.errors import Refusal
from rimward.queries.campaigns import overview
from rimward.queries.encounters import running_encounter
from rimward.queries.vehicles import find_vehicle
from rimward.rules.checks.modifier import Change
from rimward.rules.checks.plan import CheckPlan
from rimward.rules.rolling.pool import Pool
from rimward.rules.things import Thing, ThingKind
from rimward.storage.campaign import Campaign
from rimward.ui.kit.widgets.chip import Chip, Choices, Look
from rimward.ui.kit.widgets.fields import commit_typing
from rimward.ui.kit.widgets.layout import STRETCH, column, row
from rimward.ui.kit.widgets.messages import refusals
from rimward.ui.kit.widgets.popover import close_popovers
from rimward.ui.kit.widgets.room import is_small
from rimward.ui.kit.widgets.surface import Strip
from rimward.ui.kit.widgets.text import Label
from rimward.ui.parts.check.pool_row import RollButtons
from rimward.ui.parts.context import Context
from rimward.ui.parts.rolls.amend import AMEND
from rimward.ui.parts.rolls.view import RollView
from rimward.ui.parts.settings import Settings
from rimward.ui.parts.view import View
from rimward.ui.shell.audience import AudienceControls
from rimward.ui.shell.destiny_bar import DestinyBar
from rimward.ui.shell.screens import (
    CHARACTERS,
    CONTEST,
    ENCOUNTER,
    JOURNAL,
    LIBRARY,
    RACE,
    TABLE,
    VEHICLES,
    Screen,
    screens_of,
)
from rimward.ui.shell.session.button import SessionButton

V = TypeVar("V", bound=View)
_ROOM_FOR_THE_NAME = 1200


class Workspace(QWidget):
    def __init__(self, campaign: Campaign, settings: Settings, parent: QWidget) -> None:
        super().__init__(parent)
        self.context = context = Context(campaign, settings, self)
        self._screens: dict[Screen[View], View] = {}
        self._name = Label(size=15, bold=True)
        self._name.setMaximumWidth(240)
        self._tabs = Choices(
            {screen.title: screen for screen in screens_of(context.game)}, self.go, Look.FLAT, padding=9
        )
        self._tabs.flow.setSpacing(0)
        # Short of room, the campaign's name gives way, and the tabs stay on one line.
        self._tabs.setMinimumWidth(self._tabs.sizeHint().width())
        self._stack = QStackedWidget()
        bar = Strip("bar", "line", foot=1)
        self._bar = row(self._name, self._tabs, STRETCH, gap=12)
        self._bar.setContentsMargins(16, 4, 16, 8)
        bar.setLayout(self._bar)
        self.session = SessionButton(context, lambda: self.go(TABLE).rolls)
        self._bar.addLayout(
            row(self.session, *([DestinyBar(context)] if context.game.has_destiny else []), gap=2)
        )
        self.audience = AudienceControls(context)
        self._bar.addWidget(self.audience)
        self._page = column(self._stack, margin=12)
        self.setLayout(column(bar, (self._page, 1), gap=0))
        context.check_wanted.connect(self._start_check)
        context.contest_wanted.connect(self._roll_contest)
        context.sheet_wanted.connect(self._open_sheet)
        context.thing_wanted.connect(self._open_thing)
        context.play_wanted.connect(self._go_and_play)
        context.dice_wanted.connect(self._start_free)
        context.bestiary_wanted.connect(lambda: self.go(LIBRARY).show_bestiary())
        context.presenter.changed.connect(self._show_name)
        self._show_name()
        self.go(TABLE).bar.setFocus()

    def resizeEvent(self, event: QResizeEvent) -> None:
        small = is_small(self)
        # The title bar has the name too.
        self._name.setHidden(self.width() < _ROOM_FOR_THE_NAME)
        self._bar.setContentsMargins(*(8, 0, 8, 4) if small else (16, 4, 16, 8))
        self._page.setContentsMargins(*(6 if small else 12,) * 4)

    def view_of(self, screen: Screen[V]) -> V:
        """A screen's view, without going to it."""
        if screen not in self._screens:
            self._screens[screen] = screen.make(self.context)
            self._stack.addWidget(self._screens[screen])
        return cast(V, self._screens[screen])

    def go(self, screen: Screen[V]) -> V:
        view = self.view_of(screen)
        if self._stack.currentWidget() is not view:
            commit_typing(self._stack.currentWidget())
            close_popovers()
            self._stack.setCurrentWidget(view)
            # Or Qt gives the focus to the first field, and a stray key would rename something.
            view.setFocus()
        self._tabs.set_value(screen)
        return view

    def roll_buttons(self) -> RollButtons:
        """The roll buttons of the screen on view. A check that cannot be seen is never rolled."""
        buttons = getattr(self._stack.currentWidget(), "buttons", None)
        if not isinstance(buttons, RollButtons):
            raise Refusal("There is nothing to roll on this screen just now.")
        return buttons

    def open_command_bar(self) -> None:
        """Opens the bar over the fight on view, or else goes to the Table's."""
        screen = self._stack.currentWidget()
        rolls = screen.findChild(RollView) if self._shows(ENCOUNTER) else None
        # While encounters are only being prepared, the screen has no tray for a roll to land in.
        if rolls and (rolls.isVisible() or running_encounter(self.context.campaign)):
            # Late, as the Table starts without it.
            from rimward.ui.shell.fight_bar import FightBar

            FightBar(self.context, screen, rolls)
        else:
            self.go(TABLE).bar.take_focus()

    def add(self, change: Change) -> None:
        """Adds a change to the check of the contest, the fight or the race on view, or else the Table's."""
        if self._shows(RACE):
            self.roll_buttons()  # Refuses while no roll is waiting.
            self.go(RACE).running.prompt.next_roll.draft.add(change)
        elif self._shows(CONTEST):
            self.go(CONTEST).add(change)
        else:
            (self.go(ENCOUNTER).fight if self._shows(ENCOUNTER) else self.go(TABLE).panels).add(change)

    def amend(self) -> None:
        """Changes a die of the roll on view, or else of the Table's."""
        chips: Iterable[Chip] = self._stack.currentWidget().findChildren(Chip)
        if shown := [each for each in chips if each.isVisible() and each.objectName() == AMEND]:
            shown[0].click()
        else:
            self.go(TABLE).rolls.amend()

    def _shows(self, screen: Screen[View]) -> bool:
        return self._stack.currentWidget() is self._screens.get(screen)

    def _start_check(self, plan: CheckPlan) -> None:
        if self._shows(ENCOUNTER) and self.go(ENCOUNTER).fight.has(plan.approach.who):
            self.go(ENCOUNTER).fight.start_check(plan)
        else:
            self.go(TABLE).panels.start_check(plan)
        self.roll_buttons().roll.setFocus()

    def _start_free(self, pool: Pool) -> None:
        self.go(TABLE).panels.start_free(pool)
        self.roll_buttons().roll.setFocus()

    def _roll_contest(self, plans: tuple[CheckPlan, ...]) -> None:
        contest = self.go(CONTEST)
        contest.show_chase(False)
        if plans:
            with refusals(contest):
                contest.roll(plans)

    def _open_sheet(self, whose: str) -> None:
        # Late, as the Table starts without the bestiary.
        from rimward.queries.bestiary import find_stock

        if find_stock(self.context.campaign, whose):
            self.go(LIBRARY).show_entry(whose)
        elif find_vehicle(self.context.campaign, whose):
            self.go(VEHICLES).show_vehicle(whose)
        else:
            # Chosen first, or the sheet that was open before would be filled in for nothing.
            self.view_of(CHARACTERS).show_character(whose)
            self.go(CHARACTERS)

    def _open_thing(self, thing: Thing) -> None:
        match thing.kind:
            case ThingKind.CHARACTER | ThingKind.VEHICLE:
                self._open_sheet(thing.id)
            case ThingKind.PAGE:
                self.go(JOURNAL).show_page(thing.id)
            case ThingKind.SESSION:
                self.go(JOURNAL).show_log(thing.id)
            case ThingKind.LOG:
                self.go(JOURNAL).show_log().show_entry(thing.id)
            case ThingKind.ENCOUNTER:
                self.go(ENCOUNTER).preparation.show_encounter(thing.id)
            case ThingKind.STASH:
                # Late, as the Table starts without it.
                from rimward.ui.parts.loot.dialog import LootDialog

                LootDialog(self, self.context, thing.id).open()
            case ThingKind.LIBRARY:
                self.go(LIBRARY).show_entry(thing.id)

    def _go_and_play(self) -> None:
        self.go(ENCOUNTER if running_encounter(self.context.campaign) else TABLE)

    def _show_name(self) -> None:
        self._name.setText(overview(self.context.campaign).name)
