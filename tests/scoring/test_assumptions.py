import json

import pytest

from tilesight.scoring import Assumption, Doubt, Hand, Text, TilesightError, questions, score, score_request

KNOWN = {"seat_wind": "south", "round_wind": "west", "self_drawn": False}


def photographed(text):
    return Hand.from_json({**Hand.parse(text).to_json(), "claims_known": False})


def assumed(report):
    return {a.code: (a.lowest, a.highest, a.decisive) for a in report.assumptions}


def test_nothing_is_assumed_when_all_is_given():
    report = score("222m555p888s34m99p +5m", "mcr", KNOWN)
    assert (report.assumptions, report.certain, report.verdict.en) == ((), True, "Wins with 19 points.")


def test_unknown_claims_are_never_a_plain_win():
    report = score(photographed("222m555p888s34m99p +5m"), "mcr", KNOWN)
    assert assumed(report) == {"claims": (1, 19, True)}
    assert not report.certain
    assert report.verdict.en == "Wins with 19 points if nothing was claimed."


def test_claims_that_cannot_lose_the_win_are_not_decisive():
    report = score(photographed("123456789m 234p 9s +9s"), "mcr", KNOWN)
    assert assumed(report) == {"claims": (19, 24, False)}
    assert report.certain


def test_a_face_up_kong_may_have_been_concealed():
    report = score(photographed("[2222m] 345m 567p 789s 1z +1z"), "classic", KNOWN)
    assert (report.total, assumed(report)) == (2, {"claims": (2, 3, False)})


def test_a_reply_can_be_sent_back_with_the_same_assumptions():
    reply = json.loads(json.dumps(score(photographed("222m555p888s345m99p")).to_json()))
    assert score_request({"hand": reply["hand"]}).to_json() == reply


def test_saying_what_was_claimed_settles_it():
    hand = photographed("222m555p888s345m99p").corrected(claimed="222m 555p 888s", winning_tile="5m")
    report = score(hand, "mcr", KNOWN)
    assert (report.total, report.assumptions) == (1, ())


def test_an_absent_self_draw_is_false_and_listed():
    report = score("[123m] 444s 789s 34p 11z +5p", "mcr", {**KNOWN, "self_drawn": None})
    assert (report.total, assumed(report)) == (8, {"self_drawn": (1, 8, True)})


def test_an_unknown_winning_tile_scores_the_lowest():
    report = score("222m555p888s345m99p", "mcr", KNOWN)
    assert (report.total, assumed(report)) == (5, {"winning_tile": (5, 20, True)})


def test_unknown_winds_score_the_lowest():
    report = score("[111z] 345m 666m 888m 9m +9m 3f", "hong-kong", {"self_drawn": False})
    assert (report.total, assumed(report)) == (3, {"seat_wind": (3, 5, False), "round_wind": (3, 5, False)})


def test_the_discarder_rules_out_a_seat():
    assert "seat_wind" in assumed(score("[456r] 123k 7r +7r", None, {"discarder": "west"}))
    assert assumed(score("[456r] 123k 7r +7r", None, {"discarder": "east"})) == {}


def test_two_assumptions_can_be_decisive_together():
    report = score("[123m] 234p 345s 777m 11z", "mcr", {**KNOWN, "self_drawn": None})
    assert (report.total, report.wins, report.certain) == (6, False, False)
    assert assumed(report) == {"self_drawn": (6, 8, True), "winning_tile": (6, 8, True)}


def test_the_last_of_a_kind_shows_that_its_pung_was_claimed():
    report = score(photographed("222m13m456p789s11z +2m"), "mcr", {**KNOWN, "last_of_kind": True})
    assert report.total == score("[222m] 13m456p789s11z +2m", "mcr", KNOWN).total


def test_a_face_down_kong_scores_the_lowest_and_is_not_named():
    report = score("(????) 123m 456m 789m 9m +9m", "hong-kong", KNOWN)
    assert (report.total, assumed(report)) == (2, {"hidden_kong": (2, 6, True)})
    assert report.to_json()["result"]["sets"][0]["tiles"] == ["back"] * 4


def test_two_face_down_kongs_range_over_every_two_kinds():
    report = score("(????) (????) 123m 777z 9m +9m", "hong-kong", {**KNOWN, "self_drawn": None})
    assert assumed(report) == {"self_drawn": (3, 4, False), "hidden_kong": (3, 13, False)}
    assert "round_wind" in [question.field for question in questions(report.hand, "hong-kong")]


def test_three_face_down_kongs_are_refused():
    with pytest.raises(TilesightError, match="At most 2 of the kongs"):
        score("(????) (????) (????) 123m 99p")


def test_doubts_from_the_photo_make_a_result_uncertain():
    report = score("222m555p888s34m99p +5m", "mcr", KNOWN)
    doubted = report.with_doubts([Doubt("uncertain_tile", Text("Look", "看看", "看看"), (3,))])
    assert doubted.to_json("zh-Hans")["review"] == [
        {"code": "uncertain_tile", "faces": [3], "message": "看看"}
    ]
    assert not doubted.certain
    assert doubted.verdict.en == "Wins with 19 points if the tiles were read right."
    assert not report.with_doubts(assumptions=[Assumption("x", Text.plain("x"), decisive=True)]).certain


@pytest.mark.parametrize(
    ("hand", "rules", "situation", "fields"),
    [
        ("123m456p789s222s5z +5z", "mcr", {}, "seat_wind self_drawn discarder last_wall_tile"),
        (
            "[1111z] 23m456p789s55z +1m",
            "mcr",
            {},
            "seat_wind round_wind self_drawn discarder last_wall_tile last_of_kind "
            "replacement_tile robbed_kong",
        ),
        ("1144m2233p55779s +9s", "mcr", {"self_drawn": True}, "seat_wind self_drawn last_wall_tile"),
        ("123m456p789s1135z +7z", "mcr", {}, "seat_wind"),
        ("123m456p789s1135z +7z", "classic", {}, "wilds seat_wind declared_total"),
        (
            "123r 456k 7k +7k",
            "xiangqi",
            {},
            "seat_wind self_drawn discarder last_wall_tile first_turn ready_declared dealer_repeats",
        ),
        (
            "[123r] 456k 7k +7k",
            "xiangqi",
            {"seat_wind": "south", "discarder": "west", "ready_declared": True},
            "seat_wind self_drawn discarder last_wall_tile ready_declared",
        ),
    ],
)
def test_only_questions_that_could_change_the_score_are_asked(hand, rules, situation, fields):
    assert [question.field for question in questions(hand, rules, situation)] == fields.split()
