"""Filling in a sheet from labelled values, as tables and stat blocks have them."""

import re
from collections.abc import Callable
from functools import partial

from rimward.exchange.importers import stat_block
from rimward.exchange.importers.draft import KINDS, CharacterDraft
from rimward.exchange.importers.gm_labels import is_private, says_only_private
from rimward.exchange.importers.limits import MAX_LABEL
from rimward.exchange.importers.loose import bare, entries, is_blank, lines, prose, words
from rimward.exchange.importers.skill_names import names_in
from rimward.rules.characters.character import Kind
from rimward.rules.characters.credits import MAX_CREDITS
from rimward.rules.characters.ledger import MAX_XP, LedgerEntry, earned
from rimward.rules.characters.stats import Stat
from rimward.rules.characters.talent import Talent
from rimward.rules.definitions.origins import specializations_named
from rimward.rules.limits import stable_id
from rimward.rules.rulebook import MAX_LEVEL, Rulebook

NAME = ("name", "character", "charactername", "npc", "npcname", "pcname", "adversaryname", "pc")
KIND = ("type", "kind", "tier", "npctype", "adversarytype", "category")
TIERS = frozenset(KINDS)
GROUP_SKILLS = ("groupskills", "skillsgroup", "skillsgrouponly")
GEAR = ("weapons", "weapon", "gear", "equipment", "items", "inventory", "armour", "armor")
# The labels of free text that players see, unless a heading keeps it for the GM.
PROSE = (
    *("story", "description", "background", "backstory"),
    *("notes", "note", "concept", "role", "motivation", "tags"),
)
_HEADINGS = ("threshold", "thresholds", "current", "knowledge", "ranged", "piloting", "combat", "general")
_SPELLINGS = {
    Stat.WOUND_THRESHOLD: "woundthreshold woundsthreshold woundthresholds woundsthresholds woundsmax "
    "wthreshold wounds wound wt health hp",
    Stat.STRAIN_THRESHOLD: "strainthreshold strainthresholds strainmax sthreshold strain st",
    Stat.SOAK: "soak soakvalue",
    Stat.MELEE_DEFENCE: "meleedefence meleedefense defencemelee defensemelee meleedef "
    "mdef defm mdefence mdefense",
    Stat.RANGED_DEFENCE: "rangeddefence rangeddefense defenceranged defenseranged rangeddef "
    "rdef defr rdefence rdefense",
    Stat.FORCE_RATING: "forcerating force fr",
}
STATS = {spelling: stat for stat, spellings in _SPELLINGS.items() for spelling in spellings.split()}
_SKILL_RANK = re.compile(r"(?P<name>.*[^\s:=(\d])[\s:=]*\(?(?P<rank>\d+)\)?")
_RANK_SKILL = re.compile(r"(?P<rank>\d+)\s*(?P<name>\D+)")
_LONGEST_SKILL = 200


def _text(field: str, draft: CharacterDraft, value: object) -> None:
    draft.set(**{field: lines([getattr(draft.who, field), prose(value)], "\n\n")})


def _whole(field: str, low: int, high: int, draft: CharacterDraft, value: object) -> None:
    if (number := draft.number(field.replace("_", " ").capitalize(), value, low, high)) is not None:
        draft.set(**{field: number})


def _each(add: Callable[[CharacterDraft, object], None], draft: CharacterDraft, value: object) -> None:
    for entry in entries(value):
        add(draft, entry)


def _defence(draft: CharacterDraft, value: object) -> None:
    """Reads defence: melee and then ranged, or one number for both."""
    if isinstance(value, dict):
        for side, each in value.items():
            read_value(draft, f"{side} defence", each)
    elif not is_blank(value):
        pair = value if isinstance(value, list) else entries(words(value), "/|,;")
        if len(pair) in (1, 2):
            draft.total(Stat.MELEE_DEFENCE, pair[0])
            draft.total(Stat.RANGED_DEFENCE, pair[-1])
        else:
            draft.unclear.append(f"Defence: {words(value)}")


def _thresholds(draft: CharacterDraft, value: object) -> None:
    wounds, _, strain = words(value).partition("/")
    draft.total(Stat.WOUND_THRESHOLD, wounds)
    draft.total(Stat.STRAIN_THRESHOLD, strain)


def _skills(draft: CharacterDraft, value: object) -> None:
    for entry in [value] if isinstance(value, dict) else entries(value):
        if isinstance(entry, dict):
            for name, rank in entry.items():
                draft.skill(name, rank)
        elif len(text := words(entry).rstrip(".")) < _LONGEST_SKILL and (
            ranked := _SKILL_RANK.fullmatch(text) or _RANK_SKILL.fullmatch(text)
        ):
            draft.skill(ranked["name"], ranked["rank"])
        else:
            draft.skill(text, 1)


def _section(draft: CharacterDraft, value: object) -> None:
    if isinstance(value, dict):
        for label, each in value.items():
            read_value(draft, label, each)
    elif not is_blank(value):
        draft.unclear.append(words(value))


