"""Taking apart a weapon, a talent or a piece of gear as the books word it."""

import re
from collections.abc import Callable

from rimward.exchange.importers.loose import entries, outside_brackets
from rimward.rules.definitions.talent_names import tells_ranks

_FIGURE = re.compile(
    r"(?P<label>damage|dmg|dam|critical(?: rating)?|crit|range|skill|encumbrance|encum|enc)"
    r"\b\.?[\s:=]*(?P<value>.*)",
    re.IGNORECASE,
)
_FIGURE_KEYS = {"dam": "damage", "dmg": "damage", "cri": "critical", "ran": "range", "ski": "skill"}
_DAMAGE = re.compile(r"\b(damage|dmg|dam)\b\.?[\s:=]*(\+|\d|br|[-–—])", re.IGNORECASE)
_OTHER_FIGURE = re.compile(r"\b(crit|critical|range|ranged|melee|brawl|gunnery|lightsaber)\b", re.IGNORECASE)
_CREDITS = re.compile(r"(\d[\d,. ]{0,14}?) ?(?:credits?|creds?|cr)\.?", re.IGNORECASE)
_TIMES_FIRST = re.compile(r"(?P<count>\d{1,4}) ?(?:[x×] |×)(?P<name>\S.*)")
_TIMES_LAST = re.compile(r"(?P<name>.*\S) \(?[x×] ?(?P<count>\d{1,4})\)?")
_NUMBER_FIRST = re.compile(r"(?P<count>\d{1,4}) (?P<name>\S.*)")
_UNIT = re.compile(
    r"(m|km|cm|mm|kg|g|l|ft|lbs?|(kilo)?(met|lit)(er|re)s?|kilos?|feet|foot|days?'?|weeks?'?)\b"
)
_PLURAL = re.compile(r"[^(]*?[a-rt-z]s( of .*| ?\(.*)?")
_RANKED = re.compile(r"(.*?[^\s:–—-])(?::| [-–—]| [Rr]anks?)? ([1-9]|1\d|20)")
_RANK_FIRST = re.compile(r"([^()]*\S) (\d+) (\(.*\))")
_POWER = re.compile(r"force power ?[:(–-] ?([^)]+)\)?", re.IGNORECASE)
_GRADES = ("improved", "supreme", "master")
_FEW = 10


def last_bracket(text: str) -> tuple[str, str]:
    """The words before the bracket that ends a text, and those within it, if there is one."""
    text = text.rstrip(". ")
    depth = 0
    for at in range(len(text) - 1, 0, -1):
        depth += (text[at] in ")]") - (text[at] in "([")
        if depth <= 0:
            return (text[:at].strip(), text[at + 1 : -1].strip()) if text[at] in "([" else (text, "")
    return text, ""


def weapon_figures(text: str) -> dict[str, object] | None:
    """The parts of `Blaster (Ranged [Light]; Damage 6; Critical 3; Range [Medium]; Stun setting)`.

    Those without a label are under `rest`. None if the text is not worded as a weapon.
    """
    name, inside = last_bracket(text)
    if not (name and _DAMAGE.search(inside) and _OTHER_FIGURE.search(inside)):
        return None
    figures: dict[str, object] = {"name": name}
    rest = []
    for part in map(str, entries(inside, ";\n" if ";" in inside else ",\n")):
        found = _FIGURE.fullmatch(part)
        key = _FIGURE_KEYS.get(found["label"][:3].lower(), "encumbrance") if found else ""
        if found and key not in figures:
            value, *more = map(str, entries(found["value"], ",") or [""])
            figures[key] = value.strip("[]() ")
            rest += more
        else:
            rest.append(part)
    return figures | {"rest": rest}


def alternatives(text: str) -> list[str]:
    """Cuts `Rifle (…) or pistol (…)` into its weapons. Any other text stays whole."""
    parts = outside_brackets(text, r"(?<=\))\s+(?:or|and)\s+")
    return parts if weapon_figures(parts[0]) else [text]


def credits_in(text: str) -> str | None:
    found = _CREDITS.fullmatch(text)
    return found[1] if found else None


def count_and_name(text: str, is_known: Callable[[str], bool]) -> tuple[int | None, str]:
    """Reads `3 x rations`, `Rations ×3` or `2 stimpacks`.

    In `20 m rope` and `434 Deathhammer` the number is no count.
    """
    if found := _TIMES_FIRST.fullmatch(text) or _TIMES_LAST.fullmatch(text):
        return int(found["count"]), found["name"]
    found = _NUMBER_FIRST.fullmatch(text)
    if found and not is_known(text) and not _UNIT.match(found["name"]):
        count, name = int(found["count"]), found["name"]
        if count < _FEW or _PLURAL.fullmatch(name) or is_known(name):
            return count, name
    return None, text


def name_and_description(text: str, is_choice: Callable[[str], bool]) -> tuple[str, str]:
    """Parts `Adversary 1 (attacks are upgraded)` or `Durable 2: lowers critical rolls`.

    A bracket that holds a grade or a choice, as in `Parry (Improved)` or `Knack 2 (Computers)`, stays in
    the name.
    """
    name, inside = last_bracket(text)
    if inside:
        qualifies = inside.lower() in _GRADES or tells_ranks(inside) or is_choice(inside)
        short = len(inside.split()) <= (3 if inside[0].isupper() else 1) and not _RANKED.fullmatch(name)
        if not (qualifies or short):
            return name, inside
    name, *rest = outside_brackets(text, r"(?<![Pp]ower): | [–—] ")
    description = text[len(name) :].lstrip(":–— ")
    return (name, description) if rest and len(description.split()) > 3 else (text.rstrip(". ") or text, "")


def power_named(text: str) -> str | None:
    """The name in `Force Power: Move` or `Force power (Move)`."""
    return found[1] if (found := _POWER.fullmatch(text)) else None


def name_and_ranks(name: str) -> tuple[str, int | None]:
    """Reads `Grit 2`, `Parry (Improved) 3` or `Parry 3 (Improved)`."""
    turned = _RANK_FIRST.fullmatch(name)
    ranked = _RANKED.fullmatch(f"{turned[1]} {turned[3]} {turned[2]}" if turned else name)
    return (ranked[1], int(ranked[2])) if ranked else (name, None)
