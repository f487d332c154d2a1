"""Saving a game session as Markdown."""

from PySide6.QtWidgets import QWidget

from rimward.exchange.markdown import session_name
from rimward.operations.exports import save_export
from rimward.operations.journal import as_markdown
from rimward.queries.campaigns import overview
from rimward.rules.game_session import GameSession
from rimward.storage.campaign import Campaign
from rimward.storage.file_names import safe_stem
from rimward.ui.kit.widgets.chip import Chip, Look
from rimward.ui.kit.widgets.layout import STRETCH, column, row
from rimward.ui.kit.widgets.messages import refusals, tell
from rimward.ui.kit.widgets.popover import Popover
from rimward.ui.kit.widgets.save_dialog import ask_path
from rimward.ui.kit.widgets.text import Label

_DIFFERENCE = (
    "The players' copy leaves out secret entries, private notes and NPC statistics. The GM's has them."
)


def ask_markdown(anchor: QWidget, campaign: Campaign, session: GameSession | None) -> None:
    def save(for_gm: bool) -> None:
        popover.close()
        which = f"Session {session.number}" if session else "Journal"
        name = f"{safe_stem(overview(campaign).name)} - {which}{' (GM only)' if for_gm else ''}.md"
        with refusals(anchor):
            if path := ask_path(anchor, campaign.path.with_name(name)):
                save_export(campaign, path, as_markdown(campaign, session, for_gm=for_gm))
                tell(anchor, f"Saved {path.name} in {path.parent}.")

    popover = Popover(anchor)
    players = Chip("For the players…", on_click=lambda: save(False), look=Look.PRIMARY)
    buttons = row(STRETCH, Chip("For the GM…", on_click=lambda: save(True)), players)
    title = Label(session_name(session), size=15, bold=True)
    popover.open(column(title, Label(_DIFFERENCE, ink="quiet", wrap=True), buttons), width=380, focus=players)
