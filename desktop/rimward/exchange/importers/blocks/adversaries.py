"""Making adversaries of the stat blocks in a text."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby

from rimward.errors import Refusal
from rimward.exchange.importers import labels, stat_block, wording
from rimward.exchange.importers.batch import ImportBatch, Imported
from rimward.exchange.importers.blocks import figures, lines
from rimward.exchange.importers.blocks.cutting import Block, Section, blocks_in
from rimward.exchange.importers.blocks.equipment import add_equipment
from rimward.exchange.importers.blocks.lists import entries_of
from rimward.exchange.importers.blocks.tidying import LOST_SYMBOL, out_of_capitals, unwrapped
from rimward.exchange.importers.blocks.vehicles import without_vehicles
from rimward.exchange.importers.draft import CharacterDraft
from rimward.exchange.importers.limits import MAX_BLOCK_TEXT, MAX_PASTED
from rimward.exchange.importers.loose import bare
from rimward.exchange.importers.notes import some
from rimward.exchange.importers.skill_names import names_in
from rimward.rules.characters import creation
from rimward.rules.characters.character import Character, Kind
from rimward.rules.characters.stats import Stat, block_stats
from rimward.rules.characters.talent import Talent
from rimward.rules.games import GameKey
from rimward.rules.mechanisms.does import Does
from rimward.rules.text import folded, listed

UNNAMED = "Unnamed adversary"
# Characteristics that only one game has.
_TELLING = {
    GameKey.NARRATIVE: ("brawn", "cunning", "presence"),
    GameKey.D20: ("str(ength)?", "aim", "tac(tics)?"),
}
_TIERS = {"minion": Kind.MINION, "rival": Kind.RIVAL, "henchman": Kind.RIVAL, "nemesis": Kind.NEMESIS}
_INCLUDED = re.compile(r"(?i)(?<!not )\b(included|already (added|applied|counted|factored))\b")
_BONUS = re.compile(r"(.+?):? \(?([+-]\d{1,2})\)?")
_LIST_LABEL = re.compile(r"(?im)^\W{0,4}(skills|talents|abilities|equipment)( \(group only\))?\**:[^\t,;]")


def has_labelled_lists(text: str) -> bool:
    """Whether a text has a line such as `Skills: Cool 1`, which no table has."""
    return bool(_LIST_LABEL.search(text))


def read_text(batch: ImportBatch, text: str) -> bool:
    """Reads a file's stat blocks into the batch, and says whether it had any."""
    blocks = _blocks(batch, text, MAX_BLOCK_TEXT)
    turns = Counter[str]()
    for block in blocks:
        name = out_of_capitals(block.name) or UNNAMED
        turns[key := folded(name)] += 1
        # Namesakes in one file, such as a minion and a rival, are different adversaries.
        source_key = f"text:{key}" + (f" #{turns[key]}" if turns[key] > 1 else "")
        made = _adversary(CharacterDraft.new(batch, name, source_key), block)
        batch.imported.append(Imported(made, by_name=True))
    return bool(blocks)


def read_pasted(batch: ImportBatch, text: str) -> list[Character]:
    """The adversaries of a pasted text. They are new ones, which no later import updates."""
    blocks = _blocks(batch, text, MAX_PASTED)
    return [
        _adversary(CharacterDraft(batch, Character(out_of_capitals(each.name) or UNNAMED)), each)
        for each in blocks
    ]


def _blocks(batch: ImportBatch, text: str, most: int) -> list[Block]:
    if len(text) > most:
        raise Refusal(f"A text of stat blocks can have at most {most:,} characters; this has {len(text):,}.")
    text, vehicles = without_vehicles(batch.book, text)
    for game, words in _TELLING.items():
        found = [re.search(rf"(?i)\b{word}\b", text) for word in words]
        if all(found) and not any(names_in(batch.book).characteristic(each[0]) for each in found if each):
            own = (re.search(rf"(?i)\b{re.escape(each.name)}\b", text) for each in batch.book.characteristics)
            starts = [each.start() for each in found if each]
            if max(starts) - min(starts) < 120 and not all(own):
                batch.need_game(game)
    blocks = blocks_in(batch.book, text)
    batch.expect(len(blocks))
    if vehicles:
        left_out = f"Left out: {some(vehicles)}. Vehicles cannot be read; add them on the Vehicles screen."
        if not blocks:
            raise Refusal(left_out)
        batch.remarks.append(left_out)
    return blocks


def _adversary(draft: CharacterDraft, block: Block) -> Character:
    tier = next((kind for word, kind in _TIERS.items() if block.tier.lower().startswith(word)), None)
    _read_figures(draft, block, tier)
    draft.set(story="\n\n".join(_paragraphs(block.description)))
    # Weapons come first, so that `3 frag grenades` among the gear finds the one that is there.
    for section in sorted(block.sections, key=lambda each: each.label == lines.GEAR):
        _read_section(draft, section)
    _set_kind(draft, block, tier)
    draft.set(
        items=tuple(replace(each, name=each.name[0].upper() + each.name[1:]) for each in draft.who.items),
        talents=tuple(map(_counted_once, draft.who.talents)),
    )
    _note_gaps(draft, block)
    return draft.finish()


