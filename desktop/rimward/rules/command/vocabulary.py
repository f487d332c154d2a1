"""Everything that a line can name in one campaign."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cached_property

from rimward.rules.checks.builder import TERRAIN
from rimward.rules.checks.destiny import Side
from rimward.rules.checks.modifier import Change
from rimward.rules.combat.attack import AttackWeapon
from rimward.rules.combat.ranges import Range
from rimward.rules.command.lexicon import Lexicon, Role, Term
from rimward.rules.command.stock_names import CastFirst
from rimward.rules.definitions.stock import stock_conditions
from rimward.rules.rulebook import Rulebook

# The note beside a vehicle's name.
VEHICLE = "vehicle"
# These are written as dice letters or numbers, as their names would be taken for something else.
_WITHOUT_WORD = (Change.BONUS, Change.DIFFICULTY, Change.LIGHT, Change.DARK)
_MANNERS = {"aim": "Aim", "cover": "Cover", "stun": "Stun", "autofire": "Auto-fire"}
_NOBODY = Lexicon(())


class Vocabulary:
    """The names that a line can use: people, the game's terms and menu actions.

    `characters` and `vehicles` are an id, a name and a note each. `actions` are the labels of menu actions.
    `weapons` gives what a character can attack with, by their id. `fighting` has the ids of those in the
    running encounter. `stock_people` and `stock_targets` give the bestiary's names, which come last.
    """

    def __init__(
        self,
        book: Rulebook,
        characters: Iterable[tuple[str, str, str]],
        actions: Iterable[str] = (),
        vehicles: Iterable[tuple[str, str, str]] = (),
        weapons: Callable[[str], Sequence[AttackWeapon]] = lambda _: (),
        fighting: Iterable[str] = (),
        stock_people: Callable[[], Lexicon] = lambda: _NOBODY,
        stock_targets: Callable[[], Lexicon] = lambda: _NOBODY,
    ) -> None:
        self.book, self._fighting = book, frozenset(fighting)
        people = [Term(Role.CHARACTER, *each) for each in characters]
        terms = [*people, *_game_terms(book)]
        self.own, self._stock_targets = Lexicon(terms), stock_targets
        self.people = CastFirst(people, stock_people, self.own)
        self.everything = CastFirst(terms, stock_people, self.own)
        # In `kessa mechanic`, the word begins a skill, whoever the bestiary has.
        self.after_a_name = CastFirst(terms, stock_people, self.own, competes=False)
        self.actions = Lexicon(Term(Role.ACTION, label, label, "menu") for label in actions)
        self.weapons = weapons
        self._targets = [*((each.key, each.name, each.note) for each in people), *vehicles]

    def likeliest(self, meanings: tuple[Term, ...]) -> tuple[Term, ...]:
        """Of several people whom a word can mean, those in the fight, if any are."""
        if any(each.role not in (Role.CHARACTER, Role.TARGET) or each.note == VEHICLE for each in meanings):
            return meanings
        return tuple(each for each in meanings if each.key in self._fighting) or meanings

    @cached_property
    def conditions(self) -> Lexicon:
        return Lexicon(Term(Role.CONDITION, key, each.name) for key, each in stock_conditions().items())

    @cached_property
    def targets(self) -> Lexicon:
        return CastFirst((Term(Role.TARGET, *each) for each in self._targets), self._stock_targets, self.own)

    @cached_property
    def in_an_attack(self) -> Lexicon:
        """What can follow an attack's target. Its weapon sets the skill, and its range the difficulty."""
        ranges = [Term(Role.RANGE, each, each.capitalize(), "range") for each in Range]
        manners = [Term(Role.MANNER, field, name, "in an attack") for field, name in _MANNERS.items()]
        others = (each for each in _game_terms(self.book) if each.role in (Role.CHANGE, Role.DESTINY))
        return Lexicon([*ranges, Term(Role.RANGE, Range.ENGAGED, "Close", "range"), *manners, *others])

    def weapons_of(self, who: str) -> Lexicon:
        return Lexicon(Term(Role.WEAPON, each.id, each.name, "weapon") for each in self.weapons(who))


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
