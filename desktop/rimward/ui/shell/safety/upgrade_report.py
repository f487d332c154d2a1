"""Saying that a file was upgraded."""

from PySide6.QtWidgets import QWidget

from rimward.storage.campaign import Campaign
from rimward.storage.upgrading import UpgradeReport
from rimward.ui.kit.widgets.chip import Chip, Look
from rimward.ui.kit.widgets.dialog import Dialog
from rimward.ui.kit.widgets.layout import Card, column, row
from rimward.ui.kit.widgets.lists import RunList
from rimward.ui.kit.widgets.messages import tell
from rimward.ui.kit.widgets.text import Label
from rimward.ui.parts.bestiary.offer import offer_unused

_HINT = "To go by the new rules, click the total on the sheet and choose Remove."


def show_upgrade(window: QWidget, upgrade: UpgradeReport, campaign: Campaign) -> None:
    """Says what the upgrade did: in a passing message, or in a dialog if there are kept totals to read.

    Then it offers to move any unused imports to the bestiary.
    """
    if not upgrade.kept:
        tell(window, upgrade.words)
        offer_unused(window, campaign)
        return
    dialog = Dialog(window, "Upgraded")
    kept: RunList[str] = RunList("Kept totals", lambda line: [line], wrap=True)
    kept.set_values(upgrade.kept)
    done = Chip("Done", on_click=dialog.accept, look=Look.PRIMARY)
    parts = (
        Label("Every total is as it was", size=17, bold=True),
        Label(upgrade.words, ink="quiet", wrap=True),
    )
    foot = row((Label(_HINT, ink="quiet", wrap=True), 1), done)
    dialog.setLayout(column(*parts, (Card(column(kept), margin=6), 1), foot, gap=12, margin=20))
    dialog.resize(640, 440)
    dialog.finished.connect(lambda: offer_unused(window, campaign))
    dialog.open()
    done.setFocus()
