"""A character as stored: the choices that were made. Totals are computed in `totals`."""

from collections.abc import Callable
from dataclasses import field, replace
from enum import StrEnum
from functools import cached_property
from typing import Any

from rimward.errors import Refusal
from rimward.frozen import frozen
from rimward.rules.characters import gate
from rimward.rules.characters.credits import MAX_CREDITS, CreditEntry, ledger_sum
from rimward.rules.characters.effect import Effect
from rimward.rules.characters.item import Item
from rimward.rules.characters.ledger import LedgerEntry
from rimward.rules.characters.stats import Stat
from rimward.rules.characters.talent import ForcePower, Learned, Talent
from rimward.rules.checks.check import MAX_RATING
from rimward.rules.definitions.keys import Defined, give_key, key_of, stock_key
from rimward.rules.definitions.origins import Specialization, names_a_droid
from rimward.rules.limits import checked, identity, number, one_line
from rimward.rules.mechanisms.holdings import Holdings
from rimward.rules.mechanisms.rule import Until
from rimward.rules.rulebook import MAX_LEVEL, Rulebook
from rimward.rules.text import shortened, within
from rimward.rules.trees.ranks import with_held_ranks
from rimward.rules.trees.tree import Tree, check_layout


class Kind(StrEnum):
    """A PC, or a tier of adversary. The d20 game has no tiers of adversary; its NPCs are stored as rivals."""

    PC = "pc"
    MINION = "minion"
    RIVAL = "rival"
    NEMESIS = "nemesis"


@frozen
class ObligationOrDuty:
    """One Obligation or Duty."""

    name: str
    size: int = number(10)
    text: str = ""
    id: str = identity()


@frozen
class Character:
    """A PC or an NPC. Skills and characteristics go by the rulebook's keys.

    A field leaves the campaign only if `rules.players.sheet.PlayerSheet` lists it too.
    """

    name: str
    kind: Kind = Kind.PC
    id: str = identity()
    concept: str = one_line()
    level: int = 1
    characteristics: dict[str, int] = field(default_factory=dict)
    ranks: dict[str, int] = field(default_factory=dict)
    # Skills that this character always rolls with another characteristic.
    linked: dict[str, str] = field(default_factory=dict)

    species: str = one_line()
    species_key: str = ""
    is_droid: bool = False
    career: str = one_line()
    career_key: str = ""
    specializations: tuple[Specialization, ...] = ()
    trees: tuple[Tree, ...] = ()
    career_skills: tuple[str, ...] = ()
    ledger: tuple[LedgerEntry, ...] = ()
    # Expertise picks that the GM allows beyond those of the level.
    extra_picks: int = number()

    # What a total starts from: the species and a characteristic at creation, or a stat block's figure.
    bases: dict[Stat, int] = field(default_factory=dict)
    adjustments: dict[Stat, int] = field(default_factory=dict)
    # What an upgrade added to keep a total that newer rules would have changed.
    kept_totals: dict[Stat, int] = field(default_factory=dict)
    wounds: int = number(0, 0, 99_999)
    strain: int = number(0, 0, 99_999)
    effects: tuple[Effect, ...] = ()
    # How many stimpacks or repair patches were used today, and whether this encounter's one Medicine check
    # has been made.
    stimpacks: int = number()
    treated: bool = False
    # For minions only.
    group_size: int = number(1, 1)
    group_skills: tuple[str, ...] = ()

    talents: tuple[Talent, ...] = ()
    powers: tuple[ForcePower, ...] = ()
    items: tuple[Item, ...] = ()
    credits: int = number(0, -MAX_CREDITS, MAX_CREDITS)
    credit_ledger: tuple[CreditEntry, ...] = ()

    obligations: tuple[ObligationOrDuty, ...] = ()
    duties: tuple[ObligationOrDuty, ...] = ()
    morality: int | None = field(default=None, metadata={"range": (0, 100)})
    conflict: int = number()
    motivation: str = ""
    story: str = ""
    notes: str = ""
    gm_notes: str = ""
    # Left in the scene by a fight in which the players never saw this NPC.
    is_hidden: bool = False
    # What the players know an NPC as, if not by their name.
    alias: str = one_line()
    # While it is on, a PC's ranks and characteristics change without XP.
    edits_freely: bool = False

    # Which entry of another program's file this is, and what that entry had that was not understood.
    source_key: str = ""
    import_notes: str = ""

    # An entry of the bestiary, and what it is filed under. Only copies of one play, and `copy_of` has its id.
    stock: bool = False
    tags: tuple[str, ...] = ()
    sources: tuple[str, ...] = ()
    copy_of: str = ""

    def __post_init__(self) -> None:
        if self.species and not self.species_key:
            give_key(self, key_of(Defined.SPECIES, self.species), "species_key")
            object.__setattr__(self, "is_droid", self.is_droid or names_a_droid(self.species))
        if self.career and not self.career_key:
            give_key(self, key_of(Defined.CAREERS, self.career), "career_key")

    @cached_property
    def holdings(self) -> Holdings:
        return Holdings(self.talents, self.powers, (*self.items, *self.conjured), self.effects)

    @property
    def conjured(self) -> tuple[Item, ...]:
        """The weapons that owned cells call up, but for any that an import has put among the gear.

        One is in hand while the effect of calling it up lasts.
        """
        had = {each.source_key for each in self.items}
        cells = (tree.cell[key] for tree in self.trees for key in tree.held)
        weapons = {e.id: e for cell in cells for e in cell.weapons if e.source_key not in had}
        lasting = {each.key for each in self.effects}
        return tuple(replace(each, equipped=_called_key(each) in lasting) for each in weapons.values())

    @property
    def learned(self) -> tuple[Learned, ...]:
        """The talents, the Force powers and their upgrades."""
        return (*self.talents, *(each for power in self.powers for each in (power, *power.upgrades)))

    @property
    def has_strain(self) -> bool:
        """Whether the character tracks strain. Minions and rivals take it as wounds."""
        return self.kind in (Kind.PC, Kind.NEMESIS)

    @property
    def is_pc(self) -> bool:
        return self.kind is Kind.PC

    def tree(self, tree_id: str) -> Tree | None:
        return next((each for each in self.trees if each.id == tree_id), None)

    def suffers(self, injury: str) -> bool:
        return any(each.is_injury and each.key == injury for each in self.effects)


