"""Characters as a table: plain columns for people, and the whole sheet packed into the last ones."""

import csv
import io
from collections.abc import Sequence

from rimward.exchange.own_json import export_of, packed
from rimward.rules.characters import totals
from rimward.rules.characters.character import Character, Kind
from rimward.rules.characters.stats import block_stats
from rimward.rules.players.sheet import player_sheet
from rimward.rules.rulebook import Rulebook

SHEET = "Rimward sheet"
MARK = "rw1:"
# A spreadsheet's cell holds 32,767 characters.
CELL = 30_000
_FORMULA = ("=", "+", "-", "@", "\t", "\r", "'")


def characters_csv(book: Rulebook, characters: Sequence[Character]) -> bytes:
    sheets = [_packed(book, each) for each in characters]
    width = max(map(len, sheets), default=1)
    text = io.StringIO()
    writer = csv.writer(text)
    labels = [_guarded(label) for label, _, _ in plain_cells(book, Character("Anyone"))]
    writer.writerow([*labels, SHEET, *(f"{SHEET} {n}" for n in range(2, width + 1))])
    for each, parts in zip(characters, sheets, strict=True):
        cells = [_guarded(cell) for _, _, cell in plain_cells(book, player_sheet(each).as_character())]
        writer.writerow([*cells, *parts, *[""] * (width - len(parts))])
    # The mark tells a spreadsheet that this is UTF-8.
    return text.getvalue().encode("utf-8-sig")


def plain_cells(book: Rulebook, who: Character) -> list[tuple[str, str, str | int]]:
    """Each column's label, its skill's key if it is a skill, and its cell."""
    stats = {each.called(book): each for each in block_stats(book)}
    ranks = dict.fromkeys(who.group_skills, 1) if who.kind is Kind.MINION else who.ranks
    talents = [(t.is_ability, f"{t.name} {t.ranks}" if t.ranks > 1 else t.name) for t in who.talents]
    before: list[tuple[str, str | int]] = [
        ("Name", who.name),
        ("Type", "PC" if who.is_pc else who.kind.capitalize()),
        ("Concept", who.concept),
        ("Species", who.species),
        ("Career", who.career),
        *([("Level", who.level)] if book.gated else []),
        *((each.name, totals.characteristic(who, each.key).value) for each in book.characteristics),
        *((label, totals.stat(who, each).value) for label, each in stats.items()),
    ]
    after: list[tuple[str, str | int]] = [
        ("Talents", "; ".join(name for is_ability, name in talents if not is_ability)),
        ("Abilities", "; ".join(name for is_ability, name in talents if is_ability)),
        ("Gear", "; ".join(i.name if i.count == 1 else f"{i.count} {i.name}" for i in who.items)),
        ("Credits", who.credits),
        ("Motivation", who.motivation[:CELL]),
        ("Story", who.story[:CELL]),
        ("Notes", who.notes[:CELL]),
    ]
    return [
        *((label, "", cell) for label, cell in before),
        *((each.name, each.key, ranks.get(each.key, "")) for each in book.skills),
        *((label, "", cell) for label, cell in after),
    ]


def unguarded(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and cell[1:].lstrip(" ").startswith(_FORMULA) else cell


def _guarded(cell: str | int) -> str | int:
    """Puts an apostrophe before text that a spreadsheet would run as a formula."""
    return f"'{cell}" if isinstance(cell, str) and cell.lstrip(" ").startswith(_FORMULA) else cell


def _packed(book: Rulebook, who: Character) -> list[str]:
    text = packed(export_of(book, [who]))
    return [MARK + text[start : start + CELL] for start in range(0, len(text), CELL)]
