"""The one table behind the menus, the shortcuts, the command bar and the shortcut sheet."""

import sys
from collections.abc import Callable
from enum import Flag, auto

from PySide6.QtGui import QAction

from rimward import operations
from rimward.frozen import frozen
from rimward.rules.characters.character import Kind
from rimward.rules.checks.destiny import Side
from rimward.rules.checks.modifier import Change
from rimward.rules.games import Game
from rimward.ui.parts.npcs.start import paste_stat_block, quick_npc
from rimward.ui.parts.view import View
from rimward.ui.shell import lazy_actions
from rimward.ui.shell.help import show_about, show_shortcuts
from rimward.ui.shell.incoming import ask_for_characters
from rimward.ui.shell.screens import (
    CHARACTERS,
    CONTEST,
    JOURNAL,
    SCREENS,
    TABLE,
    VEHICLES,
    Screen,
)
from rimward.ui.shell.window import CampaignWindow


class User(Flag):
    """Whose menus an action is in. A player's own file has nothing of the GM's."""

    GM = auto()
    PLAYER = auto()
    BOTH = GM | PLAYER


def user_of(window: CampaignWindow) -> User:
    return User.PLAYER if window.for_player else User.GM


def _show_shortcuts(window: CampaignWindow) -> None:
    user = user_of(window)
    keyed = {
        title.replace("&", ""): {
            each.label: each.keys[0] for each in actions if each and each.keys and user in each.users
        }
        for title, actions in MENUS.items()
    }
    show_shortcuts(window, {title: keys for title, keys in keyed.items() if keys})


def _always(window: CampaignWindow) -> bool:
    return True


def _in_campaign(window: CampaignWindow) -> bool:
    return window.has_campaign


def _with_phones(window: CampaignWindow) -> bool:
    return window.has_campaign and window.context.desk is not None


def _if_game(has: Callable[[Game], bool]) -> Callable[[CampaignWindow], bool]:
    return lambda window: window.has_campaign and has(window.context.game)


@frozen
class Action:
    """One menu item: what it does, and when and to whom it is offered.

    `keys` are alternatives, the first of them shown. `title` replaces the label in the menu.
    """

    label: str
    run: Callable[[CampaignWindow], object]
    keys: tuple[str, ...] = ()
    enabled: Callable[[CampaignWindow], bool] = _in_campaign
    checked: Callable[[CampaignWindow], bool] | None = None
    title: Callable[[CampaignWindow], str] | None = None
    role: QAction.MenuRole = QAction.MenuRole.NoRole
    users: User = User.GM


def _go(screen: Screen[View], number: int) -> Action:
    return Action(
        screen.title,
        lambda w: w.go(screen),
        (f"Ctrl+{number}",),
        _if_game(screen.suits),
    )


def _theme(name: str) -> Action:
    return Action(
        f"{name.capitalize()} theme",
        lambda w: w.settings.change(theme=name),
        enabled=_always,
        checked=lambda w: w.settings.now.theme == name,
        users=User.BOTH,
    )


def _switch(label: str, setting: str) -> Action:
    return Action(
        label,
        lambda w: w.settings.change(**{setting: not getattr(w.settings.now, setting)}),
        enabled=_always,
        checked=lambda w: bool(getattr(w.settings.now, setting)),
        users=User.BOTH,
    )


def _add(change: Change, keys: str) -> Action:
    return Action(
        f"Add: {change.label}",
        lambda w: w.workspace.add(change),
        (keys,),
        _if_game(lambda game: game.has_symbols),
    )


def _flip(side: Side, keys: str) -> Action:
    return Action(
        f"Flip a {side} Destiny point",
        lambda w: operations.destiny.flip_destiny(w.campaign, side),
        (keys,),
        _if_game(lambda game: game.has_destiny),
    )


def _step_name(verb: str, name: str | None) -> str:
    return f"{verb}: {name}" if name else verb


SEPARATOR = None

