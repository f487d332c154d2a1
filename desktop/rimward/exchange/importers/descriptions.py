"""The texts of Star Wars Adversaries, for the talents, powers and qualities that sheets only name."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import TypeVar

from rimward.exchange.importers.batch import ImportBatch
from rimward.exchange.importers.loose import bare, keyed, lines, plain_name, prose, words
from rimward.exchange.importers.wording import name_and_ranks, power_named
from rimward.rules.characters.character import Character
from rimward.rules.characters.item import Item
from rimward.rules.characters.talent import ForcePower, Learned, Talent
from rimward.rules.definitions.keys import Defined, key_of
from rimward.rules.definitions.stock import stock_talents
from rimward.rules.games import GameKey
from rimward.rules.mechanisms.table import stock_name, stock_text

L = TypeVar("L", bound=Learned)
E = TypeVar("E", Talent, ForcePower, Item)
_SORT = "description"
_SOURCE = "swa:description:"
# OggDude's own texts only say where to look, some under a heading, and the importers add the last two.
_NO_DESCRIPTION = re.compile(r"(?im)(\A.{0,80}[^.\n]\n)?^(please )?see page .*|^(Chosen|Career skills): .*")
_PLACEHOLDER = re.compile(r"\{([^{}|]{1,40})(?:\|([^{}]{1,40}))?\}")
_BY_RANK = {"": "[ranks]", "words": "[ranks]", "times": "[ranks] times"}


def read_descriptions(batch: ImportBatch, entries: list[object], file: str) -> None:
    batch.expect(len(entries))
    batch.need_game(GameKey.NARRATIVE)
    seen: set[str] = set()
    # Of several under one name, the first that is nobody's own counts for everybody else.
    for given in sorted(map(keyed, entries), key=lambda each: bool(each.get("character"))):
        name, owner = " ".join(words(given["name"]).split()), bare(words(given.get("character")))
        if not (bare(name) and (text := _PLACEHOLDER.sub(_in_words, prose(given["description"])))):
            continue
        power = power_named(name)
        # The site shows such a text right after the name.
        text = f"{power or name} {text}" if text.startswith("(") else text
        talent = Talent(name, text=text)
        if is_quality := words(given.get("type")).lower() in ("active", "passive"):
            subject = f"quality {key_of(Defined.QUALITIES, name)}"
        else:
            subject = next(_subjects(ForcePower(power) if power else talent))
        if owner:
            batch.define(_SORT, f"{subject} of {owner}", text)
        if subject in seen:
            continue
        seen.add(subject)
        batch.define(_SORT, subject, text)
        if not is_quality and not _is_in_a_data_set(batch, talent):
            stock = stock_talents().get(talent.key)
            is_ability = stock.is_ability if stock else bool(owner or power or "abilit" in file.lower())
            batch.add_to_library(replace(talent, is_ability=is_ability, source_key=source_of(talent)))


def source_of(talent: Talent) -> str:
    """The source key that a talent has in the library while only its description is known."""
    return _SOURCE + next(_subjects(talent))


def _is_in_a_data_set(batch: ImportBatch, talent: Talent) -> bool:
    known = batch.talents_by_name.get(plain_name(talent.name))
    return bool(known and not known.source_key.startswith(_SOURCE))


def _in_words(placeholder: re.Match[str]) -> str:
    """Words for what the site fills in: `{ranks|boost}` reads `[Boost] per rank`.

    A number that goes by ranks stays in brackets, for each owner's copy to work out.
    """
    what, how = placeholder[1], placeholder[2] or ""
    if not what.startswith("rank"):
        return f"[{what}]"
    if how.startswith(("plus-", "multiply-")):
        return f"[ranks {how.replace('plus-', '+ ').replace('multiply-', '× ')}]"
    return _BY_RANK.get(how) or (f"[{how.capitalize()}] per rank" if how.islower() else how)


def _subjects(entry: Talent | ForcePower) -> Iterator[str]:
    """The keys under which an entry's description may be, the closest first."""
    if isinstance(entry, ForcePower):
        # Heal and Harm share a key, but each has its own text.
        yield from (f"power {bare(each)}" for each in (entry.name, *entry.name.split("/")))
    else:
        names = (entry.name, name_and_ranks(entry.name)[0], stock_name(Defined.TALENTS, entry.key))
        yield from (f"talent {plain_name(each)}" for each in names)


def has_own_words(entry: Learned | Item) -> bool:
    ours = stock_text(entry.table, entry.key) if isinstance(entry, Learned) else ""
    return bool(_NO_DESCRIPTION.sub("", entry.text.removeprefix(ours).strip()).strip())


def with_our_words(entry: L) -> L:
    """Puts the table's text before one that only names a page, and would hide it."""
    if has_own_words(entry) or not entry.text:
        return entry
    return replace(entry, text=lines([stock_text(entry.table, entry.key), entry.text]))


def described(batch: ImportBatch, entry: E, owner: str = "") -> E:
    """Gives a description to an entry that has no text of its own. An item gets those of its qualities."""
    if isinstance(entry, Item):
        texts = ((each.name, batch.definition(_SORT, f"quality {each.key}")) for each in entry.all_qualities)
        text, rest = lines(f"{name}: {text}" for name, text in texts if text), entry.text
    else:
        subjects = (each + whose for each in _subjects(entry) for whose in (f" of {bare(owner)}", ""))
        text = next(filter(None, (batch.definition(_SORT, each) for each in subjects)), "")
        rest = entry.text.removeprefix(stock_text(entry.table, entry.key)).strip()
    return entry if text in entry.text or has_own_words(entry) else replace(entry, text=lines([text, rest]))


def with_descriptions(batch: ImportBatch, who: Character) -> Character:
    return replace(
        who,
        talents=tuple(described(batch, each, who.name) for each in who.talents),
        powers=tuple(described(batch, each, who.name) for each in who.powers),
        items=tuple(described(batch, each) for each in who.items),
    )


def has_descriptions(batch: ImportBatch) -> bool:
    """Whether the files of this import have any."""
    return any(key.startswith(_SORT) for key in batch.new_definitions)
