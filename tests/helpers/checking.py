"""The sample's usual check on the Table, and the pool on view."""

from tests.helpers.driving import click, find, pick, popover, settle


def astrogation(window):
    click(window, "Kessa Varn")
    pick(window, "Skill", "astro")
    click(window, "Hard")


def add_rare(root, *labels):
    """Adds one of each of these changes, which are behind More."""
    click(root, "More dice")
    for label in labels:
        click(popover(), f"Raise {label}")
    popover().close()
    settle()


def pool(window):
    return " vs ".join(str(built.pool) for built in find(window, "The pool").pools)
