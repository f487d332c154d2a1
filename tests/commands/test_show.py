import shlex

from rimward.operations.samples import create_sample
from rimward.rules.characters.character import Kind
from rimward.rules.games import GameKey
from tests.helpers.files import ADVERSARIES, PILOT, TALENTS, bring
from tests.helpers.fixtures import add


def show(path):
    return f"show {shlex.quote(str(path))}"


def test_an_open_campaign_is_shown_and_not_changed(shell, campaign):
    add(campaign, "Agent\x1b[2J", Kind.NEMESIS)
    add(campaign, "Kessa", BR=3, ranks={"RANGLT": 1, "COOL": 0})
    before = campaign.path.read_bytes()
    data = shell.json(show(campaign.path))
    kessa, agent = data["characters"]
    assert (kessa["name"], kessa["kind"], agent["kind"], data["vehicles"]) == ("Kessa", "pc", "nemesis", [])
    assert (kessa["characteristics"]["Brawn"], kessa["skills"]) == (3, {"Ranged (Light)": 1})
    text = shell.text(show(campaign.path))
    assert "Ranged (Light) 1" in text and "\x1b" not in text
    assert campaign.path.read_bytes() == before


def test_a_d20_character_has_a_level_and_signed_attributes(shell, make_campaign):
    campaign = make_campaign(GameKey.D20)
    add(campaign, "Ana", level=6, STR=-1)
    assert "Ana · PC · Level 6\n  Strength −1, Agility +0" in shell.text(show(campaign.path))


def test_what_is_no_campaign_is_refused(shell, tmp_path):
    path = tmp_path / "notes.rimward"
    assert "no such file" in shell.complaint(show(path))
    assert not path.exists()
    path.write_text("Dear diary")
    assert "not a Rimward campaign" in shell.complaint(show(path))


def test_totals_group_skills_and_vehicles(shell, tmp_path):
    create_sample(path := tmp_path / "s.rimward", GameKey.NARRATIVE)
    data = shell.json(show(path))
    named = {each["name"]: each for each in data["characters"]}
    assert [named["Brakka"][key] for key in ("wound_threshold", "strain_threshold", "soak")] == [18, 11, 6]
    group = named["Dock enforcers"]
    assert (group["wound_threshold"], group["group_skills"]) == (5, ["Coercion", "Brawl", "Melee"])
    assert [(each["name"], each["speed"]) for each in data["vehicles"]] == [
        ("A-wing", 6),
        ("Final Demand", 4),
        ("Second Notice", 3),
    ]
    assert "Second Notice · Vehicle" in shell.text(show(path))


def test_money_xp_talents_and_weapons(shell, campaign):
    pilot = PILOT.replace("<Duties>", "<Credits>70</Credits><Duties>")
    bring(campaign, a_xml=pilot, b_xml=TALENTS, c_json=ADVERSARIES)
    data = shell.json(show(campaign.path))
    (zoe, boss), (sled,) = data["characters"], data["vehicles"]
    assert (zoe["credits"], zoe["xp"], zoe["talents"]) == (70, {"earned": 100, "spent": 90}, {"Hardy": 2})
    assert zoe["encumbrance_threshold"] == 8
    assert boss["weapons"] == [
        {
            "name": "Stun bomb",
            "skill": "Ranged (Light)",
            "damage": 8,
            "critical": 0,
            "qualities": ["Blast 6"],
        },
        {"name": "Hook", "skill": "Melee", "damage": 5, "critical": 0, "qualities": []},
    ]
    assert sled["skill"] == "Piloting (Space)"
    assert [(each["name"], each["skill"], each["damage"]) for each in sled["weapons"]] == [
        ("Harpoon", "Gunnery", 3)
    ]
