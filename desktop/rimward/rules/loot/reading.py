"""Reading loot as a GM writes it: `1,200 credits, 2 stimpacks and a hold-out blaster`."""

import re
from collections.abc import Iterator
from dataclasses import replace

from rimward.errors import Refusal
from rimward.frozen import frozen
from rimward.rules.characters.credits import MAX_CREDITS
from rimward.rules.characters.item import Item
from rimward.rules.definitions.keys import Defined, names_in_row, rows
from rimward.rules.definitions.library import Library
from rimward.rules.loot.counts import leading_count
from rimward.rules.loot.goods import MOST_IN_A_PILE, Goods
from rimward.rules.nouns import singulars
from rimward.rules.text import clean_name, clean_text, spelling, within
from rimward.rules.trees.tree import COPIED

MAX_WORDS, MAX_FINDS = 2000, 50
# A comma within a number or within brackets parts nothing.
_PIECE = re.compile(r"(?:\([^()]*\)|(?<=[0-9]),(?=[0-9]{3}(?![0-9]))|[^,;\n])+")
_AND = re.compile(r" (?:and|plus|&|\+) (?![^(]*\))", re.IGNORECASE)
_LEAD = re.compile(r"^(?:[-*•] |(?:and|plus|&) |\+ ?)+", re.IGNORECASE)
_EACH = re.compile(r" (?:each|apiece)$", re.IGNORECASE)
_CREDITS = re.compile(r"(?:(?:in |imperial |republic )?(?:credits?|creds?|crs?)\.?(?: \(.*\))?)?", re.I)
_COUNT_LAST = re.compile(r"(.+?)(?: [x×] ?([0-9]+)| \([x×]?([0-9]+)\)|: ([0-9][0-9,]*))", re.IGNORECASE)
_ASIDE = re.compile(r"(.+?) \((.*)\)")
_WRAPPING = re.compile(r"^(?:pair|set|suit)s? of ", re.IGNORECASE)
# The shortest name in which one slip is forgiven.
_SLIP_FROM = 8


@frozen
class Find:
    """One thing among the loot. An item that is not known is plain gear, and `is_each` means a head."""

    goods: Goods
    is_known: bool = True
    is_each: bool = False


def _spelling(name: str) -> str:
    return spelling(name).replace("armour", "armor")


class ItemNames:
    """A library's items by every way of writing them."""

    def __init__(self, library: Library) -> None:
        shipped = (row for kind in (Defined.ITEMS, Defined.GEAR) for row in rows(kind).values())
        names = [(aside[1], each) for each in library.items[::-1] if (aside := _ASIDE.fullmatch(each.name))]
        names += [(name, library.find("items", row["key"])) for row in shipped for name in names_in_row(row)]
        # Later ones win: a full name over another spelling, and the campaign's own over the rest.
        names += [(each.name, each) for each in library.items[::-1]]
        self._items: dict[str, Item] = {
            _spelling(name): item for name, item in names if item and not item.is_natural and spelling(name)
        }

    def exactly(self, name: str) -> Item | None:
        forms = (_spelling(each) for each in (name, *singulars(name)))
        return next((self._items[each] for each in forms if each in self._items), None)

    def find(self, name: str) -> Item | None:
        return self.exactly(name) or self.exactly(_WRAPPING.sub("", name)) or self._with_a_slip(name)

    def _with_a_slip(self, name: str) -> Item | None:
        # Late, so that start-up does not pay for it.
        from rapidfuzz import process
        from rapidfuzz.distance import OSA

        for form in map(_spelling, (*singulars(name), name)):
            # One figure is all that tells two models apart.
            if len(form) >= _SLIP_FROM and form.isalpha():
                near = process.extractOne(form, list(self._items), scorer=OSA.distance, score_cutoff=1)
                if near and near[0][0] == form[0]:
                    return self._items[near[0]]
        return None


def read_loot(words: str, names: ItemNames) -> list[Find]:
    """All that the words list, in their order."""
    if len(words) > MAX_WORDS:
        raise Refusal(f"Loot can have at most {MAX_WORDS:,} characters; this has {len(words):,}.")
    pieces = (_LEAD.sub("", " ".join(each.split())) for each in _PIECE.findall(clean_text(words, "Loot")))
    parts = [part for each in pieces if spelling(each) for part in _parts(each.rstrip(".! "), names)]
    if len(parts) > MAX_FINDS:
        raise Refusal(f"At most {MAX_FINDS} things are handed out at once; these are {len(parts)}.")
    return [_find(each, names) for each in parts]


def _parts(piece: str, names: ItemNames) -> Iterator[str]:
    """Cuts at each `and` that is between two things, and not within a number or `a mortar and pestle`."""
    start = 0
    for joint in _AND.finditer(piece):
        whole = leading_count(piece[start:])[1]
        if len(piece) - len(whole) > joint.start() or names.exactly(whole):
            continue
        before, after = piece[start : joint.start()], piece[joint.end() :]
        thing = leading_count(_EACH.sub("", before))[1]
        ends_a_thing = _CREDITS.fullmatch(thing) or names.exactly(thing)
        if ends_a_thing or leading_count(after)[0] is not None or names.exactly(_AND.split(after)[0]):
            yield before
            start = joint.end()
    yield piece[start:]


def _find(part: str, names: ItemNames) -> Find:
    words = _EACH.sub("", part)
    if re.match("[-−][0-9]", words):
        raise Refusal(f"Loot cannot be less than nothing: {words[:40]}. Take it from its owner instead.")
    count, name = (None, words) if names.exactly(words) else leading_count(words)
    if count is None and not names.exactly(name) and (last := _COUNT_LAST.fullmatch(name)):
        count, name = int(next(filter(None, last.groups()[1:])).replace(",", "")), last[1]
    if _CREDITS.fullmatch(name):
        if count is None or words.lower().startswith(("some ", "the ")):
            raise Refusal("Say how many credits, as in 500 credits.")
        return Find(Goods(within(count, 1, MAX_CREDITS, "The credits")), is_each=words != part)
    count = within(1 if count is None else count, 1, MOST_IN_A_PILE, f"The number of {name[:40]}")
    item, is_known = _item(name, count, names)
    return Find(Goods(count, item), is_known, words != part)


def _item(name: str, count: int, names: ItemNames) -> tuple[Item, bool]:
    """The item that a name stands for. What follows in brackets is the GM's note on it."""
    note = ""
    if not names.exactly(name) and (aside := _ASIDE.fullmatch(name)):
        name, note = aside.groups()
    if known := names.find(name):
        text = "\n".join(filter(None, [known.text, note]))
        return replace(known, text=text, source_key=COPIED + known.key), True
    one = clean_name(next(iter(singulars(name)), name) if count > 1 else name, "An item's name")
    return Item(one[0].upper() + one[1:], text=note), False
