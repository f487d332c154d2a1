"""Character files that arrive, taken one after another."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtWidgets import QFileDialog

from rimward.errors import Refusal
from rimward.exchange.character_file import CharacterFile, Sender, read_character_file
from rimward.operations.handover import accept
from rimward.operations.own_files import new_own_file, own_file_of
from rimward.queries.characters import find_character
from rimward.storage.campaign import Campaign
from rimward.ui.kit.widgets.messages import tell
from rimward.ui.shell.handover.review import offer
from rimward.ui.shell.handover.sending import KINDS
from rimward.ui.shell.window import CampaignWindow


def ask_for_files(window: CampaignWindow, *, as_player: bool = False) -> None:
    names, _ = QFileDialog.getOpenFileNames(window, "Open a character file", "", f"{KINDS};;All files (*)")
    CharacterFileQueue(window, [Path(name) for name in names], as_player=as_player).take_next()


class CharacterFileQueue:
    """Takes character files in turn, and says at the end what is left to say of them.

    With `as_player`, even a file that a player sent becomes one's own, as after a lost computer.
    """

    def __init__(self, window: CampaignWindow, paths: Sequence[Path], *, as_player: bool = False) -> None:
        self._window, self._waiting, self._as_player = window, list(paths), as_player
        self._remarks: list[str] = []
        self._refused = False

    def take_next(self, remark: str = "") -> None:
        self._remarks += [remark] if remark else []
        if not self._waiting:
            if self._remarks:
                tell(self._window, "\n".join(self._remarks), refused=self._refused)
            return
        try:
            self._take(read_character_file(self._waiting.pop(0)))
        except Refusal as refusal:
            self._refused = True
            self.take_next(str(refusal))

    def _take(self, file: CharacterFile) -> None:
        window, sheet = self._window, file.character
        if window.has_campaign and (not window.for_player or find_character(window.campaign, sheet.id)):
            offer(window, window.context, file, self.take_next)
        elif file.sender is Sender.PLAYER and not self._as_player:
            raise Refusal(
                f"{sheet.name}'s file is for the GM. Open the campaign first, and then drop it here."
            )
        elif path := own_file_of(sheet.id, window.settings.now.recent):
            window.show_campaign(Campaign(path))
            offer(window, window.context, file, self.take_next)
        else:
            path, _ = new_own_file(sheet.name, file.rulebook.game_key, lambda new: accept(new, file))
            window.show_campaign(Campaign(path))
            self.take_next()
