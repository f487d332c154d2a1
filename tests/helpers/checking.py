"""The sample's usual check on the Table, and the pool on view."""

from tests.helpers.driving import click, find, pick


def astrogation(window):
    click(window, "Kessa Varn")
    pick(window, "Skill", "astro")
    click(window, "Hard")


def pool(window):
    return " vs ".join(str(built.pool) for built in find(window, "The pool").pools)
