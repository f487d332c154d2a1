"""rimward show: a campaign's characters. It only reads, so the campaign may be open in the window."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from rimward.commands.output import answer
from rimward.queries.campaigns import overview
from rimward.queries.characters import all_characters
from rimward.rules.character import Character
from rimward.rules.rulebook import Rulebook
from rimward.rules.text import counted
from rimward.storage.campaign import Campaign


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("campaign", type=Path, metavar="CAMPAIGN", help="a .rimward file")


def run(arguments: Namespace) -> int:
    with Campaign(arguments.campaign, read_only=True) as campaign, campaign.reading():
        about = overview(campaign)
        characters = sorted(all_characters(campaign), key=lambda each: not each.is_pc)
    book = about.rulebook
    data = {
        "name": about.name,
        "game": book.game_key,
        "characters": [_data(character, book) for character in characters],
        "vehicles": [],
    }
    lines = [f"{about.name} · {book.game.name} · {counted(len(characters), 'character')}"]
    answer(arguments.json, data, lines + [line for each in characters for line in _lines(each, book)])
    return 0


def _characteristics(character: Character, book: Rulebook) -> dict[str, int]:
    return {each.name: character.characteristics[each.key] for each in book.characteristics}


def _skills(character: Character, book: Rulebook) -> dict[str, int]:
    return {skill.name: character.ranks[skill.key] for skill in book.skills if skill.key in character.ranks}


def _data(character: Character, book: Rulebook) -> dict[str, object]:
    return {
        "name": character.name,
        "kind": character.kind,
        "level": character.level if book.gated else None,
        "characteristics": _characteristics(character, book),
        "skills": _skills(character, book),
    }


def _lines(character: Character, book: Rulebook) -> list[str]:
    kind = "PC" if character.is_pc else character.kind.capitalize()
    heading = [character.name, kind, f"Level {character.level}" if book.gated else "", character.concept]
    ratings = [f"{name} {book.game.written(n)}" for name, n in _characteristics(character, book).items()]
    skills = [f"{name} {rank}" for name, rank in _skills(character, book).items()]
    return [
        "",
        " · ".join(filter(None, heading)),
        *(f"  {', '.join(row)}" for row in (ratings, skills) if row),
    ]
