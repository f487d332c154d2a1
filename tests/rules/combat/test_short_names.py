import pytest

from rimward.rules.combat.short_names import name_within, short_names


@pytest.mark.parametrize(
    ("name", "forms"),
    [
        ("Big Game Hunter 1", ["Game Hunter 1", "Hunter 1", "Hunter 1"]),
        ("Dock enforcers 12", ["Dock enforcers 12", "Enforcers 12", "Enfor. 12"]),
        ("Sinasu the Hutt", ["Sinasu"] * 3),
        ("The party", ["Party"] * 3),
        ("Gank (veteran) 2", ["Gank 2"] * 3),
        ("7", ["7"] * 3),
    ],
)
def test_a_name_keeps_what_tells_most_and_its_number(name, forms):
    assert short_names({name: False})[name] == [name, *forms]


def test_a_pc_does_not_go_by_a_title():
    assert name_within("Captain Maximiliana Dessendre", 12, is_a_pc=True) == "Maximiliana"
    assert name_within("The Old Captain", 12, is_a_pc=True) == "Old Captain"


def test_nobody_gets_a_name_that_could_be_anothers():
    npcs = ["Big Game Hunter 1", "Master Bounty Hunter 1", "Old Kessa", "Harrow Tace"]
    forms = short_names({"Kessa Varn": True, "Bo Niun": True} | dict.fromkeys(npcs, False))
    assert [each[-1] for each in forms.values()] == [
        "Kessa Varn",
        "Bo",
        "Game Hunter 1",
        "Bounty Hunter 1",
        "Old Kessa",
        "Tace",
    ]


def test_a_name_on_a_button_loses_words_and_not_its_number():
    assert name_within("Imperial Stormtrooper 2", 18, is_a_pc=False) == "Stormtrooper 2"
