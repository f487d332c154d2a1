"""Below the attack: what the acting combatant can do until there is a roll, and the fight's log."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QSizePolicy, QWidget

from rimward.queries.log import latest_roll
from rimward.queries.turn import fight_log
from rimward.rules.characters.character import Character
from rimward.rules.checks.outcome import outcome
from rimward.rules.checks.record import RollKind
from rimward.rules.combat.encounter import Encounter
from rimward.rules.games import Game
from rimward.rules.log import Entry, EntryKind
from rimward.rules.rolling.dice import Die
from rimward.ui.kit.tray.tray import Tray
from rimward.ui.kit.widgets.chip import Chip, Look
from rimward.ui.kit.widgets.layout import STRETCH, Card, column, row
from rimward.ui.kit.widgets.lists import RunList
from rimward.ui.kit.widgets.room import is_small, side_width
from rimward.ui.kit.widgets.runs import BREAK, Glyph, Run, quiet, strong
from rimward.ui.kit.widgets.text import Label, heading
from rimward.ui.parts.context import Context
from rimward.ui.parts.log.entries import entry_runs
from rimward.ui.parts.pages.beside import LogOrPage
from rimward.ui.parts.presenter import ShowsThrows
from rimward.ui.parts.rolls.view import RollView
from rimward.ui.screens.encounter.abilities import Abilities


def _in_brief(game: Game, entry: Entry) -> list[Run]:
    """Of initiative only the order, of an attack no pool, and of the fight's own lines no title."""
    if entry.record and entry.record.kind is RollKind.INITIATIVE:
        return [strong(entry.title), BREAK, quiet(outcome(game, entry.record).detail)]
    if entry.record and (roller := entry.record.attempts[0]).attack:
        runs = entry_runs(game, replace(entry, title=roller.name))
        return [each for each in runs if not (isinstance(each, Glyph) and isinstance(each.mark, Die))]
    if entry.kind is EntryKind.ENCOUNTER and not entry.about:
        return entry_runs(game, replace(entry, title=entry.text.removesuffix("."), text=""))
    return entry_runs(game, entry)


class _Rolls(RollView):
    def __init__(self, context: Context, before_rolling: Callable[[], object]) -> None:
        super().__init__(context)
        self._before_rolling = before_rolling

    def _throw(self, entry: Entry) -> list[Tray]:
        self._before_rolling()
        return super()._throw(entry)


class Middle(QWidget, ShowsThrows):
    throwing = Signal()

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._campaign = context.campaign
        self.rolls: RollView = _Rolls(context, self.throwing.emit)
        self.throwing.connect(lambda: self._show_dice(True))
        self.abilities, self._title = Abilities(context), heading("")
        self._can = Card(
            column(
                row(self._title, STRETCH, Label("The dice land here", ink="quiet", size=12)),
                (self.abilities, 1),
                gap=6,
            )
        )
        self._switch = Chip(
            name="Dice or abilities",
            look=Look.FLAT,
            padding=4,
            on_click=lambda: self._show_dice(self.rolls.isHidden()),
        )
        self._switch.setFixedHeight(20)
        self._back = Chip("Log", name="Abilities and log", on_click=lambda: self._show_dice(False))
        self.rolls.tools.addWidget(self._back)
        self._back.hide()
        self._has_turns = False
        self.log: RunList[Entry] = RunList("This fight", partial(_in_brief, context.game), wrap=True)
        self.rolls.setMinimumWidth(400)
        log = Card(column(row(heading("This fight"), STRETCH, self._switch), (self.log, 1), gap=2), margin=8)
        self._log_card, self.side = log, LogOrPage(context, log, 300)
        # They take what height the attack leaves.
        for part, least in ((self._can, 80), (self.side, 80)):
            part.setSizePolicy(part.sizePolicy().horizontalPolicy(), QSizePolicy.Policy.Ignored)
            part.setMinimumHeight(least)
        self.row = row((self._can, 1), (self.rolls, 1), self.side, gap=8)
        self.setLayout(self.row)
        # What decided between the dice and the abilities, which the GM can then switch.
        self._decided: object = None

    def fit_sides(self, *, is_apart: bool) -> None:
        """Sizes the log and the page for the window. `is_apart`, they share a column of their own."""
        self._log_card.setFixedWidth(side_width(self, 230 if is_apart else 200, 236, 400))
        self.side.set_page_width(side_width(self, 230, 300, 560))
        self._make_room()

    def follow_review(self, is_reviewing: bool) -> None:
        """A small window has room for the dice or for the controls of an attack, but not for both."""
        if self._has_turns and is_small(self):
            self._show_dice(is_reviewing)

    def _make_room(self) -> None:
        """In a small window the dice take the log's place."""
        is_low = self._has_turns and is_small(self) and not self.rolls.isHidden()
        covers_the_log = is_low and self.row.indexOf(self.side) >= 0
        self.side.setHidden(covers_the_log)
        self._back.setVisible(covers_the_log)
        self.rolls.keep_low(is_low)

    def show_fight(self, fight: Encounter, acting: Character | None, *, has_turns: bool) -> None:
        self._has_turns = has_turns
        rolled = latest_roll(self._campaign, EntryKind.ROLL)
        since = rolled.id if rolled and rolled.id != fight.earlier_roll else None
        if (state := (since, has_turns, fight.turns)) != self._decided:
            self._decided = state
            self._show_dice(not has_turns or since is not None)
        self._switch.setVisible(has_turns)
        self._title.setText(f"{acting.name} can" if acting else "The next to act can")
        self.abilities.show_character(acting)
        if (entries := fight_log(self._campaign, fight)) != tuple(self.log.values):
            self.log.set_values(entries)

    def throw_for_a_player(self, stored: object) -> list[Tray]:
        # Its tray may be hidden behind what the acting combatant can do.
        return self.rolls.throw_for_a_player(stored)

    def _show_dice(self, shown: bool) -> None:
        self._can.setHidden(shown)
        self.rolls.setVisible(shown)
        self._switch.set_runs(quiet("‹ Abilities" if shown else "‹ Last roll", 11))
        self._make_room()
        if layout := self.layout():
            layout.activate()
