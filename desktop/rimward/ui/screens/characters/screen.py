"""The Characters screen: the roster beside the chosen character's sheet."""

from collections.abc import Callable
from functools import partial
from operator import call

from PySide6.QtCore import Qt
from PySide6.QtGui import QResizeEvent

from rimward.operations import characters as operations
from rimward.operations.bestiary import move_to_bestiary
from rimward.queries.bestiary import find_stock
from rimward.queries.characters import cast, character, find_character, roster
from rimward.queries.log import find_entry
from rimward.rules.characters.character import Character, Kind
from rimward.rules.characters.creation import blank
from rimward.rules.things import Thing, ThingKind
from rimward.storage.notice import Notice, Topic
from rimward.ui.kit.widgets.chip import Chip, Look
from rimward.ui.kit.widgets.fields import commit_typing
from rimward.ui.kit.widgets.layout import STRETCH, Card, boxed, column, row
from rimward.ui.kit.widgets.messages import refusals, tell
from rimward.ui.kit.widgets.picker import Option, OptionList, SearchField
from rimward.ui.kit.widgets.room import side_width
from rimward.ui.kit.widgets.runs import quiet
from rimward.ui.kit.widgets.text import Label
from rimward.ui.parts.context import Context
from rimward.ui.parts.npcs.start import npc_buttons
from rimward.ui.parts.pages.mentions import Mentions
from rimward.ui.parts.sheet.designs import DESIGNS
from rimward.ui.parts.sheet.sheet import Sheet
from rimward.ui.parts.view import View
from rimward.ui.screens.characters.roster import Roster

_FOLDS_UNDER = 1200


