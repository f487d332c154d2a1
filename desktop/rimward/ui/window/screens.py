"""The screens of an open campaign. Each is imported when it is first shown, to keep the start quick."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Generic, TypeVar

from rimward.rules.games import GameKey
from rimward.ui.desk import Desk, View
from rimward.ui.table.screen import TableScreen

if TYPE_CHECKING:
    from rimward.ui.characters.screen import CharactersScreen
    from rimward.ui.contest.screen import ContestScreen
    from rimward.ui.encounter.screen import EncounterScreen
    from rimward.ui.journal.screen import JournalScreen
    from rimward.ui.library.screen import LibraryScreen
    from rimward.ui.race.screen import RaceScreen
    from rimward.ui.rulebook.screen import RulebookScreen
    from rimward.ui.vehicles.screen import VehiclesScreen

V_co = TypeVar("V_co", bound=View, covariant=True)


@dataclass(frozen=True)
class Screen(Generic[V_co]):
    title: str
    make: Callable[[Desk], V_co]
    games: tuple[GameKey, ...] = tuple(GameKey)


def _contest(desk: Desk) -> "ContestScreen":
    from rimward.ui.contest.screen import ContestScreen

    return ContestScreen(desk)


def _encounter(desk: Desk) -> "EncounterScreen":
    from rimward.ui.encounter.screen import EncounterScreen

    return EncounterScreen(desk)


def _race(desk: Desk) -> "RaceScreen":
    from rimward.ui.race.screen import RaceScreen

    return RaceScreen(desk)


def _characters(desk: Desk) -> "CharactersScreen":
    from rimward.ui.characters.screen import CharactersScreen

    return CharactersScreen(desk)


def _vehicles(desk: Desk) -> "VehiclesScreen":
    from rimward.ui.vehicles.screen import VehiclesScreen

    return VehiclesScreen(desk)


def _journal(desk: Desk) -> "JournalScreen":
    from rimward.ui.journal.screen import JournalScreen

    return JournalScreen(desk)


def _rules(desk: Desk) -> "RulebookScreen":
    from rimward.ui.rulebook.screen import RulebookScreen

    return RulebookScreen(desk)


def _library(desk: Desk) -> "LibraryScreen":
    from rimward.ui.library.screen import LibraryScreen

    return LibraryScreen(desk)


TABLE = Screen("Table", TableScreen)
CONTEST = Screen("Contest", _contest)
ENCOUNTER = Screen("Encounter", _encounter)
RACE = Screen("Race", _race, (GameKey.NARRATIVE,))
CHARACTERS = Screen("Characters", _characters)
VEHICLES = Screen("Vehicles", _vehicles, (GameKey.NARRATIVE,))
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


def screens_of(game: GameKey) -> list[Screen[View]]:
    return [each for each in SCREENS if game in each.games]
