"""Questions are complete and labelled, and answers that clash are dropped one by one."""

import random

import pytest

from tilesight.api.routes import hands
from tilesight.base.schema import read, write
from tilesight.scoring import (
    LANGUAGES,
    RULE_NAMES,
    Hand,
    Meld,
    Tile,
    TilesightError,
    score_request,
)
from tilesight.scoring.engine.evaluate import ScoreRequest
from tilesight.scoring.sheet import settle

from .dealing import deal_hand

TAPPED = Hand.parse("777z 567m 123345p 22m").to_json() | {"claims_known": False}
HANDS = 8
BACK = Tile("back")


def list_questions(body, language):
    return write(hands.list_questions(read(ScoreRequest, body)), language)


def obscured(rng, hand):
    """The hand as a poor photo or a hurried player might give it."""
    loose, melds = [*hand.concealed, hand.winning_tile], []
    for meld in hand.melds:
        roll = rng.random()
        if meld.kind == "concealed_kong" and roll < 0.4 and sum(m.is_hidden for m in melds) < 2:
            melds.append(Meld([BACK] * 4, concealed=True))
        elif roll < 0.7:
            loose += meld.tiles
        else:
            melds.append(Meld(meld.tiles))
    if rng.random() < 0.15:
        loose[rng.randrange(len(loose))] = rng.choice([BACK, *loose])
    last = loose.pop(rng.randrange(len(loose))) if rng.random() < 0.4 else None
    known = {"claims_known": rng.random() < 0.2, "winning_tile_known": rng.random() < 0.5}
    return Hand(loose, melds, last, hand.bonus, **known)


def some_answer(rng, question):
    values = [option["value"] for option in question["options"] if option["possible"]]
    if question["kind"] == "number":
        return str(rng.randint(question["lowest"], min(question["highest"], question["lowest"] + 3)))
    if question["kind"] in ("tiles", "seats", "players"):
        how_many = rng.randint(question["lowest"], min(question["highest"], question["lowest"] + 2))
        return " ".join(rng.sample(values, min(how_many, len(values)))) or "none"
    return rng.choice(values)


@pytest.mark.parametrize("rules", RULE_NAMES)
def test_answering_every_question_always_settles_a_hand(rules):
    rng, asked_about = random.Random(rules), set()
    for _ in range(HANDS):
        body = {"hand": obscured(rng, deal_hand(rng, rules)).to_json(), "rules": rules, "situation": {}}
        is_thorough = rng.random() < 0.15
        is_settled = score_request(body).settled
        while True:
            reply = list_questions(body, "en")
            listed = [*reply["hand_questions"], *reply["questions"]]
            left = [q for q in listed if q["open"] or (is_thorough and q["answer"] is None)]
            left = [
                q
                for q in left
                if q["open"] or q["kind"] == "number" or any(o["possible"] for o in q["options"])
            ]
            assert is_settled in (None, not any(q["open"] for q in listed)), body
            is_settled = None
            if not left:
                break
            question = rng.choice(left)
            asked_about.add(question["field"])
            place = body if question in reply["hand_questions"] else body["situation"]
            assert question["field"] not in place, body
            place[question["field"]] = some_answer(rng, question)
        report = score_request(body)
        assert report.settled, body
        assert report.payments or not report.wins, body
    assert {"seat_wind", "discarder"} <= asked_about
    assert "claimed" in asked_about or rules == "xiangqi-32"  # where no claim changes a score


@pytest.mark.parametrize("rules", ["mcr", "taiwan", "riichi", "classic"])
def test_every_choice_has_a_label_in_every_language(rules):
    tiles = "(back back back back) 777z 567m 123p 22m" + " 999s" * (rules == "taiwan")
    body = {"hand": Hand.parse(tiles).to_json() | {"claims_known": False}, "rules": rules}
    texts = {}
    for language in LANGUAGES:
        reply = list_questions(body, language)
        for question in (*reply["hand_questions"], *reply["questions"]):
            labels = {option["value"]: option["label"] for option in question["options"]}
            assert all(labels.values()) and set(question["choices"]) <= set(labels)
            assert labels or question["kind"] == "number"
            words = question["text"] + "".join(labels.values())
            assert language == "en" or not any(char.isascii() and char.isalpha() for char in words), words
            texts.setdefault(question["field"], set()).add(question["text"])
    assert "hidden_kong" in texts
    assert all(len(versions) >= 3 for versions in texts.values())


def by_field(draft):
    return {question.field: question for question in draft.questions}


