"""Writes a character out as a stat block, in the layouts that PDFs and people give."""

import re
import textwrap

from rimward.rules.characters import totals
from rimward.rules.characters.character import Kind
from rimward.rules.characters.stats import BLOCK_STATS, DEFENCES, Stat


def _weapon(item, book):
    weapon = item.weapon
    skill = book.skill[weapon.skill].name.replace("(", "[").replace(")", "]") if weapon.skill else ""
    parts = [
        skill,
        f"Damage {'+' * weapon.adds_brawn}{weapon.damage}",
        f"Critical {weapon.critical or '-'}",
        f"Range [{weapon.range.capitalize()}]",
        ", ".join(map(str, weapon.qualities)),
    ]
    return f"{item.name} ({'; '.join(filter(None, parts))})"


def _item(item, book):
    count = f"{item.count}x " if item.count != 1 else ""
    if item.weapon:
        return count + _weapon(item, book)
    return count + item.name + (f" (+{item.soak} soak)" if item.soak and "oak" not in item.name else "")


def _talent(talent):
    text = re.sub(r"[()\[\]]", "", " ".join(talent.text.split()))
    return talent.name + f" {talent.ranks}" * (talent.ranks > 1) + f" ({text})" * (len(text.split()) > 3)


def _lists(who, book):
    def skill(key):
        linked = f" ({book.characteristic[who.linked[key]].name})" if key in who.linked else ""
        return f"{book.skill[key].name}{linked} {who.ranks.get(key, '')}".strip()

    label = "Skills (group only)" if who.kind is Kind.MINION else "Skills"
    powers = [f"Force Power: {each.name}" for each in who.powers]
    return {
        label: [skill(key) for key in who.group_skills or who.ranks],
        "Talents": [_talent(each) for each in who.talents if not each.is_ability],
        "Abilities": [_talent(each) for each in who.talents if each.is_ability] + powers,
        "Equipment": [_item(each, book) for each in who.items]
        + [f"{who.credits:,} credits"] * bool(who.credits),
    }


def _figures(who, book):
    scores = {each.name: str(totals.characteristic(who, each.key).value) for each in book.characteristics}
    stats = {"Soak Value": Stat.SOAK, "W. Threshold": Stat.WOUND_THRESHOLD}
    stats |= {"S. Threshold": Stat.STRAIN_THRESHOLD} if who.kind is Kind.NEMESIS else {}
    derived = {label: str(totals.stat(who, stat).value) for label, stat in stats.items()}
    derived["M/R Defense"] = " | ".join(str(totals.stat(who, each).value) for each in DEFENCES)
    force = totals.stat(who, Stat.FORCE_RATING).value
    has_talent = any(each.key == "FORCERAT" for each in who.talents)
    return scores, derived, [f"Force Rating {force}"] if force and not has_talent else []


def _narrow(text, width):
    """Wraps as a justified column does, breaking long words with a hyphen."""
    lines = [""]
    for word in text.split():
        room = width - len(lines[-1]) - 1
        if len(word) <= room:
            lines[-1] = f"{lines[-1]} {word}".strip()
        elif room >= 4 and len(word) >= room + 3 and re.fullmatch("[a-z]{4}", word[room - 3 : room + 1]):
            lines[-1:] = [f"{lines[-1]} {word[: room - 1]}-", word[room - 1 :]]
        else:
            lines.append(word)
    return lines


def written(who, book, layout):
    scores, derived, force = _figures(who, book)
    lists = _lists(who, book)
    title, story = f"{who.name} [{who.kind.capitalize()}]", " ".join(who.story.split())
    heads, numbers = (
        [" ".join(each) for each in pair] for pair in ((scores, derived), (scores.values(), derived.values()))
    )
    prose = [f"{label}: {', '.join(each) or 'None'}." for label, each in lists.items()]
    both = scores | derived
    if layout == "book":
        wrapped = [line for each in prose for line in _narrow(each, 52)]
        wrapped[2:2] = ["412", "PEOPLE OF THE RIM"]
        top = [title.upper(), *_narrow(story, 52), numbers[0], heads[0].upper(), heads[1].upper(), numbers[1]]
        text = "\n".join([*top, *force, *wrapped])
        return text.replace("fi", "ﬁ").replace("fl", "ﬂ").replace("'", "’")
    if layout == "numbers first, a line each":
        cells = [line for label, number in both.items() for line in (number, label.upper())]
        return "\n".join(
            [title, *cells, *force, *(line for each in prose for line in textwrap.wrap(each, 40))]
        )
    if layout == "headings first":
        return "\n".join([who.name, f"[{who.kind.upper()}]", story, *heads, *numbers, *force, *prose, ""])
    if layout == "no headings":
        return "\n".join([title, story, *numbers, *force, *prose])
    if layout == "one line":
        return " ".join([title, *(f"{label} {number}" for label, number in both.items()), *force, *prose])
    assert layout == "typed"
    bullets = [line for label, each in lists.items() for line in (f"**{label}:**", *(f"- {x}" for x in each))]
    pairs = [", ".join(f"{label}: {number}" for label, number in each.items()) for each in (scores, derived)]
    return "\n".join([f"## {who.name} ({who.kind})", "", story, "", *pairs, *force, "", *bullets, ""])


LAYOUTS = ("book", "numbers first, a line each", "headings first", "no headings", "one line", "typed")


def essentials(who, book):
    """All of a character that dice are rolled with."""

    def plain(name):
        return re.sub(r"\W", "", name.lower())

    return {
        "name": plain(who.name),
        "kind": who.kind,
        "characteristics": [totals.characteristic(who, key).value for key in book.characteristic],
        "totals": [
            totals.stat(who, each).value
            for each in BLOCK_STATS
            if who.has_strain or each != Stat.STRAIN_THRESHOLD
        ],
        "skills": (who.ranks, set(who.group_skills), who.linked),
        "talents": sorted((each.key, each.ranks) for each in who.talents),
        "powers": sorted(each.key for each in who.powers),
        "weapons": sorted(
            (
                plain(item.name),
                item.count,
                w.skill,
                w.damage,
                w.adds_brawn,
                w.critical,
                w.range,
                [(q.key, q.rating) for q in w.qualities],
            )
            for item in who.items
            if (w := item.weapon)
        ),
        "gear": sorted((plain(each.name), each.count) for each in who.items if not each.weapon),
        "credits": who.credits,
    }


TOLL_KEEPER = """TOLL KEEPER [NEMESIS]
Owns the only bridge, and a riﬂ e
to match.
3 2 2 4 3 1
BRAWN AGILITY INTELLECT CUNNING WILLPOWER PRESENCE
SOAK VALUE W. THRESHOLD S. THRESHOLD M/R DEFENSE
5 16 13 1 | 1
Skills: Coercion 3, Knowledge (Under-
world) 1, Ranged (Heavy)
2.
Talents: Adversary 2 (attacks on him are upgraded, twice), Force
Rating 2, Toughened 1.
Abilities: Force Power: Sense (feels who is on the bridge).
Equipment: Long riﬂe (Ranged [Heavy]; Damage 9; Criti-
cal 3; Range [Long]; Auto-
ﬁre, Pierce 1), plated coat
(+2 soak, +1 defense), 2 smoke bombs, 1,200 credits.
"""
D20_BLOCK = """Oda Rusk
Level 5 salvage boss
STR +2, AGI −1, AIM +3, INT 1, TAC +2, WIL 0
Health 30
Skills: Intimidation 2, Marksmanship +5
Abilities: Sees in the dark
Equipment: Sidearm (Marksmanship; 1d6+1), cold suit, 40 credits
"""
