"""Saving a game session as Markdown."""

from functools import partial

from PySide6.QtWidgets import QWidget

from rimward.operations.exports import save_export
from rimward.operations.journal import as_markdown
from rimward.queries.campaigns import overview
from rimward.queries.characters import party
from rimward.rules.characters.character import Character
from rimward.rules.game_session import GameSession, session_name
from rimward.rules.players.log import Viewer
from rimward.storage.campaign import Campaign
from rimward.storage.file_names import safe_stem
from rimward.ui.kit.widgets.chip import Chip, Look
from rimward.ui.kit.widgets.layout import STRETCH, column, row
from rimward.ui.kit.widgets.messages import refusals, tell
from rimward.ui.kit.widgets.picker import Option, OptionList
from rimward.ui.kit.widgets.popover import Popover
from rimward.ui.kit.widgets.save_dialog import ask_path
from rimward.ui.kit.widgets.text import Label

_DIFFERENCE = (
    "The players' copy leaves out secret entries, private notes and NPC statistics. The GM's has them."
)


def ask_markdown(anchor: QWidget, campaign: Campaign, session: GameSession | None) -> None:
    def save(for_gm: bool, pc: Character | None = None) -> None:
        which = f"Session {session.number}" if session else "Journal"
        whose = " (GM only)" if for_gm else f" (for {safe_stem(pc.name)})" if pc else ""
        viewer = Viewer(pc.id if pc else None)
        name = f"{safe_stem(overview(campaign).name)} - {which}{whose}.md"
        with refusals(anchor):
            if path := ask_path(anchor, campaign.path.with_name(name)):
                save_export(campaign, path, as_markdown(campaign, session, for_gm=for_gm, viewer=viewer))
                tell(anchor, f"Saved {path.name} in {path.parent}.")

    def close_and_save(for_gm: bool) -> None:
        popover.close()
        save(for_gm)

    def pick_player() -> None:
        popover.close()
        OptionList(anchor, [Option(each.name, each) for each in party(campaign)], partial(save, False))

    popover = Popover(anchor)
    one = Chip("For one player…", tip="With what only that player was shown", on_click=pick_player)
    players = Chip("For the players…", on_click=lambda: close_and_save(False), look=Look.PRIMARY)
    buttons = row(STRETCH, Chip("For the GM…", on_click=lambda: close_and_save(True)), one, players)
    title = Label(session_name(session), size=15, bold=True)
    popover.open(column(title, Label(_DIFFERENCE, ink="quiet", wrap=True), buttons), width=440, focus=players)
