import pytest

from sel_audit.api.campaign_file import CampaignFile, as_typed
from sel_audit.events import InputError

TYPED = """\
# Les règles de la guilde
referees = ["Orsolya"]  # depuis mars

[costs]
melee = 30  # voté en assemblée

[characters.Gorvak]
hp = 5

# Elle joue rarement.
[characters."Maëlys"]
stats = { attack = 1 }
"""
COMMENTS = [line[line.index("#") :] for line in TYPED.splitlines() if "#" in line]


@pytest.fixture
def file(tmp_path):
    path = tmp_path / "campaign.toml"
    path.write_text(TYPED, encoding="utf-8")
    return CampaignFile(path)


@pytest.mark.parametrize(
    ("key", "text"),
    [
        (("costs", "melee"), "35"),
        (("rules",), "duel"),
        (("referees",), "Orsolya, Maud"),
        (("options", "silent_delay"), "false"),
        (("options", "shot_threshold"), "40"),
        (("options", "tie"), "reroll"),
        (("characters", "Maëlys", "stats", "defence"), "-1"),
        (("characters", 'Jean "le Rat" [1]', "class"), "voleur"),
        (("characters", "Gorvak", "skills"), "tir à l'arc = 4, magie = 6"),
        (("spells", "Trait de givre", "cast"), "2.5"),
        (("tables", "armour", "plate"), "5"),
        (("words", "melee"), "tatane, mandale*"),
        (("season", "win"), "2"),
    ],
)
def test_a_field_is_read_back_and_comments_stay(file, key, text):
    assert file.fill({key: text})
    assert as_typed(file.load()[1].campaign, key) == text
    assert all(comment in file.text for comment in COMMENTS)
    assert not file.fill({key: text})


def test_removing_a_sheet_keeps_the_comment_above_the_next(file):
    file.fill({("characters", "Gorvak"): None, ("characters", "Maëlys", "stats", "attack"): ""})
    assert {name: s.stats for name, s in file.load()[1].campaign.characters.items()} == {
        "Maëlys": {}
    }
    assert all(comment in file.text for comment in COMMENTS)


@pytest.mark.parametrize(
    ("key", "text", "said"),
    [
        (("costs", "melee"), "beaucoup", "not a whole number"),
        (("costs", "melee"), "-4", "from 0 to"),
        (("costs", "mele"), "4", 'Did you mean "melee"'),
        (("nothing",), "4", "no setting"),
    ],
)
def test_a_wrong_value_changes_nothing(file, key, text, said):
    with pytest.raises(InputError, match=said):
        file.fill({("pa",): "120", key: text})
    assert file.text == TYPED


def test_takes_a_file_as_notepad_saved_it(file):
    file.path.write_bytes("# à nous\r\n[characters.Éloïse]\r\nclass = « mage »".encode("cp1252"))
    file.fill({("pa",): "120"})
    campaign = file.load()[1].campaign
    assert (campaign.pa, campaign.characters["Éloïse"].class_) == (120, "mage")
    assert "# à nous" in file.text


def test_text_made_from_an_older_file_is_refused(file):
    file.fill({("pa",): "120"})
    with pytest.raises(InputError, match="has changed since"):
        file.write(TYPED + "# une autre idée\n", TYPED)
    assert file.load()[1].campaign.pa == 120
