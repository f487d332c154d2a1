"""What both ways to a new NPC share: the foot of the popover, and what it remembers."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from weakref import WeakKeyDictionary

from PySide6.QtWidgets import QHBoxLayout, QWidget

from rimward.operations.npcs import add_npcs
from rimward.rules.characters.character import Character
from rimward.rules.rulebook import Skill
from rimward.rules.text import counted
from rimward.ui.kit.widgets.chip import Chip, Look
from rimward.ui.kit.widgets.layout import STRETCH, row
from rimward.ui.kit.widgets.messages import tell
from rimward.ui.kit.widgets.popover import Popover
from rimward.ui.kit.widgets.text import Label
from rimward.ui.parts.context import Context

_TALLEST = 560
_AROUND = 50


@dataclass
class Left:
    """What was left in the popovers. They close at any click outside, such as one in the PDF."""

    pasted: str = ""
    words: str = ""
    # The clipboard's text when it was last taken, so that it is not taken twice.
    copied: str = ""


_LEFT: WeakKeyDictionary[Context, Left] = WeakKeyDictionary()


class NpcPopover(Popover):
    """A popover that ends in adding some NPCs, to the cast or straight into the scene."""

    def __init__(self, anchor: QWidget, context: Context) -> None:
        super().__init__(anchor)
        self.context, self.left = context, _LEFT.setdefault(context, Left())
        self.setFixedHeight(min(_TALLEST, anchor.window().height() - _AROUND))

    def foot(self, add: Callable[[bool], object], hint: str) -> QHBoxLayout:
        """The buttons that call `add`, with whether the NPCs are to join the scene."""
        self.to_scene = Chip(
            "Add to the scene", on_click=lambda: add(True), tip="Adds, and stays on this screen"
        )
        self.to_cast = Chip(
            "Add", on_click=lambda: add(False), look=Look.PRIMARY, tip="Adds, and opens the sheet"
        )
        return row(Label(hint, ink="quiet", size=12), STRETCH, self.to_scene, self.to_cast)

    def allow_adding(self, allowed: bool) -> None:
        self.to_scene.setEnabled(allowed)
        self.to_cast.setEnabled(allowed)

    def store(self, sheets: Sequence[Character], in_scene: bool, skills: Sequence[Skill] = ()) -> None:
        """Adds the NPCs and closes. A refusal leaves the popover as it is."""
        added, window = add_npcs(self.context.campaign, sheets, in_scene, skills), self.parentWidget()
        self.close()
        if not in_scene:
            self.context.sheet_wanted.emit(added[0].id)
        elif window:
            who = f"{added[0].name} joined" if len(added) == 1 else f"{counted(len(added), 'NPC')} joined"
            tell(window, f"{who} the scene.")
