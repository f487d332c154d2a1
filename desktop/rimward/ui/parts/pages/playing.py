"""The buttons of a page: its checks, dice, encounters, loot and what can be shown to the players."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QWidget

from rimward.errors import Refusal
from rimward.operations.fights import start_encounter
from rimward.operations.pages import mark_handed_out
from rimward.queries.encounters import running_encounter
from rimward.queries.loot import loot_summary
from rimward.queries.page_play import encounter_summary, for_players, plan_for, public_page_name, public_part
from rimward.queries.pages import find_page, page
from rimward.rules.pages.blocks import Block, Dice, EncounterCard, LootCard, PageCheck, Passage, Picture
from rimward.rules.pages.page import Page
from rimward.rules.rolling.dice import Die
from rimward.rules.rolling.pool import Pool
from rimward.rules.things import Thing
from rimward.ui.kit.widgets.chip import Chip, Look
from rimward.ui.kit.widgets.layout import Card, row
from rimward.ui.kit.widgets.line import Line
from rimward.ui.kit.widgets.runs import BREAK, Run, Words, pool_runs, quiet, strong, typeset
from rimward.ui.parts.context import Context
from rimward.ui.parts.loot.hand_out import HandOut
from rimward.ui.parts.pages.document import Playing

# The height of a button among words.
_IN_A_LINE = 24
_SHOWING = "Showing: take it down"


def hold_up(context: Context, page_id: str, blocks: Sequence[Block], name: str = "") -> None:
    """Shows these blocks of a page to the players, or takes them down if they are up."""
    handout = for_players(context.campaign, page(context.campaign, page_id), blocks, name)
    if not handout.blocks:
        raise Refusal("There is nothing in that for the players to see.")
    is_up = handout == context.live.handout
    if not is_up and not context.desk:
        context.player_screen_wanted.emit()
    context.live.hold_up(None if is_up else handout)


class ShowButton(Chip):
    """Shows some blocks of a page to the players, and takes them down again."""

    def __init__(self, context: Context, page_id: str, blocks: Sequence[Block]) -> None:
        super().__init__(padding=9, on_click=self._toggle)
        self._context, self._page_id, self._blocks = context, page_id, blocks
        self._follow()
        context.offer_changed.connect(self._follow)

    def sizeHint(self) -> QSize:
        # Wide enough for either wording, so that it stays put when clicked.
        return QSize(typeset((Words(_SHOWING, size=12),)).size.width() + 22, _IN_A_LINE + 2)

    def _toggle(self) -> None:
        hold_up(self._context, self._page_id, self._blocks)

    def _follow(self) -> None:
        campaign, up = self._context.campaign, self._context.live.handout
        found = find_page(campaign, self._page_id) if up else None
        is_up = bool(found and up and public_part(campaign, found, self._blocks) == up.blocks)
        self.set_runs(Words(_SHOWING if is_up else "Show to the players", size=12))
        self.set_chosen(is_up)


class PagePlay(Playing):
    """Makes the buttons of one page. `on_leaving` is called before one of them turns to another screen."""

    def __init__(self, context: Context, shown: Page, on_leaving: Callable[[], object]) -> None:
        self._context, self._campaign, self._page, self._on_leaving = (
            context,
            context.campaign,
            shown,
            on_leaving,
        )

    def button(self, span: PageCheck | Dice) -> QWidget:
        if isinstance(span, Dice):
            chip = Chip(*pool_runs(span.pool, 14), padding=7, name=f"Roll {span.pool}")
            chip.on_click = partial(self._leave, partial(self._context.dice_wanted.emit, span.pool))
        else:
            chip = Chip(
                span.words, *self._difficulty(span), name=span.words, tip="Set up this check", padding=8
            )
            chip.on_click = partial(self._leave, partial(self._set_up, span))
        chip.setMaximumHeight(_IN_A_LINE)
        return chip

    def _difficulty(self, check: PageCheck) -> list[Run]:
        if check.opponent:
            return []
        if self._context.game.has_symbols:
            return pool_runs(Pool((Die.DIFFICULTY,) * check.difficulty), 14)
        return [] if str(check.difficulty) in check.words else [quiet(str(check.difficulty))]

    def _set_up(self, check: PageCheck) -> None:
        self._context.check_wanted.emit(plan_for(self._campaign, check))

    def show_button(self, block: Passage | Picture) -> QWidget:
        return ShowButton(
            self._context, self._page.id, block.blocks if isinstance(block, Passage) else [block]
        )

    def card(self, block: EncounterCard | LootCard) -> QWidget:
        summary = self.summary(block)
        if isinstance(block, LootCard):
            title, button = (
                block.words,
                Chip(
                    "Again" if block.words in self._page.handed_out else "Hand out",
                    name=f"Hand out {block.words}",
                ),
            )
            button.on_click = partial(self._hand_out, button, block.words)
        else:
            title, running = block.encounter.name, running_encounter(self._campaign)
            verb = "Go to" if running and running.id == block.encounter.id else "Start"
            button = Chip(verb, look=Look.PRIMARY, name=f"{verb} {title}")
            button.on_click = partial(self._leave, partial(self._start, block.encounter))
        words = Line(strong(title, size=14), BREAK, quiet(summary, 12), wrap=True)
        return Card(row((words, 1), button), margin=10)

    def summary(self, block: EncounterCard | LootCard) -> str:
        if isinstance(block, EncounterCard):
            return encounter_summary(self._campaign, block.encounter.id)
        return (
            "Handed out"
            if block.words in self._page.handed_out
            else loot_summary(self._campaign, block.words)
        )

    def _leave(self, go: Callable[[], object]) -> None:
        self._on_leaving()
        go()

    def _start(self, fight: Thing) -> None:
        if not (running := running_encounter(self._campaign)) or running.id != fight.id:
            start_encounter(self._campaign, fight.id)
        self._context.thing_wanted.emit(fight)

    def _hand_out(self, anchor: QWidget, words: str) -> None:
        # The players read the reason, and a private page's name may tell them too much.
        reason = public_page_name(self._campaign, self._page) if self._page.shared else ""
        HandOut(
            anchor,
            self._context,
            words,
            reason,
            partial(mark_handed_out, self._campaign, self._page.id, words),
        )