def _tags(draft: CharacterDraft, value: object) -> None:
    tags = [words(each) for each in entries(value)]
    species = [tag.partition(":")[2].strip() for tag in tags if tag.lower().startswith("species:")]
    draft.set(species=draft.who.species or ", ".join(species))
    _text("notes", draft, f"Tags: {', '.join(tags)}" if tags else "")


def _source(draft: CharacterDraft, value: object) -> None:
    parts = list(value.values()) if isinstance(value, dict) else value
    _text("notes", draft, "" if is_blank(parts) else f"Source: {words(parts)}")


def _xp(draft: CharacterDraft, value: object) -> None:
    """Reads all the XP that was earned. An exported sheet has a ledger already, which gains the rest."""
    who, total = draft.who, draft.number("XP", value, 0, MAX_XP)
    more = (total or 0) - earned(who.ledger)
    if more > 0:
        entry_id = stable_id(who.id, "earned", *(each.id for each in who.ledger))
        entry = LedgerEntry(draft.batch.today, more, "Earned before import", id=entry_id)
        draft.set(ledger=(*who.ledger, entry))
    elif more and total is not None:
        draft.unclear.append(f"XP: {total}, which is less than the ledger has")


def _adversary(draft: CharacterDraft, value: object) -> None:
    if ranks := draft.number("Adversary", value, 0, 20):
        others = (each for each in draft.who.talents if each.key != "ADV")
        draft.set(talents=(*others, Talent("Adversary", ranks=ranks)))


def _specializations(draft: CharacterDraft, value: object) -> None:
    names = map(words, entries(value))
    draft.set(specializations=specializations_named(names, draft.who.specializations))


_Reader = Callable[[CharacterDraft, object], None]
_LISTS: dict[str, _Reader] = {
    "talents talent": partial(_each, partial(stat_block.add_talent, is_ability=False)),
    "abilities ability specialabilities": partial(_each, partial(stat_block.add_talent, is_ability=True)),
    "weapons weapon": partial(_each, stat_block.add_weapon),
    "gear equipment items inventory armour armor": partial(_each, stat_block.add_gear),
    " ".join(("skills", *GROUP_SKILLS)): _skills,
    "tags": _tags,
    "specializations specialisations specialization specialisation": _specializations,
}
_OTHERS: dict[str, _Reader] = {
    "characteristics attributes derived": _section,
    "defence defense mrdefence mrdefense defencemr defensemr def mrdef defmr": _defence,
    "adversary": _adversary,
    "wtst woundsstrain": _thresholds,
    "story description background backstory": partial(_text, "story"),
    "source": _source,
    "notes note": partial(_text, "notes"),
    "concept role": partial(_text, "concept"),
    "species race": partial(_text, "species"),
    "career": partial(_text, "career"),
    "motivation": partial(_text, "motivation"),
    "level": partial(_whole, "level", 1, MAX_LEVEL),
    "credits": partial(_whole, "credits", -MAX_CREDITS, MAX_CREDITS),
    "morality": partial(_whole, "morality", 0, 100),
    "groupsize": partial(_whole, "group_size", 1, 999),
    "xp experience totalxp": _xp,
}
LISTS = {label for labels in _LISTS for label in labels.split()}
_READERS = {label: read for labels, read in (_LISTS | _OTHERS).items() for label in labels.split()}


def is_number_label(book: Rulebook, label: str) -> bool:
    names = names_in(book)
    return bool(names.characteristic(label) or bare(label) in (*STATS, "adversary") or names.skill(label))


def is_label(book: Rulebook, label: str) -> bool:
    plain = bare(label)
    fixed = plain in NAME or plain in KIND or plain in _READERS
    return fixed or is_number_label(book, label) or says_only_private(label)


def is_heading(book: Rulebook, text: str) -> bool:
    """Whether a text may stand over several labels."""
    return len(text) <= MAX_LABEL and (bare(text) in _HEADINGS or is_label(book, text))


def _gm_notes(draft: CharacterDraft, label: str, value: object) -> None:
    """Adds to the GM's notes, with the label if that is needed to make sense of the value."""
    if not is_blank(value):
        plain = says_only_private(label) and words(value).lower() not in ("yes", "no", "true", "false", "x")
        _text("gm_notes", draft, value if plain else f"{label}: {words(value)}")


def read_value(draft: CharacterDraft, label: str, value: object) -> None:
    names, plain = names_in(draft.batch.book), bare(label)
    if key := names.characteristic(label):
        draft.score(key, value)
    elif plain in STATS:
        draft.total(STATS[plain], value)
    elif plain in _READERS:
        _READERS[plain](draft, value)
    elif names.skill(label):
        draft.skill(label, value)
    elif is_private(label):
        _gm_notes(draft, label, value)
    elif not is_blank(value):
        draft.unclear.append(lines([label, words(value)], ": "))


def likely_kind(draft: CharacterDraft) -> Kind:
    """Guesses an adversary's kind: of them, only a nemesis has a strain threshold."""
    return Kind.NEMESIS if draft.totals.get(Stat.STRAIN_THRESHOLD) else Kind.RIVAL
