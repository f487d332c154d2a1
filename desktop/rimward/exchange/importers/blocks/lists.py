"""The entries of a stat block's lists, whether they run on with commas or have a line each."""

import re
from collections.abc import Iterator

from rimward.exchange.importers.blocks.cutting import Section
from rimward.exchange.importers.blocks.lines import ABILITIES, GEAR, POWERS, TALENTS, WEAPONS
from rimward.exchange.importers.blocks.tidying import BULLET, depth, unwrapped
from rimward.exchange.importers.loose import entries, is_blank, outside_brackets
from rimward.exchange.importers.wording import weapon_figures

# `Durable 2: lowers critical rolls, to no less than 1.`
_EXPLAINED = re.compile(r"(?!(?i:force power):)[A-Z][^,.:;(]{1,50}(\([^()]{1,20}\))?(:| [–—]) \S+ \S+ \S+")
_LIST_OF_NAMES = re.compile(r"[^,]{1,60}(, [A-Z][^,]*)+")
_AFTER_A_COLON = re.compile(r"([^():,]{2,60})(?::| [–—-]) (.*)")
_ENDS_AN_ENTRY = re.compile(r"(\)|\.|[^\W\d]\)? \d{1,2})$")


def entries_of(section: Section) -> list[str]:
    found: list[str] = []
    for run in map(unwrapped, _runs(section)):
        if weapon := _as_a_weapon(run):
            found.append(weapon)
        elif _is_explained(section, run) and not _LIST_OF_NAMES.fullmatch(run):
            found.append(run)
        else:
            sentences = outside_brackets(run, r"(?<=\))\. | and (?=[\d,]+ credits)")
            found += [str(each) for sentence in sentences for each in entries(sentence)]
    found = [re.sub(r"(?i)^(and|&) ", "", each) for each in found]
    found = [each if _is_explained(section, each) else each.rstrip(". ") for each in found]
    return [each for each in found if not is_blank(each)]


def _as_a_weapon(text: str) -> str:
    """`Blaster: Ranged (Light), Damage 6, Critical 3` in the books' wording, if the text is such a line."""
    found = _AFTER_A_COLON.fullmatch(text.rstrip("."))
    worded = f"{found[1]} ({found[2]})" if found and not weapon_figures(text) else ""
    return worded if weapon_figures(worded) and worded.lower().count("crit") <= 1 else ""


def _is_explained(section: Section, text: str) -> bool:
    return section.label in (TALENTS, ABILITIES, POWERS) and bool(_EXPLAINED.match(text))


def _runs(section: Section) -> Iterator[list[str]]:
    """The section's lines, grouped so that no entry lies in two groups."""
    lines = [each for each in section.lines if each]
    has_bullets = any(each.startswith(BULLET) for each in lines)
    has_a_line_each = not section.lines[0] and len(outside_brackets(" ".join(lines), ",")) == 1
    run: list[str] = []
    opened = 0
    for line in lines:
        if not run or line.startswith(BULLET):
            starts = True
        elif opened or has_bullets or run[-1][-1] in ",;-":
            starts = False
        elif _is_explained(section, run[0]):
            starts = _is_explained(section, line) and run[-1].endswith((".", ")"))
            starts = starts or (_is_explained(section, line) and len(run) == 1 and not section.lines[0])
        else:
            is_gear = section.label in (GEAR, WEAPONS)
            begins = line[0].isupper() or (is_gear and line[0].isdigit())
            ended = run[-1].endswith((")", ".")) if is_gear else _ENDS_AN_ENTRY.search(run[-1])
            starts = begins and bool(has_a_line_each or ended or _as_a_weapon(line) or _as_a_weapon(run[-1]))
        if starts and run:
            yield run
            run, opened = [], 0
        run.append(line.removeprefix(BULLET))
        opened = max(opened + depth(line), 0)
    if run:
        yield run
