"""Saving a copy of the campaign."""

from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

from rimward.queries.campaigns import overview
from rimward.storage.campaign import Campaign
from rimward.storage.file import SUFFIX
from rimward.storage.file_names import unused_file
from rimward.ui.kit.widgets.messages import tell


def ask_save_copy(window: QWidget, campaign: Campaign) -> bool:
    """Asks where to save a copy, and gives whether one was saved."""
    offered = unused_file(campaign.path.parent, f"{campaign.path.stem} (copy)")
    name, _ = QFileDialog.getSaveFileName(
        window,
        "Save a copy",
        str(offered),
        f"Campaigns (*{SUFFIX})",
        options=QFileDialog.Option.DontConfirmOverwrite,
    )
    if name:
        path = Path(name if name.lower().endswith(SUFFIX) else name + SUFFIX)
        campaign.save_copy(path)
        secrets = (
            ""
            if overview(campaign).for_player
            else " It is the whole campaign but for the bin, with your private notes and rolls."
        )
        tell(window, f"Saved {path.name}.{secrets}")
    return bool(name)
