"""Choosing a character's picture."""

from pathlib import Path

from rimward.operations.characters import set_portrait
from rimward.ui.kit.widgets.avatar import Avatar
from rimward.ui.kit.widgets.chip import Chip, Look
from rimward.ui.kit.widgets.layout import column, row
from rimward.ui.kit.widgets.messages import refusals
from rimward.ui.kit.widgets.popover import Popover
from rimward.ui.parts.context import Context
from rimward.ui.parts.pictures import ask_for_picture, read_picture
from rimward.ui.parts.sheet.section import Section

SIDE = 512


def read_portrait(path: Path) -> bytes:
    return read_picture(path, SIDE)


class Portrait(Section):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._avatar = Avatar(56)
        self._button = Chip(on_click=self._clicked, look=Look.FLAT, name="Portrait", tip="Choose a picture")
        self._button.setLayout(row(self._avatar, margin=3))
        self._button.setFixedSize(62, 62)
        self.setLayout(row(self._button))

    def refresh(self) -> None:
        self._avatar.set_value(self.character.name, self.context.portrait(self.character.id))

    def _clicked(self) -> None:
        if not self.context.portrait(self.character.id):
            self._choose()
            return
        popover = Popover(self._button)
        another = Chip("Choose another picture…", on_click=popover.close, look=Look.FLAT)
        another.clicked.connect(self._choose)
        remove = Chip("Remove the picture", on_click=popover.then_close(self._remove), look=Look.FLAT)
        popover.open(column(another, remove, gap=2), margin=6)

    def _choose(self) -> None:
        if path := ask_for_picture(self, "Choose a portrait"):
            with refusals(self._button):
                set_portrait(self.campaign, self.character.id, read_portrait(path))

    def _remove(self) -> None:
        set_portrait(self.campaign, self.character.id, None)
