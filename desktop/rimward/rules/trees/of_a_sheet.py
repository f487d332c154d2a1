"""The trees that a sheet shows: its own, and the library's for what it knows only by name."""

from dataclasses import replace

from rimward.rules.characters.character import Character
from rimward.rules.definitions.keys import own_key
from rimward.rules.definitions.library import Library
from rimward.rules.trees.tree import Tree, TreeKind


def trees_of(character: Character, library: Library) -> list[Tree]:
    """A tree for each specialization, signature ability and Force power that has one.

    One from the library joins the sheet only with the first cell that is taken in it.
    """
    found = {each.id: each for each in character.trees}
    named = [(TreeKind.SPECIALIZATION, each.key, each.name) for each in character.specializations]
    named += [(TreeKind.POWER, each.key, each.name) for each in character.powers]
    listed: dict[str, Tree] = {}
    for kind, key, name in named:
        if not (tree := found.get(f"{kind}:{key}")):
            source = library.find(kind, key) or library.find(kind, own_key(name))
            # Under the sheet's own key, which a typed name gave it.
            tree = source and replace(library.for_a_sheet(source), key=key, id=f"{kind}:{key}")
        listed |= {tree.id: tree} if tree else {}
    return list((listed | found).values())
