"""A character as stored: the choices that were made. Totals are computed in `sheet`."""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from uuid import uuid4

from rimward.errors import Refusal
from rimward.rules import gate
from rimward.rules.check import MAX_RATING
from rimward.rules.rulebook import MAX_LEVEL, Rulebook
from rimward.rules.text import clean_name, clean_text, within


def new_id() -> str:
    return str(uuid4())


class Kind(StrEnum):
    """The d20 game has no tiers of adversary; its NPCs are stored as rivals."""

    PC = "pc"
    MINION = "minion"
    RIVAL = "rival"
    NEMESIS = "nemesis"


@dataclass(frozen=True)
class Character:
    """Mappings go by the rulebook's keys. `linked` has skills always rolled with another characteristic."""

    name: str
    kind: Kind = Kind.PC
    id: str = field(default_factory=new_id)
    concept: str = ""
    level: int = 1
    characteristics: dict[str, int] = field(default_factory=dict)
    ranks: dict[str, int] = field(default_factory=dict)
    linked: dict[str, str] = field(default_factory=dict)
    notes: str = ""

    @property
    def is_pc(self) -> bool:
        return self.kind is Kind.PC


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
    for key in (*character.ranks, *character.linked):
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
    return replace(
        character,
        name=clean_name(character.name),
        concept=clean_name(character.concept, "A concept", optional=True),
        notes=clean_text(character.notes),
        characteristics=characteristics,
        ranks={key: rank for key, rank in sorted(character.ranks.items()) if rank},
    )


def fitted(character: Character, book: Rulebook) -> Character:
    """Under a changed rulebook: without what it no longer lists, and at a level that empties no bubble."""
    ranks = {key: rank for key, rank in character.ranks.items() if key in book.skill}
    return replace(
        character,
        level=max(character.level, gate.level_needed(book, ranks)),
        ranks=ranks,
        characteristics={
            key: n for key, n in character.characteristics.items() if key in book.characteristic
        },
        linked={
            skill: characteristic
            for skill, characteristic in character.linked.items()
            if skill in book.skill and characteristic in book.characteristic
        },
    )
