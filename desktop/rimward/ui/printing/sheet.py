"""A player character's sheet."""

from dataclasses import replace

from rimward.queries.printed_lists import dotted, item_entry, printed_lists, vehicle_entry
from rimward.queries.printout import Figure, Printout, SkillLine, WeaponLine
from rimward.rules.characters import ledger
from rimward.rules.characters.bubbles import Ranks
from rimward.rules.characters.levels import picks_allowed, picks_used
from rimward.rules.rolling.dice import Die
from rimward.rules.rulebook import Rulebook
from rimward.ui.printing import marks
from rimward.ui.printing.pages import Pages
from rimward.ui.printing.parts import entry, heading, identity, section, tiles, with_boxes
from rimward.ui.printing.strips import Strip, beside, line, ruled, stacked, together, wrapped
from rimward.ui.printing.trees import lay_out_tree
from rimward.ui.printing.words import BODY, SMALL, STRONG, fitted, words

_CAREER = "◆"
_SPARE_LINE = 16
_PITCH = marks.SIZE + 1


def lay_out_sheet(printout: Printout, pages: Pages) -> None:
    book, character, width = printout.book, printout.character, pages.width
    pages.add(identity(printout, f"Level {character.level}" if book.gated else "", width, 72, 24))
    pages.add(tiles(printout.characteristics, width, 20))
    if book.game.has_expertise_picks:
        picks = Figure("Expertise picks used", f"{picks_used(character)} of {picks_allowed(character, book)}")
        pages.add(tiles([*printout.totals, picks, *_wealth(printout)], width, 16))
    else:
        pages.add(tiles(printout.totals, width, 15))
    pages.add(_skills(printout, pages.half), 2)
    pages.add([Strip(4), _legend(printout, width)])
    pages.add(_weapons(printout, width))
    if not book.game.has_expertise_picks:
        pages.add([Strip(8, keep_with_next=True), *tiles(_wealth(printout), width, 15)])
    lists = printed_lists(book, character) | {
        "Vehicles": [vehicle_entry(book, each) for each in printout.vehicles]
    }
    blank = _blank_lines(book)
    strips = []
    for title in lists | blank:
        listed = [strip for each in lists.get(title, ()) for strip in entry(each, pages.half)]
        strips += section(title, listed + together([_spare(pages.half)] * blank.get(title, 0)), pages.half)
    pages.add(strips, 2)
    _fill_with_lines(pages)
    for tree in printout.trees:
        lay_out_tree(character, book, tree, pages)


def _blank_lines(book: Rulebook) -> dict[str, int]:
    """How many lines for a pencil follow each list."""
    return {"Gear": 4} | ({"Critical injuries": 3} if book.game.has_combat_rules else {})


def _spare(width: float) -> Strip:
    return stacked([Strip(_SPARE_LINE), line(width, 0)])


def _wealth(printout: Printout) -> list[Figure]:
    character = printout.character
    earned, available = ledger.earned(character.ledger), ledger.available(character.ledger)
    xp = (
        {"XP": available}
        if printout.book.game.has_expertise_picks
        else {"XP earned": earned, "XP to spend": available}
    )
    return [Figure(label, f"{amount:,}") for label, amount in {"Credits": character.credits, **xp}.items()]


def _skills(printout: Printout, width: float) -> list[Strip]:
    groups: dict[str, list[Strip]] = {}
    for each in printout.skills:
        groups.setdefault(each.skill.group, []).append(_skill(printout, each, width))
    return [
        strip
        for group, rows in groups.items()
        for strip in section(f"{group} skills" if len(groups) > 1 else "Skills", rows, width)
    ]


def _skill(printout: Printout, skill: SkillLine, width: float) -> Strip:
    book = printout.book
    pool_at = width - (70 if printout.book.game.has_symbols else 48)
    room = min(max(len(book.bubbles), 5), 6) * _PITCH
    bubbles_at = pool_at - room - 4
    short_at = bubbles_at - 20
    row = beside(
        (0, words(_CAREER if skill.is_career else "", 8, SMALL)),
        (7, fitted(skill.skill.name, short_at - 9, STRONG if skill.rank else BODY)),
        (short_at, fitted(book.characteristic[skill.characteristic].name[:3].upper(), 20, SMALL)),
        (bubbles_at, marks.bubbles(Ranks.of(book, printout.character.level, skill.rank), room)),
        (pool_at, marks.pool(skill.pools[0], width - pool_at, starred=skill.is_modified)),
        padding=1.9 if printout.book.game.has_symbols else 3.5,
    )
    return ruled(row, width)


def _legend(printout: Printout, width: float) -> Strip:
    def key(mark: Strip, meaning: str) -> Strip:
        return beside((0, mark), (mark.width + 2, words(meaning, width, SMALL)), (0, Strip(marks.SIZE)))

    used = {die for skill in printout.skills for pool in skill.pools if pool for die in pool.dice}
    keys = [key(marks.die(die), die.label) for die in Die if die in used and die.is_narrative]
    if any(skill.is_career for skill in printout.skills):
        keys.append(key(words(_CAREER, width, SMALL), "career skill"))
    if printout.book.gated:
        keys.append(key(marks.bubble("", locked=True), "locked until the level in it"))
    if any(skill.is_modified for skill in printout.skills):
        keys.append(key(words("*", width, SMALL), "changed by a talent, gear, an injury or load"))
    return wrapped(keys, width, 9)


def _weapons(printout: Printout, width: float) -> list[Strip]:
    if not printout.weapons:
        return []
    titles = ["Weapon", "Skill", *printout.weapons[0].figures, "Roll"]
    places = [0, 0.31, 0.5, 0.6, 0.68, 0.8] if printout.book.game.has_combat_rules else [0, 0.45, 0.7, 0.85]
    columns = [(a * width, (b - a) * width - 4) for a, b in zip(places, [*places[1:], 1], strict=True)]
    cells = [(x, words(title, room, SMALL)) for title, (x, room) in zip(titles, columns, strict=True)]
    rows = [strip for each in printout.weapons for strip in _weapon(printout, each, columns, width)]
    return section("Weapons", rows, width, beside(*cells))


def _weapon(
    printout: Printout, weapon: WeaponLine, columns: list[tuple[float, float]], width: float
) -> list[Strip]:
    about = item_entry(printout.book, weapon.item)
    texts = [(about.name, STRONG), *((text, BODY) for text in (weapon.skill, *weapon.figures.values()))]
    cells = [(x, words(text, room, style)) for (text, style), (x, room) in zip(texts, columns, strict=False)]
    if weapon.has_skill:
        cells.append((columns[-1][0], marks.pool(weapon.pool, columns[-1][1])))
    details = dotted(weapon.qualities, about.details, about.text)
    below = with_boxes(details, about.boxes, width, replace(SMALL, size=7.5))
    strips = [stacked([Strip(2), beside(*cells)]), *below]
    strips[-1] = ruled(stacked([strips[-1], Strip(2)]), width)
    return [*together(strips[:2]), *strips[2:]]


def _fill_with_lines(pages: Pages) -> None:
    title = heading("At the table", pages.width)
    if (count := int((pages.room - title.height) // _SPARE_LINE)) >= 2:
        pages.add([title, *[_spare(pages.width)] * count])