def test_a_tapped_hand_is_asked_what_was_claimed():
    answers = {"seat_wind": "south", "discarder": "east", "winning_tile": "2m"}
    draft = settle(TAPPED, "mcr", answers)
    claimed = draft.questions[0]
    assert (draft.settled, claimed.field, claimed.open) == (False, "claimed", True)
    assert claimed.options[0].value == "none"
    (pung,) = (switch for switch in claimed.sets if str(switch.label) == "Pung of Red Dragon")
    assert draft.report.total - settle(TAPPED, "mcr", answers | {"claimed": pung.value}).report.total == 2
    again = by_field(settle(TAPPED, "mcr", answers | {"claimed": "777z"}))["claimed"]
    assert (again.answer, again.open) == ("[777z]", False)
    assert [(switch.chosen, switch.value) for switch in again.sets if switch.tiles == pung.tiles] == [
        (True, "none")
    ]


def test_four_alike_offer_a_kong():
    hand = "7777z 567m 123345p 22m"
    question = by_field(settle(hand, "mcr"))["claimed"]
    assert (question.open, question.choices) == (True, ("(7777z)", "[7777z]"))
    for answer, kind in (("none", "concealed_kong"), ("(7777z)", "concealed_kong"), ("[7777z]", "kong")):
        report = score_request({"hand": hand, "claimed": answer})
        assert (report.complete, report.hand.melds[0].kind) == (True, kind)


def test_each_face_down_kong_is_asked_about_by_itself():
    body = {"hand": "(back back back back) (back back back back) 567m 123p 2m +2m", "hidden_kong": "7z"}
    first, second = list_questions(body, "en")["hand_questions"]
    assert (first["answer"], second["field"], second["open"]) == ("7z", "second_hidden_kong", True)
    assert not {"7z", "2m"} & set(second["choices"])
    assert str(score_request({**body, "second_hidden_kong": "6z"}).hand).startswith("(7777z) (6666z)")


def test_only_the_answer_that_cannot_hold_is_dropped():
    hand, rare = "[777z] 123456p 78p 55s +9p", {"robbed_kong": True, "seat_wind": "south"}
    assert settle(hand, "mcr", rare | {"discarder": "west"}, ["discarder"]).dropped == ()
    draft = settle(hand, "mcr", rare | {"discarder": "west", "replacement_tile": True}, ["replacement_tile"])
    assert [(d.field, d.value) for d in draft.dropped] == [("replacement_tile", "true")]
    assert "no kong" in str(draft.dropped[0].message)
    assert dict(draft.answers) == {"seat_wind": "south", "discarder": "west", "robbed_kong": "true"}


@pytest.mark.parametrize(
    ("latest", "gone"),
    [(["self_drawn"], {"discarder", "robbed_kong"}), (["self_drawn", "discarder"], {"self_drawn"})],
)
def test_the_newer_of_two_clashing_answers_stays(latest, gone):
    answers = {"self_drawn": True, "discarder": "west", "robbed_kong": True, "round_wind": "east"}
    assert {d.field for d in settle("[777z] 123456p 78p 55s +9p", "mcr", answers, latest).dropped} == gone


def test_an_answer_about_tiles_that_were_edited_away_is_dropped():
    draft = settle(TAPPED, "mcr", {"claimed": "666z", "winning_tile": "2m", "winner": 1})
    assert {d.field for d in draft.dropped} == {"claimed", "winner"}
    assert by_field(draft)["winning_tile"].answer == "2m"


def test_riichi_rules_out_claims_and_stays_listed_beside_ippatsu():
    body = {"hand": TAPPED, "rules": "riichi", "situation": {"ready_declared": True, "ippatsu": True}}
    assert {"ready_declared", "ippatsu"} <= {q["field"] for q in list_questions(body, "en")["questions"]}
    claimed = list_questions(body | {"claimed": "none"}, "en")["hand_questions"][0]
    assert claimed["choices"] == ["none"] and len(claimed["options"]) > 1


@pytest.mark.parametrize(
    ("change", "code", "field"),
    [
        ({"claimed": "666z"}, "tile_not_in_hand", "claimed"),
        ({"claimed": 5}, "bad_request", "claimed"),
        ({"winning_tile": "9s"}, "tile_not_in_hand", "winning_tile"),
        ({"hidden_kong": "1z"}, "tile_not_in_hand", "hidden_kong"),
        ({"face_down_tile": "1x"}, "bad_notation", "face_down_tile"),
    ],
)
def test_a_wrong_answer_about_the_tiles_is_refused_by_name(change, code, field):
    with pytest.raises(TilesightError) as refused:
        score_request({"hand": TAPPED, **change})
    assert (refused.value.code, refused.value.fields) == (code, (field,))