def _paragraphs(text: Sequence[str]) -> Iterator[str]:
    return (unwrapped(paragraph) for is_text, paragraph in groupby(text, bool) if is_text)


def _read_figures(draft: CharacterDraft, block: Block, tier: Kind | None) -> None:
    book = draft.batch.book
    found = figures.read_figures(book, block.rows, has_strain=tier is Kind.NEMESIS if tier else None)
    draft.unclear += found.unclear
    for heading, number in found.values.items():
        if heading in book.characteristic:
            draft.score(heading, number)
        elif heading in (figures.LEVEL, figures.GROUP_SIZE, figures.ADVERSARY):
            labels.read_value(draft, heading, number)
        elif heading in block_stats(book) or (heading == Stat.SILHOUETTE and book.game.has_combat_rules):
            draft.total(Stat(heading), number)
        else:
            draft.unclear.append(f"{Stat(heading).label}: {number}")


def _read_section(draft: CharacterDraft, section: Section) -> None:
    label, game = section.label, draft.batch.book.game
    if label not in lines.LISTS:
        text = unwrapped(section.lines)
        labels.read_value(draft, label, text.rstrip(".") if bare(label) in lines.ONE_LINERS else text)
        return
    if section.open:
        draft.unclear.append(f"A bracket is not closed in the {label}: {unwrapped(section.lines)}")
    for entry in entries_of(section):
        if label in (lines.SKILLS, lines.GROUP_SKILLS):
            _add_skill(draft, entry)
        elif label in (lines.GEAR, lines.WEAPONS):
            entry = entry.lower() if entry.isupper() and len(entry) > 5 else entry
            add_equipment(draft, entry, is_weapon=label == lines.WEAPONS)
        elif not game.has_talents:
            # The game has no talents, so they are for the GM to read.
            labels.read_value(draft, "notes", entry)
        else:
            entry = out_of_capitals(entry[0].upper() + entry[1:])
            _add_talent(draft, entry, label)


def _add_talent(draft: CharacterDraft, entry: str, label: str) -> None:
    name, text = wording.last_bracket(entry)
    if label == lines.POWERS and not wording.power_named(name):
        name, _, explained = name.partition(": ")
        power = {"name": f"Force Power: {name}", "description": text or explained}
        stat_block.add_talent(draft, power, is_ability=True)
    else:
        stat_block.add_talent(draft, entry, is_ability=label != lines.TALENTS)


def _add_skill(draft: CharacterDraft, entry: str) -> None:
    """Adds a skill. In the d20 game a number with a sign is the whole bonus, attribute and all."""
    book = draft.batch.book
    bonus = None if book.game.has_symbols else _BONUS.fullmatch(entry)
    if bonus and (skill := names_in(book).skill(bonus[1])):
        attribute = draft.scores.get(book.skill[skill.key].characteristic, 0)
        if int(bonus[2]) < attribute:
            draft.unclear.append(f"{entry} is less than its attribute alone, and is taken for expertise")
            attribute = 0
        draft.skill(bonus[1], int(bonus[2]) - attribute)
    else:
        labels.read_value(draft, "skills", [entry])


def _set_kind(draft: CharacterDraft, block: Block, tier: Kind | None) -> None:
    if number := re.search(r"\d+", block.tier):
        is_level = "level" in block.tier.lower()
        if is_level or tier is Kind.MINION:
            labels.read_value(draft, "level" if is_level else "group size", number[0])
        else:
            draft.unclear.append(f"Type: {block.tier}")
    if not draft.batch.book.game.has_tiers:
        draft.set(kind=Kind.RIVAL)
    elif tier:
        draft.set(kind=tier)
    elif any(each.label == lines.GROUP_SKILLS for each in block.sections):
        draft.set(kind=Kind.MINION)
    else:
        draft.kind("", labels.likely_kind(draft))


def _counted_once(talent: Talent) -> Talent:
    """Takes its damage from a talent whose text says that the weapons' figures have it already."""
    rules = tuple(each for each in talent.rules if each.does is not Does.DAMAGE)
    return (
        replace(talent, own_rules=rules)
        if rules != talent.rules and _INCLUDED.search(talent.text)
        else talent
    )


def _note_gaps(draft: CharacterDraft, block: Block) -> None:
    """Notes what the block lacks or has left over. A missing threshold is that of a blank sheet."""
    book = draft.batch.book
    if not block.name:
        draft.unclear.append("No name")
    if missing := [each.name for each in book.characteristics if each.key not in draft.scores]:
        draft.unclear.append(f"No {listed(missing, 'or')}; taken as {book.game.usual_characteristic}")
    for stat, usual in creation.blank(replace(draft.who, characteristics=draft.scores), book).bases.items():
        if stat not in draft.totals:
            draft.totals[stat] = usual
            draft.unclear.append(f"No {stat.called(book).lower()}; taken as {usual}")
    if block.lost_symbols:
        draft.unclear.append(f"Some dice symbols did not survive copying, and are marked {LOST_SYMBOL}")
    draft.unclear += [f"Passed over: {each}" for each in _paragraphs(block.strays)]
