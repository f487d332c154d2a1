"""The menu actions whose code is imported only when they are used, to keep the start quick."""

from typing import TYPE_CHECKING

from rimward.ui.window.screens import CHARACTERS, ENCOUNTER

if TYPE_CHECKING:
    from rimward.ui.window.main_window import MainWindow


def print_sheet(window: "MainWindow") -> None:
    from rimward.ui.exporting import ask_sheet

    ask_sheet(window.centralWidget(), window.desk, window.shown_character())


def print_cards(window: "MainWindow") -> None:
    from rimward.ui.exporting import ask_cards

    ask_cards(window.workspace, window.desk)


def export(window: "MainWindow") -> None:
    from rimward.ui.exporting import ask_export

    ask_export(window.workspace, window.desk, window.go(CHARACTERS).current)


def send_one(window: "MainWindow") -> None:
    from rimward.ui.handover.sending import send_one

    send_one(window, window.desk, window.shown_character())


def send_party(window: "MainWindow") -> None:
    from rimward.ui.handover.sending import send_party

    send_party(window, window.desk)


def import_files(window: "MainWindow") -> None:
    from rimward.ui.importing.flow import ask_files

    ask_files(window)


def import_folder(window: "MainWindow") -> None:
    from rimward.ui.importing.flow import ask_folder

    ask_folder(window)


def next_turn(window: "MainWindow") -> None:
    from rimward.operations.fights import next_turn

    next_turn(window.campaign)


def fight_now(window: "MainWindow") -> None:
    from rimward.operations.fights import start_on_the_spot

    window.go(ENCOUNTER)
    start_on_the_spot(window.campaign)


def save_copy(window: "MainWindow") -> None:
    from rimward.ui.safety.restoring import ask_save_copy

    ask_save_copy(window)


def backups(window: "MainWindow") -> None:
    from rimward.ui.safety.restoring import show_backups

    show_backups(window)