MENUS: dict[str, tuple[Action | None, ...]] = {
    "&File": (
        Action("New campaign…", lambda w: w.welcome().ask_new(), ("Ctrl+Shift+N",), _always),
        Action("Open a campaign…", lambda w: w.welcome().ask_open(), ("Ctrl+O",), _always),
        Action("Edit my character…", lambda w: w.welcome().ask_my_character(), (), _always, users=User.BOTH),
        Action(
            "Close the campaign",
            lambda w: w.leave_campaign(),
            ("Ctrl+W",),
            title=lambda w: "Close my character" if w.for_player else "Close the campaign",
            users=User.BOTH,
        ),
        Action("Save a copy…", lazy_actions.save_copy, ("Ctrl+Shift+S",), users=User.BOTH),
        Action("Backups…", lazy_actions.backups, users=User.BOTH),
        Action("Open a backup…", lazy_actions.open_backup, enabled=_always, users=User.BOTH),
        SEPARATOR,
        Action("Import…", lazy_actions.import_files, ("Ctrl+I",), users=User.BOTH),
        Action("Import a folder…", lazy_actions.import_folder, users=User.BOTH),
        Action("Import pages from a folder…", lazy_actions.import_pages),
        Action("Game data…", lazy_actions.game_data, enabled=_always, users=User.BOTH),
        Action("Give the library to the players…", lazy_actions.give_library),
        Action(
            "Print the sheet…",
            lambda w: lazy_actions.print_sheet(w.centralWidget(), w.context, w.shown_character()),
            ("Ctrl+P",),
            users=User.BOTH,
        ),
        Action("NPC stat cards…", lazy_actions.print_cards, ("Ctrl+Shift+P",)),
        Action("Export characters as JSON or CSV…", lazy_actions.export),
        Action("Export a session as Markdown…", lambda w: w.go(JOURNAL).export()),
        Action("Export the pages as Markdown…", lazy_actions.export_pages),
        SEPARATOR,
        Action(
            "Quit", lambda w: w.close(), ("Ctrl+Q",), _always, role=QAction.MenuRole.QuitRole, users=User.BOTH
        ),
    ),
    "&Edit": (
        Action(
            "Undo",
            lambda w: w.undo(),
            ("Ctrl+Z",),
            title=lambda w: _step_name("Undo", w.campaign.undo_name),
            users=User.BOTH,
        ),
        Action(
            "Redo",
            lambda w: w.redo(),
            ("Ctrl+Shift+Z", "Ctrl+Y"),
            title=lambda w: _step_name("Redo", w.campaign.redo_name),
            users=User.BOTH,
        ),
        SEPARATOR,
        Action("Search…", lazy_actions.search, ("Ctrl+F",)),
        Action("Bin…", lazy_actions.show_bin, ("Ctrl+Shift+Y",)),
    ),
    "&Play": (
        Action("Command bar", lambda w: w.workspace.open_command_bar(), ("Ctrl+K",)),
        Action("Roll", lambda w: w.roll_buttons().roll.click(), ("Ctrl+R", "Ctrl+Return"), users=User.BOTH),
        Action(
            "Enter real dice", lambda w: w.roll_buttons().real.click(), ("Ctrl+Shift+R",), users=User.BOTH
        ),
        Action(
            "Roll in secret",
            lambda w: w.context.toggle_secret(),
            ("Ctrl+Shift+H",),
            checked=lambda w: w.has_campaign and w.campaign.in_secret,
        ),
        Action("Show or hide the dice tray", lambda w: w.player.toggle_dice(), users=User.PLAYER),
        Action("Ask on the phones", lazy_actions.ask_phones, ("F7",), _with_phones),
        Action("Allow what a player asks", lazy_actions.allow_wish, ("F8",), _with_phones),
        Action("Change a die", lambda w: w.workspace.amend(), ("Ctrl+Shift+A",)),
        Action("Free dice", lambda w: w.go(TABLE).panels.start_free(), ("Ctrl+Shift+F",)),
        Action("Clear the check", lambda w: w.go(TABLE).panels.clear(), ("Ctrl+Shift+X",)),
        SEPARATOR,
        Action("Quick roll", lambda w: w.go(TABLE).tools.quick_roll(), ("Ctrl+T",)),
        Action("Who should try?", lambda w: w.go(TABLE).tools.who_should_try(), ("Ctrl+Shift+T",)),
        Action("Party grid", lambda w: w.go(TABLE).tools.party_grid(), ("Ctrl+G",)),
        Action("Everyone roll", lambda w: w.go(TABLE).tools.everyone_roll(), ("Ctrl+Shift+E",)),
        SEPARATOR,
        Action("Start a fight with the scene", lazy_actions.fight_now, ("Ctrl+E",)),
        Action(
            "Chase",
            lambda w: w.go(CONTEST).show_chase(True),
            ("Ctrl+Shift+C",),
            _if_game(lambda game: game.has_chases),
        ),
        Action("Next turn", lazy_actions.next_turn, ("Ctrl+.",)),
        SEPARATOR,
        Action(
            "Attack",
            lambda w: w.go(TABLE).panels.start_attack(),
            ("Ctrl+Shift+K",),
            _if_game(lambda game: game.has_combat_rules),
        ),
        Action("Damage, heal or condition", lambda w: w.go(TABLE).open_health_panel(), ("Ctrl+Shift+D",)),
        Action(
            "Recover strain",
            lambda w: w.go(TABLE).recover_strain(),
            enabled=_if_game(lambda game: game.has_strain),
        ),
        SEPARATOR,
        _add(Change.BOOST, "Ctrl+B"),
        _add(Change.SETBACK, "Ctrl+Shift+B"),
        _add(Change.UPGRADE, "Ctrl+U"),
        _add(Change.UPGRADE_DIFFICULTY, "Ctrl+Shift+U"),
    ),
    "&Session": (
        Action("Start or end a session…", lambda w: w.workspace.session.open(), ("Ctrl+Shift+G",)),
        _flip(Side.LIGHT, "Ctrl+L"),
        _flip(Side.DARK, "Ctrl+Shift+L"),
        Action("Loot…", lazy_actions.loot, ("Ctrl+Shift+O",)),
        Action("Add a note", lambda w: w.go(TABLE).add_note(), ("Ctrl+J",)),
        Action("New page", lambda w: w.go(JOURNAL).new_page(), ("Ctrl+Shift+J",)),
        Action("Open a page beside the Table…", lazy_actions.page_beside, ("F4",)),
        Action("Take down the handout", lambda w: w.context.live.hold_up(None)),
    ),
    "&Character": (
        Action("New player character", lambda w: w.go(CHARACTERS).new_character(Kind.PC), ("Ctrl+N",)),
        Action("Guided creation…", lambda w: w.go(CHARACTERS).guide()),
        Action("New NPC", lambda w: w.go(CHARACTERS).new_character(Kind.RIVAL), ("Ctrl+Shift+M",)),
        Action("Quick NPC…", lambda w: quick_npc(w.workspace, w.context), ("Ctrl+Shift+I",)),
        Action("Paste a stat block…", lambda w: paste_stat_block(w.workspace, w.context), ("Ctrl+Shift+V",)),
        Action(
            "New vehicle",
            lambda w: w.go(VEHICLES).new_vehicle(),
            enabled=_if_game(lambda game: game.has_vehicles),
        ),
        Action("Find a character", lambda w: w.go(CHARACTERS).focus_search()),
        Action("Duplicate the character", lambda w: w.go(CHARACTERS).duplicate_character(), ("Ctrl+D",)),
        Action("Delete the character", lambda w: w.go(CHARACTERS).delete_character()),
        SEPARATOR,
        Action("Open a character file…", ask_for_characters, enabled=_always, users=User.BOTH),
        Action("My library…", lazy_actions.show_library, users=User.PLAYER),
        Action("Send to GM…", lambda w: w.player.send(), ("Ctrl+S",), users=User.PLAYER),
        Action(
            "Send this character to the player…",
            lambda w: lazy_actions.send_one(w, w.context, w.shown_character()),
        ),
        Action("Send to the players…", lazy_actions.send_party),
    ),
    "&View": (
        *(_go(each, n) for n, each in enumerate(SCREENS, 1)),
        SEPARATOR,
        Action("Player screen", lambda w: w.workspace.audience.toggle_screen(), ("F5",)),
        Action(
            "Fill the TV with the player screen",
            lambda w: w.workspace.audience.open_screen().toggle_full_screen(),
            # macOS keeps F11 for showing the desktop.
            ("Shift+F5",) if sys.platform == "darwin" else ("F11", "Shift+F5"),
        ),
        Action("Phones…", lambda w: w.workspace.audience.open_phones(), ("F6",)),
        SEPARATOR,
        Action("Zoom in", lambda w: w.zoom(1), ("Ctrl++", "Ctrl+="), _always, users=User.BOTH),
        Action("Zoom out", lambda w: w.zoom(-1), ("Ctrl+-",), _always, users=User.BOTH),
        Action("Usual size", lambda w: w.zoom(0), ("Ctrl+0",), _always, users=User.BOTH),
        SEPARATOR,
        _switch("Animate the dice", "animate"),
        _switch("Show the odds", "show_odds"),
        SEPARATOR,
        *map(_theme, ("system", "dark", "light")),
    ),
    "&Help": (
        Action("Keyboard shortcuts", _show_shortcuts, ("F1", "Ctrl+/"), _always, users=User.BOTH),
        Action(
            "About Rimward",
            show_about,
            enabled=_always,
            role=QAction.MenuRole.AboutRole,
            users=User.BOTH,
        ),
    ),
}
