"""English nouns and numbers in a sentence: plurals, articles and number words."""

import re

UNITS = (
    *("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "eleven"),
    *("twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"),
)
_IRREGULAR = {"knife": "knives", "staff": "staves", "sman": "smen", "wman": "wmen", "woman": "women"}
_UNCOUNTED = ("armour", "armor", "clothing", "gear", "equipment", "spice", "ammunition")
_SPELT_UP_TO = 12


def in_words(number: int) -> str:
    """`four` for a small number, and `1,200` for a large one."""
    return UNITS[number] if 0 <= number <= _SPELT_UP_TO else f"{number:,}"


def _head(name: str) -> tuple[str, str]:
    """A name cut after the noun that is counted: `Crate`, and ` of spice`."""
    found = re.search(r" of | \(", name)
    return (name[: found.start()], name[found.start() :]) if found else (name, "")


def _has_no_plural(noun: str) -> bool:
    return noun.lower().endswith(_UNCOUNTED) or bool(re.search(r"[^su]s$", noun))


def plural(name: str) -> str:
    """`Crate of spice` is `Crates of spice`, and `Binders` stays as it is."""
    noun, rest = _head(name)
    if _has_no_plural(noun):
        return name
    for one, many in _IRREGULAR.items():
        if noun.endswith(one):
            return noun.removesuffix(one) + many + rest
    if re.search("[^aeiou]y$", noun):
        return f"{noun[:-1]}ies{rest}"
    return noun + ("es" if re.search("(s|x|z|ch|sh)$", noun) else "s") + rest


def singulars(name: str) -> list[str]:
    """What a name may be the plural of, the likeliest first."""
    noun, rest = _head(name)
    endings = [(f"{many}$", one) for one, many in _IRREGULAR.items()]
    endings += [("(?<=[^aeiou])ies$", "y"), ("(?:(?<=ss|ch|sh)|(?<=x))es$", ""), ("(?<![su])s$", "")]
    made = (re.sub(many, one, noun, flags=re.IGNORECASE) for many, one in endings)
    return [each + rest for each in made if each and each != noun]


def so_many(count: int, name: str) -> str:
    """`a Stimpack`, `two Stimpacks`, `Binders`."""
    if count != 1 and _head(name)[0].lower().endswith(_UNCOUNTED):
        return f"{count:,} × {name}"
    if count != 1:
        return f"{in_words(count)} {plural(name)}"
    noun = _head(name)[0]
    if _has_no_plural(noun) or re.search(r"^(?:the|an?) |['’]s ", noun, re.IGNORECASE):
        return name
    return f"{'an' if re.match('[aeio]|u[nmlp]', name.lower()) else 'a'} {name}"
