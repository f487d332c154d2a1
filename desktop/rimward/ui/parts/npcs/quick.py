"""An NPC in one step, from a tier and a few words."""

from random import Random

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from rimward.errors import Refusal
from rimward.queries.characters import everyone
from rimward.queries.library import catalogue
from rimward.rules.characters.character import Kind
from rimward.rules.npcs.making import is_one_group, make_npc, names_for
from rimward.rules.npcs.wish import Vocabulary, Wish, with_tier
from rimward.rules.text import listed
from rimward.ui.kit.widgets.chip import ENTER_KEYS, Chip, Choices
from rimward.ui.kit.widgets.fields import LineEdit
from rimward.ui.kit.widgets.layout import column, row, scrolling
from rimward.ui.kit.widgets.text import Label, font, heading
from rimward.ui.parts.context import Context
from rimward.ui.parts.npcs.adding import NpcPopover
from rimward.ui.parts.npcs.preview import Preview


class QuickNpc(NpcPopover):
    def __init__(self, anchor: QWidget, context: Context) -> None:
        super().__init__(anchor, context)
        self._vocabulary = Vocabulary(context.book, catalogue(context.campaign))
        self._taken = {each.name for each in everyone(context.campaign)}
        # Not the campaign's, which is for dice.
        self._random = Random()
        self._wish, self._names = Wish(), list[str]()
        self._named_for: object = None
        has_tiers = context.game.has_tiers
        self._words, self._name = LineEdit(self.left.words), LineEdit()
        self._words.setAccessibleName("A few words")
        self._words.setPlaceholderText(
            "rival rodian slicer, or 4 minion dock thugs"
            if has_tiers
            else "veteran pilot, or 3 level 2 guards"
        )
        self._words.textEdited.connect(self._read)
        self._name.setAccessibleName("Name")
        self._name.setFont(font(16, bold=True))
        tiers = {
            each.kind.capitalize() if has_tiers else f"Level {each.level}": each.kind
            for each in self._vocabulary.table.tiers
        }
        self._tiers = Choices(tiers, self._set_tier)
        self._remark, self._others = Label(wrap=True, size=12), Label(ink="quiet", wrap=True, size=12)
        another = Chip("Another name", on_click=self._rename, tip="Or press Down")
        self._preview = Preview()
        self.open(
            column(
                heading("Quick NPC"),
                self._words,
                self._tiers,
                self._remark,
                row((self._name, 1), another),
                self._others,
                (scrolling(column(self._preview)), 1),
                self.foot(self._add, "Enter adds, and with Shift to the scene"),
            ),
            width=540,
            focus=self._words,
        )
        self._words.selectAll()
        self._read()

    def _set_tier(self, kind: Kind) -> None:
        self._words.setText(with_tier(self._words.text(), kind))
        self._words.setFocus()
        self._read()

    def _read(self) -> None:
        self.left.words = self._words.text()
        try:
            self._wish = wish = self._vocabulary.read(self._words.text())
            sheet = make_npc(wish, self._vocabulary, "NPC")
        except Refusal as refusal:
            self._say(str(refusal), "bad")
            self.allow_adding(False)
            return
        self.allow_adding(True)
        self._tiers.set_value(None if wish.level and not self.context.game.has_tiers else wish.kind)
        self._preview.show_sheet(sheet, self._vocabulary.book)
        remarks = [f"Not used: {', '.join(wish.unused)}."] if wish.unused else []
        if wish.species and isinstance(wish.species, str) and self.context.game.has_talents:
            remarks.append(f"The library has no figures for {wish.species}, so these are average.")
        if not wish.roles:
            remarks.append("Name a line of work, such as guard, pilot, merchant or beast.")
        self._say(" ".join(remarks) or "Every word is used.", "accent_text" if wish.unused else "quiet")
        # A name stays while the words change, unless it no longer suits them.
        is_a_thing = is_one_group(wish, self._vocabulary.book) or wish.is_beast
        named_for = (wish.species_name, wish.count, is_a_thing and wish.concept)
        if named_for != self._named_for:
            self._named_for = named_for
            self._offer_names(is_first_offer=True)

    def _say(self, remark: str, ink: str) -> None:
        self._remark.setText(remark)
        self._remark.set_ink(ink)

    def _rename(self) -> None:
        self._name.setModified(False)
        self._offer_names(is_first_offer=False)

    def _offer_names(self, *, is_first_offer: bool) -> None:
        taken = self._taken if is_first_offer else self._taken | set(self._names)
        self._names = names_for(
            self._wish, self._vocabulary, self._random, taken, is_first_offer=is_first_offer
        )
        if not self._name.isModified():
            self._name.setText(self._names[0])
        self._others.setText(f"With {listed(self._names[1:])}, who have the same figures.")
        self._others.setVisible(len(self._names) > 1)

    def _add(self, in_scene: bool) -> None:
        names = [self._name.text(), *self._names[1:]]
        self.store([make_npc(self._wish, self._vocabulary, name) for name in names], in_scene)
        self.left.words = ""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ENTER_KEYS:
            in_scene = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
            (self.to_scene if in_scene else self.to_cast).click()
        elif event.key() == Qt.Key.Key_Down:
            self._rename()
        else:
            super().keyPressEvent(event)
