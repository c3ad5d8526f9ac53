"""Stakes by name, what each total pays, and wins that are entered by their total."""

from pathlib import Path

import pytest

from tilesight.scoring import RULE_NAMES, load_rules
from tilesight.scoring.rules.presets import presets_of, with_preset
from tilesight.scoring.rules.stakes import pay_table

from .test_sheet import STRAIGHT, entry, played, refusal, win

GUANGDONG = Path(__file__).parents[2] / "examples" / "guangdong.toml"
SHARED = {"extends": "hong-kong", "options": {"discard": "shared"}}


def with_presets(rules, *names):
    rules = load_rules(rules)
    for name in names:
        rules = with_preset(rules, name)
    return rules


def chosen(rules):
    return [preset.name for group in presets_of(rules) for preset in group.choices if preset.chosen]


def shown(rules, section):
    return {option["name"]: option["value"] for option in load_rules(rules).to_json()[section]}


def amounts(rules, **answers):
    return played(rules, win(winner=1, **answers)).rows[0].amounts


def test_hong_kongs_usual_table_is_chosen_at_first():
    assert chosen(load_rules("hong-kong"))[::2] == ["stakes_50_1", "discard_alone"]


@pytest.mark.parametrize(
    ("presets", "faan", "paid"),
    [
        (["stakes_25_50", "limit_10"], 10, (-128, 128, 0, 0)),
        (["stakes_1_2", "limit_13"], 13, (-1536, 1536, 0, 0)),
        (["stakes_1_2", "discard_shared"], 5, (-48, 96, -24, -24)),
        (["stakes_1_2", "scale_full_spicy"], 5, (-128, 128, 0, 0)),
    ],
)
def test_hong_kongs_named_stakes(presets, faan, paid):
    assert amounts(with_presets("hong-kong", *presets), discarder=0, total=faan) == paid


@pytest.mark.parametrize("name", RULE_NAMES)
def test_every_preset_can_be_chosen_and_the_table_shows_what_the_sheet_pays(name):
    usual = load_rules(name)
    presets = [preset.name for group in presets_of(usual) for preset in group.choices]
    assert all(preset in chosen(with_preset(usual, preset)) for preset in presets)
    table = pay_table(usual)
    offered = played(name).settle(win(winner=1, discarder=2)).totals
    labels = {each.label: each.amount for each in offered}
    assert table.rows
    for label, on_a_discard, _ in table.rows:
        if str(on_a_discard).replace(",", "").isdigit():
            assert float(str(on_a_discard).replace(",", "")) == labels[label]


def test_the_rules_show_what_is_in_force_and_a_typed_value_holds():
    assert [shown(SHARED, "payments")[name] for name in ("discarder", "others")] == [1, 0.5]
    assert amounts(SHARED, discarder=0, total=3) == (-8, 16, -4, -4)
    typed = SHARED | {"payments": {"discarder": 2, "others": 1}}
    assert [shown(typed, "payments")[name] for name in ("discarder", "others")] == [2, 1]
    assert amounts(typed, discarder=0, total=3) == (-16, 32, -8, -8)
    assert amounts(with_presets(typed, "discard_shared"), discarder=0, total=3) == (-8, 16, -4, -4)


def test_sichuans_doubling_is_shown_and_can_be_switched_off():
    plain = {"extends": "sichuan", "payments": {"doubling": False}}
    assert [shown(rules, "payments")["doubling"] for rules in ("sichuan", plain)] == [True, False]
    assert [amounts(rules, discarder=0, total=3)[1] for rules in ("sichuan", plain)] == [8, 3]


@pytest.mark.parametrize("name", RULE_NAMES)
def test_no_switch_is_listed_twice(name):
    described = load_rules(name).to_json()
    listed = [(it["name"], it["kind"]) for part in ("options", "table", "payments") for it in described[part]]
    assert len(listed) == len(set(listed))


def test_a_total_above_the_limit_is_capped():
    rules = with_presets("hong-kong", "limit_8")
    row = played(rules, win(winner=1, discarder=0, total=10)).rows[0]
    assert (row.total, row.amounts) == (8, (-128, 128, 0, 0))
    assert [each.total for each in played(rules).settle(win(winner=1)).totals] == [3, 4, 5, 6, 7, 8]


def test_a_table_that_wins_only_by_drawing_offers_no_discarder():
    sheet = played(GUANGDONG)
    asked = {question.field: question for question in sheet.settle(win(winner=1)).questions}
    assert (asked["discarder"].choices, asked["self_drawn"].choices) == ((), ("true",))
    assert refusal(sheet.add, win(winner=1, discarder=0, total=1))[0] == "impossible_entry"
    assert amounts(GUANGDONG, discarder=0, robbed_kong=True, total=1)[0] < 0


def test_a_total_says_whether_the_dealers_tai_are_included():
    asked = {question.field: question for question in played("taiwan").settle(win(winner=1)).questions}
    assert "not counting the dealer's" in str(asked["total"].text)


def test_who_pays_whom_is_said_before_and_after_recording():
    sheet, hand = played("hong-kong"), win(winner=1, discarder=0, total=7)
    assert str(sheet.settle(hand).pays) == str(sheet.add(hand).rows[0].pays) == "Ann pays Bo 96"
    row = played("mcr", win(STRAIGHT, winner=1, discarder=0)).rows[0]
    assert str(row.pays) == "Ann pays Bo 27; Cy, Di pay Bo 8 each"


def test_too_many_counters_are_refused_in_the_players_words():
    (dropped,) = played("riichi").settle(entry("deal", dealer=0, honba=100)).dropped
    assert "counters" in str(dropped.message)
    assert "honba" not in str(dropped.message)
