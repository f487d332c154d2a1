"""Writing character files for the other side of the table."""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from rimward.errors import Refusal
from rimward.operations.handover import send
from rimward.queries.characters import character, party
from rimward.rules.text import counted
from rimward.storage.file import CHARACTER_SUFFIX
from rimward.storage.file_names import safe_stem
from rimward.ui.kit.widgets.fields import commit_typing
from rimward.ui.kit.widgets.messages import tell
from rimward.ui.kit.widgets.save_dialog import ask_path
from rimward.ui.parts.context import Context
from rimward.upgrades.version import FIRST_READ_BY

_NEEDS = f"They need Rimward {FIRST_READ_BY} or later."
KINDS = f"Rimward characters (*{CHARACTER_SUFFIX})"


def _file_name(context: Context, name: str) -> str:
    """The name for a character's file, marked as for or from the GM.

    The two directions differ, so that one shared folder can serve both.
    """
    return f"{safe_stem(name)} ({'for' if context.for_player else 'from'} the GM){CHARACTER_SUFFIX}"


def send_one(anchor: QWidget, context: Context, character_id: str | None) -> None:
    commit_typing(anchor.window())
    if not character_id or not character(context.campaign, character_id).is_pc:
        raise Refusal("Choose a player character first.")
    name, whom = (
        character(context.campaign, character_id).name,
        "the GM" if context.for_player else "the player",
    )
    offered = context.campaign.path.with_name(_file_name(context, name))
    if path := ask_path(anchor, offered):
        send(context.campaign, {character_id: path})
        tell(
            anchor,
            f"Wrote {path.name} in {path.parent}. Give it to {whom}, to drop on Rimward's window. {_NEEDS}",
        )


def send_party(anchor: QWidget, context: Context) -> None:
    pcs = party(context.campaign)
    if not pcs:
        raise Refusal("There are no player characters to send yet.")
    folder = QFileDialog.getExistingDirectory(
        anchor, "Put the players' files in", str(context.campaign.path.parent)
    )
    if not folder:
        return
    stems = [safe_stem(each.name).casefold() for each in pcs]
    paths = {}
    for place, (each, stem) in enumerate(zip(pcs, stems, strict=True), 1):
        name = f"{place} {each.name}" if stems.count(stem) > 1 else each.name
        paths[each.id] = Path(folder, _file_name(context, name))
    send(context.campaign, paths)
    tell(
        anchor,
        f"Wrote {counted(len(paths), 'character file')} in {folder}. Give each player their own. {_NEEDS}",
    )
