"""Telling what each line of a stat block is: a title, figures, the start of a list, or other text."""

import re
from collections.abc import Iterator

from rimward.exchange.importers import labels
from rimward.exchange.importers.blocks.figures import Row, read_row
from rimward.exchange.importers.blocks.tidying import BULLET, LOST_SYMBOL, depth, tidy_lines
from rimward.exchange.importers.gm_labels import says_only_private
from rimward.exchange.importers.loose import bare
from rimward.frozen import frozen
from rimward.rules.rulebook import Rulebook
from rimward.rules.text import MAX_NAME

SKILLS, GROUP_SKILLS, TALENTS, ABILITIES = "skills", "group skills", "talents", "abilities"
POWERS, GEAR, WEAPONS = "powers", "gear", "weapons"
_LISTS = {
    **dict.fromkeys(("skills", "skill", "expertise"), SKILLS),
    **dict.fromkeys(labels.GROUP_SKILLS, GROUP_SKILLS),
    **dict.fromkeys(("talents", "talent"), TALENTS),
    **dict.fromkeys(("abilities", "ability", "specialabilities", "talentsabilities"), ABILITIES),
    **dict.fromkeys(("forcepowers", "powers"), POWERS),
    **dict.fromkeys((*labels.GEAR, "weaponsandequipment", "weaponsequipment", "possessions"), GEAR),
    **dict.fromkeys(("weapons", "weapon", "attacks", "attack"), WEAPONS),
}
LISTS = frozenset(_LISTS.values())
ONE_LINERS = ("species", "race", "career", "credits", "source")
_OTHER_LABELS = (*labels.PROSE, *ONE_LINERS)
_TIER = r"(?:(?:minion|rival|nemesis|henchman|npc)s?(?: group)?(?:[ ,]{1,2}\(?(?:of |[x×] ?)?\d{1,3}\)?)?"
_TIER += r"|(?:npc,? )?level \d{1,2}(?: npc)?)"
_TITLES = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"(?P<name>.*?) ?(?P<sure>\[) ?(?P<tier>{_TIER}) ?\]:?",
        rf"(?P<sure>\[)(?P<tier>{_TIER})\] (?P<name>.+)",
        rf"(?P<name>)(?:(?:type|tier|kind): ?)?\(?(?P<tier>(?!level){_TIER})\)?",
        rf"(?P<name>.+?) ?[({{] ?(?P<tier>{_TIER}) ?[)}}]:?",
        rf"(?P<name>.+?)(?:[,:] ?| [–—|/-] |[–—]| (?=(?-i:[MRN])))(?P<tier>{_TIER})",
        rf"(?P<tier>(?!level){_TIER})(?::| [–—-]) (?P<name>.+)",
    )
]
_LABEL = re.compile(r"(?P<label>[^\W\d][^:]{0,30}?) ?(?::| [–—-] |$) ?(?P<rest>.*)")
_BARE_LABEL = re.compile(
    r"(?P<label>(?i:skills(?: \(group only\))?|talents|abilities|equipment)) (?P<rest>.*)"
)
_LEVEL_FIRST = re.compile(r"(?i)(level \d{1,2}),? ([^\d.]{3,60})")
# Where a line break belongs, in a text that has lost them.
_RUN_ON = re.compile(
    r"(?<!Group)(?<!Special)(?<!and)(?<![&,;•]) "
    r"(?=(?:Skills|Talents|Abilities|Equipment|SKILLS|TALENTS|ABILITIES|EQUIPMENT)(?i: \(group only\))?:)"
    r"|(?i:(?<=\[minion\])|(?<=\[rival\])|(?<=\[nemesis\]))(?<!^.......)(?<!^........)(?<!^.........):? "
    r"|(?<=[a-z)\"][.!?]) (?=\d \d \d \d \d \d|BRAWN\b|Brawn:? (?:\d|Agility))"
    r"|(?<=[a-z)]{3}\.) (?=[A-Z][^.:\[]{2,60} \[(?i:minion|rival|nemesis)\])"
)


@frozen
class Line:
    """One line. With a `tier` it may be a title, and with a `label` it starts a list or a text.

    `rest` is the name in a title, or what follows a label.
    """

    text: str
    tier: str = ""
    label: str = ""
    rest: str = ""
    row: Row | None = None
    # Whether nothing but a title looks like this.
    is_sure: bool = False

    @property
    def is_plain(self) -> bool:
        return not (self.tier or self.label or self.row or self.is_sure)

    @property
    def could_be_a_name(self) -> bool:
        text = self.text
        is_short = 0 < len(text) <= MAX_NAME and len(text.split()) <= 8 and not depth(text)
        return self.is_plain and is_short and text[-1] not in ".,;!?-" and not text.startswith(BULLET)


def read_lines(book: Rulebook, text: str) -> list[Line]:
    return [each for line in tidy_lines(text) for part in _RUN_ON.split(line) for each in _read(book, part)]


def _read(book: Rulebook, text: str) -> Iterator[Line]:
    plain = text.removeprefix(BULLET)
    if title := _title(plain.strip(f"{LOST_SYMBOL} ")):
        yield title
    elif labelled := _labelled(plain):
        yield labelled
    elif not depth(plain) and (row := read_row(book, plain)):
        yield Line(text, row=row)
    elif not book.game.has_tiers and (found := _LEVEL_FIRST.fullmatch(plain)):
        yield Line(found[1], row=read_row(book, found[1]))
        yield Line(found[2], label="concept", rest=found[2][0].upper() + found[2][1:])
    else:
        yield Line(text)


def _title(text: str) -> Line | None:
    if len(text) > 2 * MAX_NAME:
        return None
    for pattern in _TITLES:
        if (found := pattern.fullmatch(text)) and not depth(name := found["name"].strip()):
            name = re.sub(r"(?i)^name: ?", "", name)
            if not _labelled(name):
                return Line(text, tier=found["tier"], rest=name, is_sure="sure" in found.groupdict())
    return None


def _labelled(text: str) -> Line | None:
    found = _LABEL.fullmatch(text)
    if found and (":" in text[: found.end("label") + 2] or text[0].isupper()):
        label, rest = bare(found["label"]), found["rest"]
        if label == "name" and rest:
            return Line(text, rest=rest, is_sure=True)
        if label in _LISTS and (rest or text.endswith(":") or label not in ("armor", "armour", "weapon")):
            return Line(text, label=_LISTS[label], rest=rest)
        if ":" in text and (label in _OTHER_LABELS or says_only_private(found["label"])):
            return Line(text, label=found["label"], rest=rest)
    found = _BARE_LABEL.fullmatch(text)
    if found and text[0].isupper() and found["rest"][0].isupper() and not text.isupper():
        return Line(text, label=_LISTS[bare(found["label"])], rest=found["rest"])
    return None