class CharactersScreen(View):
    topics = (*View.topics, Topic.PAGES)

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._kinds = DESIGNS[context.game.key].kinds
        self.roster = Roster(context, self._choose)
        self._search = SearchField(self.roster)
        self._search.textEdited.connect(self._searched)
        self._new = Chip("+ New", on_click=self._ask_kind, name="New character", padding=8)
        importer = Chip(
            "Import…",
            on_click=context.import_wanted.emit,
            tip="OggDude, Star Wars Adversaries, CSV or JSON",
            padding=8,
        )
        shelve: Chip = Chip("Bestiary", on_click=lambda: self._ask_bestiary(shelve), padding=6)
        buttons = row(self._new, importer, shelve, STRETCH, gap=3)
        side = boxed(column(self._search, (self.roster, 1), buttons, npc_buttons(self, context), gap=4))
        self._side = side
        deeds = {"Duplicate": self.duplicate_character, "Delete": self.delete_character}
        self._deeds = [Chip(label, on_click=deed) for label, deed in deeds.items()]
        self._folded: Chip = Chip(
            "⋯",
            name="More for this character",
            on_click=lambda: OptionList(self._folded, [Option(*each) for each in deeds.items()], call),
        )
        self.sheet = Sheet(context, [*self._deeds, self._folded])
        self._empty = self._invitation()
        self.mentions = Mentions(context)
        self.setLayout(
            row(side, (column((self.sheet, 1), (self._empty, 1), self.mentions, gap=2), 1), gap=12)
        )
        context.presenter.changed.connect(self._follow)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._side.setFixedWidth(side_width(self, 220, 220, 400))
        # In a narrow window the name needs the buttons' room.
        is_narrow = self.width() < _FOLDS_UNDER
        self._folded.setVisible(is_narrow)
        for each in self._deeds:
            each.setHidden(is_narrow)

    @property
    def current(self) -> str | None:
        chosen = self.sheet.character_id
        sheet = find_character(self.campaign, chosen) if chosen else None
        return chosen if sheet and not sheet.stock else None

    def show_character(self, character_id: str) -> None:
        """Opens a sheet. That of a stock entry is on the Library screen."""
        if find_stock(self.campaign, character_id):
            self.context.sheet_wanted.emit(character_id)
            return
        self._search.clear()
        self._choose(character_id)

    def new_character(self, kind: Kind) -> None:
        with refusals(self):
            commit_typing(self)
            name = operations.unused_name(self.campaign, "New character" if kind is Kind.PC else "New NPC")
            self._introduce(
                operations.add_character(self.campaign, blank(Character(name, kind), self.context.book))
            )

    def duplicate_character(self) -> None:
        with refusals(self):
            commit_typing(self)
            if self.current:
                self._introduce(operations.duplicate_character(self.campaign, self.current))

    def delete_character(self) -> None:
        with refusals(self):
            commit_typing(self)
            if chosen := self.current:
                name = character(self.campaign, chosen).name
                operations.delete_character(self.campaign, chosen)
                tell(self, f"{name} is in the bin. Undo or Edit › Bin brings them back.")

    def focus_search(self) -> None:
        self._search.setFocus()
        self._search.selectAll()

    def refresh(self) -> None:
        text = self._search.text()
        found = roster(self.campaign, text) if text.strip() else cast(self.campaign)
        if not self.current:
            # Whoever moves up into the place of a deleted character is shown next.
            others, place = found or cast(self.campaign), max(self.roster.currentIndex().row(), 0)
            self.sheet.show_character(others[min(place, len(others) - 1)].id if others else None)
        self.roster.empty = (
            "Nobody matches. Search by name, concept or kind. Stock adversaries are in the bestiary."
            if text.strip()
            else ""
        )
        self.roster.set_listings(found, self.current)
        self._empty.setVisible(not self.current)
        self.sheet.setVisible(bool(self.current))
        shown = find_character(self.campaign, self.current or "")
        self.mentions.show_thing(Thing(ThingKind.CHARACTER, shown.id, shown.name) if shown else None)

    def _choose(self, character_id: str) -> None:
        self.sheet.show_character(character_id)
        self.refresh_if_shown()

    def _follow(self, notice: Notice) -> None:
        """Turns to the sheet of another character who has changed, as by an undo, so that it is seen.

        What this character does to another, as with a talent, leaves the sheet where it is.
        """
        changed = notice.ids(Topic.CHARACTERS) | notice.ids(Topic.PORTRAITS)
        if self.isVisible() and self.context.is_asked_for(notice) and len(changed) == 1:
            (only,) = changed
            lines = (find_entry(self.campaign, each) for each in notice.ids(Topic.LOG))
            is_their_doing = (line and self.current in line.about for line in lines)
            sheet = find_character(self.campaign, only)
            if only != self.current and sheet and not sheet.stock and not any(is_their_doing):
                self.show_character(only)

    def _ask_bestiary(self, anchor: Chip) -> None:
        commit_typing(self)
        actions = [Option[Callable[[], object]]("Open the bestiary", self.context.bestiary_wanted.emit)]
        if self.current and not (sheet := character(self.campaign, self.current)).is_pc:
            actions.append(Option(f"Move {sheet.name} there", partial(self._shelve, sheet)))
        OptionList(anchor, actions, call)

    def _shelve(self, sheet: Character) -> None:
        move_to_bestiary(self.campaign, sheet.id)
        tell(self, f"{sheet.name} is in the bestiary, on the Library screen.")

    def _introduce(self, new: Character) -> None:
        self.show_character(new.id)
        self.sheet.focus_name()

    def _searched(self) -> None:
        self.refresh()
        if self.roster.values and not self.roster.current:
            self._choose(self.roster.values[0].id)

    def _ask_kind(self) -> None:
        free = [
            Option[Kind | None](label, kind, [quiet("free entry", 12)]) for kind, label in self._kinds.items()
        ]
        options = [Option[Kind | None]("Guided creation…", None), *free]
        OptionList(self._new, options, lambda kind: self.new_character(kind) if kind else self.guide())

    def guide(self) -> None:
        from rimward.ui.parts.creation.start import guide_into_campaign

        guide_into_campaign(self, self.context)

    def _invitation(self) -> Card:
        lines = (
            Label("Nobody is here yet", size=22, bold=True),
            Label("Add the party first, and then whoever stands in its way.", ink="quiet"),
        )
        for line in lines:
            line.setAlignment(Qt.AlignmentFlag.AlignCenter)
        pc = Chip("Add a player character", on_click=partial(self.new_character, Kind.PC), look=Look.PRIMARY)
        guided = Chip("Guided creation…", on_click=self.guide)
        npc = Chip("Add an NPC", on_click=partial(self.new_character, Kind.RIVAL))
        return Card(column(STRETCH, *lines, row(STRETCH, pc, guided, npc, STRETCH, margin=10), STRETCH))
