"""A player with a phone, without the network: reads the cards and presses their buttons."""

from dataclasses import fields, is_dataclass

from rimward.queries.characters import party
from rimward.rules.players.phone import Bit, Gauge, PhoneButton, PhoneRow


def within(value):
    """Every value inside a view, outermost first."""
    if is_dataclass(value):
        yield value
        value = tuple(getattr(value, each.name) for each in fields(value))
    for each in value if isinstance(value, tuple) else ():
        yield from within(each)


def words_of(value):
    return "".join(
        each.text or each.die or each.symbol or "" for each in within(value) if isinstance(each, Bit)
    )


def presses(view):
    """The words and the key of all that can be pressed."""
    for each in within(view):
        if isinstance(each, PhoneButton | PhoneRow) and each.press:
            yield words_of(each.words), each.press
        elif isinstance(each, Gauge):
            yield from (
                (f"{each.label} {way}", key) for way, key in (("less", each.less), ("more", each.more)) if key
            )


class Phone:
    def __init__(self, hub, name):
        self.hub, self.tab = hub, "now"
        self.who = next(each.id for each in party(hub.desk.campaign) if each.name.startswith(name))

    @property
    def view(self):
        return self.hub.view(self.who, self.tab)

    @property
    def reads(self):
        return "\n".join(f"{card.title}: {' | '.join(map(words_of, card.parts))}" for card in self.view.cards)

    def key(self, words):
        found = list(presses(self.view))
        keys = [key for said, key in found if said == words] or [key for said, key in found if words in said]
        assert keys, f"No {words!r} among {[said for said, _ in found]}"
        return keys[0]

    def tap(self, words, text=""):
        reply = self.hub.press(self.who, self.tab, self.key(words), text)
        self.tab = reply.tab or self.tab
        return reply
