"""NPC stat cards, in two columns. A card is split only if even small type leaves it longer than a column."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from rimward.queries.printed_lists import Entry, dotted, item_entry, printed_lists
from rimward.queries.printout import Printout, SkillLine, WeaponLine
from rimward.rules.characters import totals
from rimward.rules.characters.character import Kind
from rimward.rules.characters.learned import WHEN_ATTACKED
from rimward.ui.printing import marks
from rimward.ui.printing.pages import Pages
from rimward.ui.printing.parts import entry, heading, identity, tiles
from rimward.ui.printing.strips import (
    QUIET,
    Strip,
    beside,
    height_of,
    joined,
    line,
    stacked,
    together,
    wrapped,
)
from rimward.ui.printing.words import SMALL, Style, words

_PADDING = 8
_TEXT, _TIGHT = Style(7.5), Style(6.5)


def lay_out_cards(printouts: Sequence[Printout], pages: Pages) -> None:
    pages.add([strip for each in printouts for strip in _card(each, pages)], 2, balanced=False)


def _card(printout: Printout, pages: Pages) -> list[Strip]:
    usual = _set_in(_TEXT, printout, pages)
    strips = usual if height_of(usual) <= pages.height else _set_in(_TIGHT, printout, pages)
    return together(strips) if height_of(strips) <= pages.height else usual


def _set_in(style: Style, printout: Printout, pages: Pages) -> list[Strip]:
    width, inner = pages.half, pages.half - 2 * _PADDING
    edge = line(width, 0, QUIET, 0.7)
    top = stacked([edge, _framed(Strip(_PADDING), width)])
    name = words(f"{printout.character.name}, continued", inner, Style(9, bold=True))
    again = stacked([top, _framed(stacked([name, Strip(3)]), width)])
    strips = [_framed(each, width) for each in _contents(printout, inner, style)]
    strips[-1] = stacked([strips[-1], _framed(Strip(_PADDING / 2), width), edge, Strip(12)])
    return [
        replace(top, keep_with_next=True),
        strips[0],
        *(replace(each, resumed=again) for each in strips[1:]),
    ]


def _framed(strip: Strip, width: float) -> Strip:
    side = line(0, strip.height, QUIET, 0.7)
    return replace(
        joined([(0, 0, side), (width, 0, side), (_PADDING, 0, strip)]), keep_with_next=strip.keep_with_next
    )


def _contents(printout: Printout, width: float, style: Style) -> Iterator[Strip]:
    book, character = printout.book, printout.character
    kind = character.kind.capitalize() if printout.book.game.has_tiers else "NPC"
    group = f"group of {character.group_size}" if character.kind is Kind.MINION else ""
    level = f"Level {character.level}" if printout.book.game.has_expertise_picks else ""
    yield from together(identity(printout, dotted(kind, group, level), width, 40, 13))
    yield from tiles(printout.characteristics, width, 13)
    yield from tiles(printout.totals, width, 13)
    skills = [each for each in printout.skills if each.rank or each.skill.key in character.group_skills]
    lists = printed_lists(book, character)
    if character.credits:
        lists["Gear"].append(Entry(f"{character.credits:,} credits"))
    entries = {
        title: [strip for each in listed for strip in entry(_run_on(each), width, style)]
        for title, listed in lists.items()
    }
    sections = {
        # Beside soak and defence, with which it is looked up.
        WHEN_ATTACKED: entries.pop(WHEN_ATTACKED),
        "Group skills, by how many are standing" if group else "Skills": [
            (_group_skill if group else _skill)(each, width) for each in skills
        ],
        "Weapons": [strip for each in printout.weapons for strip in _weapon(printout, each, width)],
        **entries,
    }
    for title, strips in sections.items():
        if strips:
            yield heading(title, width, 7.5)
            yield from strips


def _run_on(what: Entry) -> Entry:
    """A card is short of room, so a text starts on the line of the details."""
    return replace(what, details=dotted(what.details, what.text), text="") if what.details else what


def _skill(skill: SkillLine, width: float) -> Strip:
    name = words(f"{skill.skill.name} {skill.rank}", width * 0.55, _TEXT)
    return beside((0, name), (width * 0.58, marks.pool(skill.pools[0], width * 0.42)), padding=0.8)


def _group_skill(skill: SkillLine, width: float) -> Strip:
    pools = []
    for size, pool in enumerate(skill.pools, 1):
        label = words(f"{size}{'+' if size > totals.MAX_GROUP_RANK else ''}", 20, SMALL)
        cell = beside((0, label), (label.width + 2, marks.pool(pool, width - 20)))
        pools.append(replace(cell, width=max(cell.width, (width - 12) / 4)))
    return stacked([words(skill.skill.name, width, _TEXT), wrapped(pools, width, 4), Strip(3)])


def _weapon(printout: Printout, weapon: WeaponLine, width: float) -> list[Strip]:
    about = item_entry(printout.book, weapon.item)
    name = words(about.name, width * 0.55, replace(_TEXT, bold=True))
    dice = marks.pool(weapon.pool, width * 0.42) if weapon.has_skill else Strip(0)
    figures = (f"{label} {value}" for label, value in weapon.figures.items())
    details = Entry(
        "", dotted(weapon.skill, *figures, weapon.qualities, about.details), about.text, about.boxes
    )
    return [
        replace(beside((0, name), (width * 0.58, dice)), keep_with_next=True),
        *entry(details, width, _TEXT),
    ]
