"""Writing character files for the other side of the table."""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from rimward.errors import Refusal
from rimward.operations.handover import send
from rimward.queries.characters import character, party
from rimward.rules.text import counted
from rimward.storage.file import CHARACTER_SUFFIX
from rimward.storage.file_names import safe_stem
from rimward.ui.desk import Desk
from rimward.ui.widgets.fields import commit_typing
from rimward.ui.widgets.messages import tell

KINDS = f"Rimward characters (*{CHARACTER_SUFFIX})"


def _file_name(desk: Desk, name: str) -> str:
    """The two directions differ, so that one shared folder can serve both."""
    return f"{safe_stem(name)} ({'for' if desk.for_player else 'from'} the GM){CHARACTER_SUFFIX}"


def send_one(anchor: QWidget, desk: Desk, character_id: str | None) -> None:
    commit_typing(anchor.window())
    if not character_id or not character(desk.campaign, character_id).is_pc:
        raise Refusal("Choose a player character first.")
    name, whom = character(desk.campaign, character_id).name, "the GM" if desk.for_player else "the player"
    offered = desk.campaign.path.with_name(_file_name(desk, name))
    chosen, _ = QFileDialog.getSaveFileName(anchor, f"Send to {whom}", str(offered), KINDS)
    if chosen:
        path = Path(chosen if chosen.lower().endswith(CHARACTER_SUFFIX) else chosen + CHARACTER_SUFFIX)
        send(desk.campaign, {character_id: path})
        tell(anchor, f"Wrote {path.name} in {path.parent}. Give it to {whom}, to drop on Rimward's window.")


def send_party(anchor: QWidget, desk: Desk) -> None:
    pcs = party(desk.campaign)
    if not pcs:
        raise Refusal("There are no player characters to send yet.")
    folder = QFileDialog.getExistingDirectory(
        anchor, "Put the players' files in", str(desk.campaign.path.parent)
    )
    if not folder:
        return
    stems = [safe_stem(each.name).casefold() for each in pcs]
    paths = {}
    for place, (each, stem) in enumerate(zip(pcs, stems, strict=True), 1):
        name = f"{place} {each.name}" if stems.count(stem) > 1 else each.name
        paths[each.id] = Path(folder, _file_name(desk, name))
    send(desk.campaign, paths)
    tell(anchor, f"Wrote {counted(len(paths), 'character file')} in {folder}. Give each player their own.")
