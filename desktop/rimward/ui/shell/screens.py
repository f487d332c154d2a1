"""The screens of an open campaign. Each is imported when it is first shown, to keep the start quick."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Generic, TypeVar

from rimward.frozen import frozen
from rimward.rules.games import Game
from rimward.ui.parts.context import Context
from rimward.ui.parts.view import View
from rimward.ui.screens.table.screen import TableScreen

if TYPE_CHECKING:
    from rimward.ui.screens.characters.screen import CharactersScreen
    from rimward.ui.screens.contest.screen import ContestScreen
    from rimward.ui.screens.encounter.screen import EncounterScreen
    from rimward.ui.screens.journal.screen import JournalScreen
    from rimward.ui.screens.library.screen import LibraryScreen
    from rimward.ui.screens.race.screen import RaceScreen
    from rimward.ui.screens.rules.screen import RulebookScreen
    from rimward.ui.screens.vehicles.screen import VehiclesScreen

V_co = TypeVar("V_co", bound=View, covariant=True)


@frozen
class Screen(Generic[V_co]):
    """A tab of the top bar: its title, how to make its view, and which games have it."""

    title: str
    make: Callable[[Context], V_co]
    suits: Callable[[Game], bool] = lambda _: True


def _contest(context: Context) -> "ContestScreen":
    from rimward.ui.screens.contest.screen import ContestScreen

    return ContestScreen(context)


def _encounter(context: Context) -> "EncounterScreen":
    from rimward.ui.screens.encounter.screen import EncounterScreen

    return EncounterScreen(context)


def _race(context: Context) -> "RaceScreen":
    from rimward.ui.screens.race.screen import RaceScreen

    return RaceScreen(context)


def _characters(context: Context) -> "CharactersScreen":
    from rimward.ui.screens.characters.screen import CharactersScreen

    return CharactersScreen(context)


def _vehicles(context: Context) -> "VehiclesScreen":
    from rimward.ui.screens.vehicles.screen import VehiclesScreen

    return VehiclesScreen(context)


def _journal(context: Context) -> "JournalScreen":
    from rimward.ui.screens.journal.screen import JournalScreen

    return JournalScreen(context)


def _rules(context: Context) -> "RulebookScreen":
    from rimward.ui.screens.rules.screen import RulebookScreen

    return RulebookScreen(context)


def _library(context: Context) -> "LibraryScreen":
    from rimward.ui.screens.library.screen import LibraryScreen

    return LibraryScreen(context)


TABLE = Screen("Table", TableScreen)
CONTEST = Screen("Contest", _contest)
ENCOUNTER = Screen("Encounter", _encounter)
RACE = Screen("Race", _race, lambda game: game.has_vehicles)
CHARACTERS = Screen("Characters", _characters)
VEHICLES = Screen("Vehicles", _vehicles, lambda game: game.has_vehicles)
JOURNAL = Screen("Journal", _journal)
RULES = Screen("Rules", _rules)
LIBRARY = Screen("Library", _library)

SCREENS: tuple[Screen[View], ...] = (
    TABLE,
    CONTEST,
    ENCOUNTER,
    RACE,
    CHARACTERS,
    VEHICLES,
    JOURNAL,
    LIBRARY,
    RULES,
)


def screens_of(game: Game) -> list[Screen[View]]:
    return [each for each in SCREENS if each.suits(game)]
