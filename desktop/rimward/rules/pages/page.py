"""A page as stored."""

from dataclasses import dataclass, field

from rimward.rules.limits import identity


@dataclass(frozen=True)
class Page:
    """One page of Markdown, which is the GM's until it is `shared`.

    `links` has the id of what each linked name in the text stands for, so that a link outlasts a renaming.
    """

    name: str
    id: str = identity()
    # The folders that it is in, outermost first.
    folder: tuple[str, ...] = ()
    text: str = ""
    links: dict[str, str] = field(default_factory=dict)
    shared: bool = False
    # Shown when a game session starts.
    pinned: bool = False
    # The lines of loot that have been handed out.
    handed_out: tuple[str, ...] = ()
