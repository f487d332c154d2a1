"""Choosing what each combatant rolls for initiative, and rolling it."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QWidget

from rimward.operations.fights import choose_initiative, modify_initiative, roll_initiative
from rimward.queries.checks import ready_check
from rimward.queries.encounters import running_encounter, without_slot
from rimward.queries.ground import names_in
from rimward.rules.checks.plan import Approach
from rimward.rules.checks.ready import ReadyCheck
from rimward.rules.combat.encounter import INITIATIVE_SKILLS, initiative
from rimward.rules.rolling.throwing import Throwing
from rimward.storage.notice import Topic
from rimward.ui.kit.widgets.chip import HEIGHT, Chip
from rimward.ui.kit.widgets.layout import STRETCH, Repeater, column, row, rule, scrolling
from rimward.ui.kit.widgets.picker import Option, Picker
from rimward.ui.kit.widgets.text import Label
from rimward.ui.parts.check.options import skill_options
from rimward.ui.parts.check.pool_row import PoolChip, RollButtons
from rimward.ui.parts.check.real_dice import Roller
from rimward.ui.parts.check.talent_chips import TalentsChip
from rimward.ui.parts.context import Context
from rimward.ui.parts.rolls.view import RollView
from rimward.ui.parts.view import View
from rimward.ui.screens.encounter.names import NameLabel

_ROWS_IN_VIEW, _GAP = 8, 3
# As many as the form for real dice has room for. The party comes first, and the app rolls for the rest.
_REAL_ROLLERS = 16


def _options(context: Context, who: str) -> list[Option[Approach]]:
    options = skill_options(context, who)
    return sorted(options, key=lambda each: each.value.skill not in INITIATIVE_SKILLS)


class _Row(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._who, self._name, self._pool = "", NameLabel(), PoolChip(13)
        self._skill: Picker[Approach] = Picker(
            "Initiative",
            lambda: _options(context, self._who),
            lambda way: choose_initiative(context.campaign, [way]),
        )
        self._skill.setFixedWidth(104)
        self._pool.setFixedWidth(88)
        self._talents = TalentsChip(context, partial(modify_initiative, context.campaign), as_a_count=True)
        self.setLayout(row((self._name, 1), self._talents, self._skill, self._pool, gap=6))

    def show_check(self, check: ReadyCheck, names: Sequence[str]) -> None:
        self._who, leader, built = str(check.plan.approach.who), check.leader, check.pools[0]
        self._name.show_name(names)
        self._talents.show_check(check)
        self._skill.set_value(check.plan.approach, leader.skill_name or leader.characteristic_name)
        self._skill.setAccessibleName(f"Initiative of {leader.name}")
        self._pool.set_pools([replace(built, pool=replace(built.pool, target=None))])


class InitiativePanel(View):
    topics = (*View.topics, Topic.ENCOUNTERS)

    def __init__(self, context: Context, rolls: RollView) -> None:
        super().__init__(context)
        self._rolls = rolls
        self._checks: list[ReadyCheck] = []
        self._title = Label(size=17, bold=True)
        self.buttons = RollButtons(self._roll, self._rollers, "Roll initiative")
        self.buttons.offer_to_phones(context, lambda about: about.initiative())
        for_all: list[QWidget] = [
            Chip(f"All {context.book.skill[key].name}", on_click=partial(self._for_all, Approach("", key)))
            for key in INITIATIVE_SKILLS
            if key in context.book.skill
        ] or [Picker("The same for all", self._any_roll, self._for_all)]
        halves = column(gap=_GAP), column(gap=_GAP)
        self._area = scrolling(row(*((column(half, STRETCH, gap=0), 1) for half in halves), gap=20))
        self._rows = [Repeater(half, lambda _: _Row(context)) for half in halves]
        self.setLayout(column(row(self._title, *for_all, STRETCH, self.buttons), rule(), self._area))

    def refresh(self) -> None:
        if not (fight := running_encounter(self.campaign)):
            return
        plans = [initiative(each.part, self.context.book) for each in without_slot(self.campaign, fight)]
        self._checks = [ready_check(self.campaign, plan) for plan in plans]
        self._title.setText("Latecomers" if fight.turns.slots else "Initiative")
        half, names = (len(plans) + 1) // 2, names_in(self.campaign, fight)
        for rows, checks in zip(self._rows, (self._checks[:half], self._checks[half:]), strict=True):
            for line, check in rows.pair(checks):
                line.show_check(check, names[str(check.plan.approach.who)])
        self._area.setFixedHeight(min(half, _ROWS_IN_VIEW) * (HEIGHT + _GAP))

    def _any_roll(self) -> list[Option[Approach]]:
        first = str(self._checks[0].plan.approach.who)
        return [replace(each, detail=()) for each in _options(self.context, first)]

    def _for_all(self, way: Approach) -> None:
        choose_initiative(self.campaign, [replace(way, who=each.plan.approach.who) for each in self._checks])

    def _rollers(self) -> list[Roller]:
        checks = self._checks[:_REAL_ROLLERS]
        return [Roller(each.leader.name, replace(each.pools[0].pool, target=None)) for each in checks]

    def _roll(self, throwing: Throwing) -> None:
        self._rolls.roll(partial(roll_initiative, self.campaign, throwing))
