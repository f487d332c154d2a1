"""A difficulty, by name or by number."""

import re

from rimward.commands.parsing import whole_number
from rimward.errors import Refusal
from rimward.rules.games import Game
from rimward.rules.text import listed


def parse_difficulty(text: str, game: Game) -> int:
    """Reads a difficulty's name or number.

    `very difficult`, `Very-Difficult`, `very_difficult` and `22` are all the same.
    """
    if re.search("[0-9]", text):
        return whole_number(text, 0, game.hardest_difficulty, "A difficulty")
    for name, difficulty in game.difficulties.items():
        if _letters(name) == _letters(text):
            return difficulty
    choices = listed([*(name.lower() for name in game.difficulties), "a number"], "or")
    raise Refusal(f"{text!r} is not a difficulty for these dice. Use {choices}.")


def _letters(text: str) -> str:
    return re.sub(r"[\s_-]", "", text.lower())
