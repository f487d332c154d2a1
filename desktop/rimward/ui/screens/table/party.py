"""The party, and the NPCs in the scene, as cards down the side."""

from collections.abc import Callable
from functools import partial
from operator import call

from rimward import operations
from rimward.queries.characters import character, party, scene
from rimward.queries.encounters import hidden_ids, running_encounter
from rimward.rules.characters.character import Character
from rimward.storage.campaign import Campaign
from rimward.storage.notice import Topic
from rimward.ui.kit.widgets.avatar import Avatar
from rimward.ui.kit.widgets.card_button import CardButton
from rimward.ui.kit.widgets.chip import Chip, Look
from rimward.ui.kit.widgets.layout import STRETCH, Repeater, column, row, scrolling
from rimward.ui.kit.widgets.picker import Option, OptionList
from rimward.ui.kit.widgets.runs import Glyph
from rimward.ui.kit.widgets.text import Label, heading, set_tip
from rimward.ui.parts.alias import ANOTHER_NAME, ask_alias
from rimward.ui.parts.check.options import character_options
from rimward.ui.parts.context import Context
from rimward.ui.parts.view import View
from rimward.ui.parts.vitals import Vitals, protection
from rimward.ui.screens.table.party_tools.tools import PartyTools


class PartyCard(CardButton):
    """One character's card. A click gives the character the check; the menu has the rest."""

    def __init__(self, column_of: "PartyColumn") -> None:
        super().__init__()
        self.id = ""
        self._party = column_of
        self._avatar, self._name, self._subtitle = Avatar(32), Label(bold=True), Label(ink="quiet", size=11)
        die = Glyph(column_of.context.game.die, 16)
        self._die = Chip(die, look=Look.FLAT, padding=4, tip="Roll any skill", on_click=self._want_roll)
        for chip in (self._die, self.menu_chip):
            chip.setFixedHeight(20)
        self._hidden = Label("Hidden", ink="threat", size=11, bold=True)
        set_tip(self._hidden, "The players have not seen them, so their rolls are secret")
        self._vitals = Vitals(column_of.context)
        words = column(
            row((self._name, 1), self._hidden, gap=4),
            row((self._subtitle, 1), self._die, self.menu_chip, gap=0),
            gap=0,
        )
        self.setLayout(column(row(self._avatar, (words, 1)), self._vitals, gap=2, margin=8))

    def show_character(self, character: Character) -> None:
        context = self._party.context
        self.id = character.id
        self.setAccessibleName(character.name)
        self.menu_chip.setAccessibleName(f"More for {character.name}")
        self._die.setAccessibleName(f"Quick roll for {character.name}")
        self._avatar.set_value(character.name, context.portrait(character.id))
        self._name.setText(character.name)
        level = f"Level {character.level}" if context.book.gated else ""
        about = " · ".join(filter(None, [level, character.concept]))
        self._subtitle.setText(protection(character) if context.game.has_combat_rules else about)
        self._hidden.setVisible(character.id in hidden_ids(context.campaign))
        set_tip(self, f"{character.name}\n{about}".strip())
        self._vitals.show_character(character)

    def choose(self) -> None:
        self._party.on_choose(self.id)

    def _want_roll(self) -> None:
        self._party.on_quick_roll(self.id, self)

    def open_menu(self) -> None:
        OptionList(self.menu_chip, self._party.actions_for(self.id), call)


Action = Option[Callable[[], object]]


def _is_fighting(campaign: Campaign, who: str) -> bool:
    """Whether the character is in the running encounter, which then says who is hidden."""
    fight = running_encounter(campaign)
    return bool(fight and any(each.id == who for each in fight.combatants))


class PartyColumn(View):
    topics = (*View.topics, Topic.ENCOUNTERS)

    def __init__(
        self,
        context: Context,
        on_choose: Callable[[str], object],
        actions: Callable[[str], list[Action]],
        tools: PartyTools,
    ) -> None:
        super().__init__(context)
        self.on_choose, self._actions = on_choose, actions
        self.on_quick_roll = tools.quick_roll
        self._chosen: object = None
        pcs, npcs = column(), column()
        self._nobody = Label(
            "No player characters yet. Drop their files here, or go to Characters.",
            ink="quiet",
            wrap=True,
        )
        self._bring = Chip("+", name="Bring into the scene", look=Look.FLAT, on_click=self._pick_newcomer)
        scene_title = row(heading("In the scene"), STRETCH, self._bring)
        self.setLayout(
            column(scrolling(column(heading("Party"), self._nobody, pcs, scene_title, npcs, STRETCH)), tools)
        )
        self._cards = [Repeater(layout, lambda _: PartyCard(self)) for layout in (pcs, npcs)]

    def refresh(self) -> None:
        for cards, characters in zip(self._cards, (party(self.campaign), scene(self.campaign)), strict=True):
            for card, sheet in cards.pair(characters):
                card.show_character(sheet)
        self._nobody.setVisible(not party(self.campaign))
        self.mark(self._chosen)

    def mark(self, who: object) -> None:
        self._chosen = who
        for card in (card for cards in self._cards for card in cards.shown):
            if card.chosen != (card.id == who):
                card.chosen = card.id == who
                card.update()

    def card_of(self, who: str) -> PartyCard | None:
        return next((card for cards in self._cards for card in cards.shown if card.id == who), None)

    def actions_for(self, who: str) -> list[Action]:
        actions = [
            *self._actions(who),
            Action("Open the sheet", partial(self.context.sheet_wanted.emit, who)),
        ]
        if any(who == each.id for each in scene(self.campaign)):
            hidden = character(self.campaign, who).is_hidden
            label = "Reveal to the players" if hidden else "Hide from the players"
            if not _is_fighting(self.campaign, who):
                actions.append(
                    Action(label, partial(operations.characters.keep_hidden, self.campaign, who, not hidden))
                )
            actions.append(Action(ANOTHER_NAME, partial(ask_alias, self.context, self, who)))
            actions.append(
                Action(
                    "Take out of the scene", partial(operations.characters.leave_scene, self.campaign, who)
                )
            )
        return actions

    def _pick_newcomer(self) -> None:
        here = {each.id for each in (*party(self.campaign), *scene(self.campaign))}
        OptionList(
            self._bring,
            character_options(self.context, here, stock=True),
            lambda who: operations.characters.set_in_scene(self.campaign, who, True),
        )
