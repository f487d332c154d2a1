"""Everything that a line can name in one campaign."""

from collections.abc import Iterable, Iterator

from rimward.rules.checks.builder import TERRAIN
from rimward.rules.checks.destiny import Side
from rimward.rules.checks.modifier import Change
from rimward.rules.command.lexicon import Lexicon, Role, Term
from rimward.rules.rulebook import Rulebook

# These are written as dice letters or numbers, as their names would be taken for something else.
_WITHOUT_WORD = (Change.BONUS, Change.DIFFICULTY, Change.LIGHT, Change.DARK)


class Vocabulary:
    """The names that a line can use: people, the game's terms and menu actions.

    `characters` are an id, a name and a note each. `actions` are the labels of menu actions.
    """

    def __init__(
        self, book: Rulebook, characters: Iterable[tuple[str, str, str]], actions: Iterable[str] = ()
    ) -> None:
        self.book = book
        people = [Term(Role.CHARACTER, *each) for each in characters]
        self.people = Lexicon(people)
        self.everything = Lexicon([*people, *_game_terms(book)])
        self.actions = Lexicon(Term(Role.ACTION, label, label, "menu") for label in actions)


def _game_terms(book: Rulebook) -> Iterator[Term]:
    game = book.game
    for skill in book.skills:
        yield Term(Role.SKILL, skill.key, skill.name, "skill")
    for each in book.characteristics:
        yield Term(Role.CHARACTERISTIC, each.key, each.name, game.characteristic_word)
    terrain = {"Terrain": TERRAIN} if game.has_vehicles else {}
    for name, difficulty in {**game.difficulties, **terrain}.items():
        yield Term(Role.DIFFICULTY, str(difficulty), name, "difficulty")
    yield Term(Role.EVERYONE, "", "Everyone", "the whole party")
    if game.has_symbols:
        for change in Change:
            if change not in _WITHOUT_WORD:
                yield Term(Role.CHANGE, change, change.label, "modifier")
    if game.has_destiny:
        yield Term(Role.DESTINY, "", "Destiny", "spend a point")
        for side in Side:
            yield Term(Role.DESTINY, side, f"{side.capitalize()} Destiny", "spend a point")
