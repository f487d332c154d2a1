"""The menu actions whose code is imported only when they are used, to keep the start quick."""

from contextlib import suppress

from PySide6.QtWidgets import QWidget

from rimward.errors import Refusal
from rimward.queries.game_data import game_data_path
from rimward.ui.kit.widgets.chip import Chip
from rimward.ui.kit.widgets.dialog import Dialog
from rimward.ui.kit.widgets.fields import commit_typing
from rimward.ui.kit.widgets.layout import STRETCH, column, row
from rimward.ui.kit.widgets.messages import refusals, tell
from rimward.ui.parts.context import Context
from rimward.ui.shell.screens import CHARACTERS, ENCOUNTER
from rimward.ui.shell.window import CampaignWindow


def print_sheet(anchor: QWidget, context: Context, character_id: str | None) -> None:
    from rimward.ui.shell.exporting import ask_sheet

    ask_sheet(anchor, context, character_id)


def print_cards(window: CampaignWindow) -> None:
    from rimward.ui.shell.exporting import ask_cards

    ask_cards(window.workspace, window.context)


def export(window: CampaignWindow) -> None:
    from rimward.ui.shell.exporting import ask_export

    ask_export(window.workspace, window.context, window.go(CHARACTERS).current)


def send_one(anchor: QWidget, context: Context, character_id: str | None) -> None:
    from rimward.ui.shell.handover.sending import send_one

    send_one(anchor, context, character_id)


def send_party(window: CampaignWindow) -> None:
    from rimward.ui.shell.handover.sending import send_party

    send_party(window, window.context)


def import_files(window: CampaignWindow) -> None:
    from rimward.ui.shell.importing.flow import ask_files
    from rimward.ui.shell.incoming import receive

    receive(window, ask_files(window))


def import_folder(window: CampaignWindow) -> None:
    from rimward.ui.shell.importing.flow import ask_folder

    ask_folder(window)


def next_turn(window: CampaignWindow) -> None:
    from rimward.operations.fights import next_turn

    next_turn(window.campaign)


def fight_now(window: CampaignWindow) -> None:
    from rimward.operations.fights import start_on_the_spot

    window.go(ENCOUNTER)
    start_on_the_spot(window.campaign)


def loot(window: CampaignWindow) -> None:
    from rimward.ui.parts.loot.dialog import LootDialog

    LootDialog(window, window.context).open()


def save_copy(window: CampaignWindow) -> None:
    from rimward.ui.shell.safety.copying import ask_save_copy

    ask_save_copy(window, window.campaign)


def backups(window: CampaignWindow) -> None:
    from rimward.ui.shell.safety.backup_list import BackupsDialog

    BackupsDialog(window, window.context, window.backup_timer, window.open_restored).open()


def open_backup(window: CampaignWindow) -> None:
    from rimward.ui.shell.safety.restoring import ask_for_backup

    ask_for_backup(window, window.settings, window.open_restored)


def search(window: CampaignWindow) -> None:
    from rimward.ui.parts.search.popover import SearchPopover

    SearchPopover(window.workspace, window.context)


def show_bin(window: CampaignWindow) -> None:
    from rimward.ui.shell.safety.bin import BinDialog

    BinDialog(window, window.context).open()


def import_own_character(window: CampaignWindow) -> None:
    from rimward.ui.shell.importing.own_character import import_own

    with refusals(window):
        import_own(window)


def game_data(window: CampaignWindow) -> None:
    from rimward.ui.shell.importing.game_data import GameDataDialog

    GameDataDialog(window)


def give_library(window: CampaignWindow) -> None:
    from rimward.ui.shell.importing.game_data import ask_to_give_library

    ask_to_give_library(window)


def show_library(window: CampaignWindow) -> None:
    """Opens the library over a player's sheet, which has no other screens."""
    from rimward.ui.screens.library.screen import LibraryScreen

    dialog = Dialog(window, "Library")
    dialog.setLayout(
        column(
            (LibraryScreen(window.context), 1), row(STRETCH, Chip("Done", on_click=dialog.accept)), margin=14
        )
    )
    dialog.finished.connect(lambda _: commit_typing(dialog))
    dialog.resize(1240, 660)
    dialog.open()


def complete_own_character(window: CampaignWindow) -> None:
    """Completes a player's character with game data that has come to this computer while it was closed."""
    if window.for_player and game_data_path().exists():
        from rimward.operations.importing import complete_characters

        with suppress(Refusal):
            if names := complete_characters(window.campaign).updated:
                tell(window, f"{names[0]} has been completed from the game data.")


def import_pages(window: CampaignWindow) -> None:
    from rimward.ui.screens.journal.filing import ask_import

    ask_import(window.workspace, window.context)


def export_pages(window: CampaignWindow) -> None:
    from rimward.ui.screens.journal.filing import ask_export

    ask_export(window.workspace, window.context)


def page_beside(window: CampaignWindow) -> None:
    from rimward.ui.kit.widgets.picker import OptionList
    from rimward.ui.parts.pages.side_page import page_options

    def open_beside(page_id: str) -> None:
        window.context.keep_beside(page_id)
        window.context.play_wanted.emit()

    OptionList(window.workspace, page_options(window.campaign), open_beside, window.context.page_beside)


def ask_phones(window: CampaignWindow) -> None:
    if not ((ask := window.roll_buttons().ask) and ask.isVisible()):
        raise Refusal("No player makes the roll that is on view.")
    ask.click()


def allow_wish(window: CampaignWindow) -> None:
    """Grants the oldest thing that a player has asked for."""
    if not ((desk := window.context.desk) and desk.wishes):
        raise Refusal("No player is waiting for you.")
    desk.grant(desk.wishes[0])
