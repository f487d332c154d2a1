"""The chosen result of a search, with what one would do next."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QWidget

from rimward.frozen import frozen
from rimward.operations.characters import copy_to_scene, leave_scene, set_in_scene
from rimward.operations.fights import start_encounter
from rimward.operations.stand_ins import copy_to_hangar
from rimward.queries.characters import find_character
from rimward.queries.encounters import encounter
from rimward.queries.links import link_id
from rimward.queries.log import find_entry
from rimward.queries.page_play import encounter_summary
from rimward.queries.pages import find_page
from rimward.queries.search import Hit, previews
from rimward.queries.vehicles import find_stock_vehicle
from rimward.rules.characters.character import Character
from rimward.rules.checks.plan import Approach, CheckPlan
from rimward.rules.pages.page import folder_words
from rimward.rules.things import Thing, ThingKind
from rimward.rules.vehicles.vehicle import Vehicle
from rimward.ui.kit.widgets.avatar import Avatar
from rimward.ui.kit.widgets.chip import Chip
from rimward.ui.kit.widgets.layout import STRETCH, Flow, Repeater, column, row, scrolling
from rimward.ui.kit.widgets.line import Line
from rimward.ui.kit.widgets.messages import tell
from rimward.ui.kit.widgets.reading_area import ReadingArea
from rimward.ui.kit.widgets.runs import Run
from rimward.ui.kit.widgets.text import Label
from rimward.ui.parts.context import Context
from rimward.ui.parts.editors.words import definition_runs, dotted
from rimward.ui.parts.log.entries import when
from rimward.ui.parts.pages.mentions import Mentions
from rimward.ui.parts.search.results import excerpt_runs
from rimward.ui.parts.sheet.skills import dice_runs

_EXCERPT = 260
# Mentions take too long to look up at every key.
_PAUSE_MS = 300


@frozen
class _Button:
    runs: Sequence[Run]
    run: Callable[[], object]
    name: str = ""


@frozen
class _Shown:
    """What the preview has of one thing. Without a `text` of its own, it shows a longer excerpt."""

    figures: Sequence[str] = ()
    skills: Sequence[_Button] = ()
    actions: Sequence[_Button] = ()
    opening: str = "Open"
    text: Sequence[Run] = ()


def _opening(is_stock: bool) -> str:
    return "Open in the bestiary" if is_stock else "Open the sheet"


class Preview(QWidget):
    # Comes just before another screen is asked for.
    leaving = Signal()

    def __init__(self, context: Context) -> None:
        super().__init__()
        self.context, self.campaign = context, context.campaign
        self._avatar = Avatar(32)
        self._name, self._figures = Label(bold=True), Label(ink="quiet", size=12, wrap=True)
        self._text = Line(wrap=True)
        self._mentions = Mentions(context, self.open, most=1)
        self._linked: Thing | None = None
        self._pause = QTimer(self)
        self._pause.setSingleShot(True)
        self._pause.timeout.connect(self._show_mentions)
        skills, actions = Flow(), Flow()
        self._area = scrolling(column(self._text, STRETCH))
        self._area.setMinimumHeight(1)
        ReadingArea(self._area, "Text", lambda: f"{self._name.text()}\n{self._figures.text()}")
        top = row(self._avatar, (column(self._name, self._figures, gap=1), 1))
        self.setLayout(column(top, skills, actions, (self._area, 1), self._mentions))
        self._skills = Repeater(skills, lambda _: Chip(padding=8))
        self._actions = Repeater(actions, lambda _: Chip())

    def set_hit(self, hit: Hit) -> None:
        thing, shown = hit.thing, self._of(hit)
        is_character = thing.kind is ThingKind.CHARACTER
        self._avatar.setVisible(is_character)
        self._avatar.set_value(thing.name, self.context.portrait(thing.id) if is_character else None)
        self._name.setText(thing.name)
        # A number stays on one line with its name.
        self._figures.setText(re.sub(r"(?<=\w) (?=[+−]?\d)", "\u00a0", dotted(*shown.figures) or hit.label))
        actions = [*shown.actions, _Button([shown.opening], partial(self.open, thing))]
        for chip, button in (*self._skills.pair(shown.skills), *self._actions.pair(actions)):
            chip.set_runs(*button.runs)
            chip.setAccessibleName(button.name or chip.text())
            chip.on_click = button.run
        self._text.set_runs(*shown.text or excerpt_runs(hit.excerpt(_EXCERPT), 13))
        self._area.verticalScrollBar().setValue(0)
        self._mentions.hide()
        self._linked = (
            None
            if thing.kind is ThingKind.LOG
            else replace(thing, id=link_id(hit.definition))
            if hit.definition
            else thing
        )
        self._pause.start(_PAUSE_MS)

    def _show_mentions(self) -> None:
        if self.isVisible():
            self._mentions.show_thing(self._linked)

    def open(self, thing: Thing) -> None:
        self.leaving.emit()
        self.context.thing_wanted.emit(thing)

    def _of(self, hit: Hit) -> _Shown:
        campaign, key, kind = self.campaign, hit.thing.id, hit.thing.kind
        if hit.definition:
            # The name is above already.
            return _Shown(text=definition_runs(hit.definition, self.context.book)[1:])
        if kind is ThingKind.CHARACTER and (who := find_character(campaign, key)):
            return self._character(who)
        if kind is ThingKind.VEHICLE:
            return self._vehicle(key)
        if kind is ThingKind.ENCOUNTER:
            fight = encounter(campaign, key)
            start = [] if fight.running else [_Button(["Start"], partial(self._start, hit.thing))]
            return _Shown([encounter_summary(campaign, key)], actions=start)
        if kind is ThingKind.PAGE and (page := find_page(campaign, key)):
            return _Shown(["Shared page" if page.shared else "Private page", folder_words(page.folder)])
        if kind is ThingKind.SESSION and (session := previews.find_session(campaign, key)):
            return _Shown([f"{session.started.astimezone():%d %b %Y}", "running" * (not session.ended)])
        if kind is ThingKind.LOG and (entry := find_entry(campaign, key)):
            return _Shown([hit.label, when(entry)])
        return _Shown()

    def _character(self, who: Character) -> _Shown:
        skills = [
            _Button(
                [each.skill.name, *dice_runs(each.pool)],
                partial(self._check, Approach(who.id, each.skill.key)),
                f"Roll {each.skill.name}",
            )
            for each in previews.best_skills(self.campaign, who)
        ]
        is_here = previews.is_in_scene(self.campaign, who.id)
        scene = _Button(
            ["Take out of the scene" if is_here else "Add to the scene"],
            partial(self._take_out if is_here else self._bring_in, who),
        )
        figures = previews.character_figures(self.campaign, who)
        return _Shown(figures, skills, [] if who.is_pc else [scene], _opening(who.stock))

    def _vehicle(self, key: str) -> _Shown:
        stock = find_stock_vehicle(self.campaign, key)
        copy = [_Button(["Add to the hangar"], partial(self._bring_in, stock))] if stock else []
        return _Shown(
            previews.vehicle_figures(self.campaign, key), actions=copy, opening=_opening(bool(stock))
        )

    def _bring_in(self, what: Character | Vehicle) -> None:
        # A copy changes nothing in the preview, so it is told.
        if isinstance(what, Vehicle):
            tell(self, f"{copy_to_hangar(self.campaign, what).name} is on the Vehicles screen.")
        elif what.stock:
            tell(self, f"{copy_to_scene(self.campaign, what.id).name} is in the scene.")
        else:
            set_in_scene(self.campaign, what.id, True)

    def _take_out(self, who: Character) -> None:
        leave_scene(self.campaign, who.id)

    def _check(self, approach: Approach) -> None:
        self.leaving.emit()
        self.context.check_wanted.emit(CheckPlan(approach, self.context.game.usual_difficulty))

    def _start(self, thing: Thing) -> None:
        start_encounter(self.campaign, thing.id)
        self.open(thing)
