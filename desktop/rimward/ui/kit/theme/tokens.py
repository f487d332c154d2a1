"""The two themes as one set of named colours."""

from rimward.frozen import frozen


@frozen
class Tokens:
    """The colours of one theme, by what each is used for."""

    ground: str
    bar: str
    card: str
    raised: str
    line: str
    edge: str
    text: str
    quiet: str
    accent: str
    accent_text: str
    on_accent: str
    felt: str
    felt_rim: str
    good: str
    bad: str
    advantage: str
    threat: str


DARK = Tokens(
    ground="#0d121b",
    bar="#121927",
    card="#151d2c",
    raised="#222f48",
    line="#253044",
    edge="#34425c",
    text="#e6ebf3",
    quiet="#93a1b8",
    accent="#f2b13d",
    accent_text="#f2b13d",
    on_accent="#151006",
    felt="#1d2a44",
    felt_rim="#111826",
    good="#5fd08a",
    bad="#f47c74",
    advantage="#7cc6ee",
    threat="#b79bf7",
)

LIGHT = Tokens(
    ground="#e9edf3",
    bar="#ffffff",
    card="#ffffff",
    raised="#e2e9f5",
    line="#d3dae6",
    edge="#b4bfd1",
    text="#172033",
    quiet="#526079",
    accent="#eba425",
    accent_text="#875300",
    on_accent="#151006",
    felt="#f4f7fc",
    felt_rim="#d3dcea",
    good="#146c3a",
    bad="#b3261e",
    advantage="#11628f",
    threat="#6438c2",
)

_current = DARK


def tokens() -> Tokens:
    """The theme in force. Widgets that paint themselves ask for it each time that they paint."""
    return _current


def use_tokens(chosen: Tokens) -> None:
    global _current
    _current = chosen