def with_species(character: Character, name: str) -> Character:
    """Gives the character a species that was typed.

    One who was marked as a droid stays so, unless it is a known species.
    """
    marked = (
        character.is_droid and not names_a_droid(character.species) and not stock_key(Defined.SPECIES, name)
    )
    return replace(character, species=name, species_key="", is_droid=marked)


def with_learned(character: Character, change: Callable[[Any], Any]) -> Character:
    """Applies a change to every talent, Force power and upgrade."""
    powers = (replace(change(each), upgrades=tuple(map(change, each.upgrades))) for each in character.powers)
    return replace(character, talents=tuple(map(change, character.talents)), powers=tuple(powers))


def with_item(character: Character, item: Item) -> Character:
    """Puts an item in the place of the one with its id."""
    return replace(character, items=tuple(item if each.id == item.id else each for each in character.items))


def _called_key(weapon: Item) -> str:
    return f"conjured {weapon.id}"


def with_conjured(character: Character, weapon: Item, *, in_hand: bool) -> Character:
    """Calls up a power's weapon, until the encounter ends at the latest, or lets it go."""
    called = Effect(f"{shortened(weapon.name, 60)} in hand", Until.ENCOUNTER_ENDS, key=_called_key(weapon))
    others = tuple(each for each in character.effects if each.key != called.key)
    return replace(character, effects=(*others, called) if in_hand else others)


def with_tree(character: Character, tree: Tree) -> Character:
    """Adds a tree, or puts it in the place of the one with its id."""
    return replace(character, trees=tuple({each.id: each for each in (*character.trees, tree)}.values()))


def with_career(character: Character, name: str) -> Character:
    return replace(character, career=name, career_key="")


def with_credit_ledger(character: Character, entries: tuple[CreditEntry, ...]) -> Character:
    """With another ledger of credits, and the balance that follows from it."""
    credits = character.credits - ledger_sum(character.credit_ledger) + ledger_sum(entries)
    return replace(character, credits=credits, credit_ledger=entries)


def with_import_notes(character: Character, notes: str) -> Character:
    """Adds those lines of the notes that the character does not have yet."""
    known = character.import_notes.splitlines()
    new = [each for each in notes.splitlines() if each not in known]
    return replace(character, import_notes="\n".join(known + new)) if new else character


def valid_character(character: Character, book: Rulebook) -> Character:
    """The character tidied for storing, or a refusal. Every write passes here, so the gate always holds."""
    game = book.game
    characteristics = {
        key: within(
            character.characteristics.get(key, game.usual_characteristic),
            game.lowest_characteristic,
            MAX_RATING,
            characteristic.name,
        )
        for key, characteristic in book.characteristic.items()
    }
    within(character.level, 1, MAX_LEVEL, "A level")
    for key in (*character.ranks, *character.linked, *character.career_skills, *character.group_skills):
        if key not in book.skill:
            raise Refusal(f"This campaign has no skill {key!r}.")
    for key in (*character.characteristics, *character.linked.values()):
        if key not in book.characteristic:
            raise Refusal(f"This campaign has no {game.characteristic_word} {key!r}.")
    for key, rank in character.ranks.items():
        name = book.skill[key].name
        within(rank, 0, MAX_RATING, name)
        if (level := gate.opens_at(book, rank)) > character.level:
            raise Refusal(
                f"{name} {rank} opens at level {level}; {character.name} is level {character.level}."
            )
    for tree in character.trees:
        check_layout(tree)
    return replace(
        checked(with_held_ranks(character)),
        stock=character.stock and not character.is_pc,
        characteristics=characteristics,
        ranks={key: rank for key, rank in sorted(character.ranks.items()) if rank},
    )


def fitted(character: Character, book: Rulebook) -> Character:
    """Fits a character to a changed rulebook.

    What it no longer lists is dropped, and the level rises so that no bubble is emptied.
    """
    ranks = {key: rank for key, rank in character.ranks.items() if key in book.skill}
    return replace(
        character,
        level=max(character.level, gate.level_needed(book, ranks)),
        ranks=ranks,
        career_skills=tuple(key for key in character.career_skills if key in book.skill),
        group_skills=tuple(key for key in character.group_skills if key in book.skill),
        characteristics={
            key: n for key, n in character.characteristics.items() if key in book.characteristic
        },
        linked={
            skill: characteristic
            for skill, characteristic in character.linked.items()
            if skill in book.skill and characteristic in book.characteristic
        },
    )
