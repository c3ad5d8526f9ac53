"""The score sheet: a log that is replayed."""

import json
import random
from pathlib import Path

import pytest

from tilesight.scoring import RULE_NAMES, TilesightError
from tilesight.scoring.sheet import ScoreSheet
from tilesight.scoring.sheet.steps import MAX_ENTRIES

from .dealing import deal_hand
from .test_questions import obscured, some_answer

RELEASED = Path(__file__).parents[1] / "released" / "0.1.0"
NAMES = ["Ann", "Bo", "Cy", "Di"]
STRAIGHT = "[777z] 123456p 78p 55s +9p"
"""19 points under mcr in any seat."""
EAST_PUNG = "[111z] 123456p 78p 55s +9p"
"""Worth more to the dealer."""
PINFU = "123456m 23455p 78s +9s"
SELDOM = ("same_discard", "abortive")
"""Questions that need no answer, but get one in random play."""
DRAW = {"kind": "draw"}


def win(hand=None, **answers):
    return {"kind": "win", "hand": hand, "answers": answers}


def entry(kind, **answers):
    return {"kind": kind, "answers": answers}


def played(rules, *entries):
    sheet = ScoreSheet.start(rules, NAMES)
    for each in entries:
        sheet = sheet.add(each)
    return sheet


def refusal(step, *arguments):
    with pytest.raises(TilesightError) as refused:
        step(*arguments)
    return refused.value.code, refused.value.fields


def test_the_player_who_was_named_pays_wherever_the_deal_has_gone():
    hand = win(STRAIGHT, winner=1, discarder=3)
    for before in ([], [DRAW], [DRAW] * 6):
        row = played("mcr", *before, hand).rows[-1]
        assert (row.amounts, str(row.text)) == ((-8, 43, -8, -27), "Bo won from Di with 19 points")


def test_an_earlier_change_shows_the_later_hands_whose_score_follows():
    sheet = played("mcr", DRAW, win(EAST_PUNG, winner=1, discarder=0), win(STRAIGHT, winner=2, discarder=0))
    shorter = sheet.remove(0)
    ((at, before, after),) = shorter.changes
    assert (at, before.total - after.total, str(before.when), str(after.when)) == (0, 2, "East 2", "East 1")
    assert [change.at for change in shorter.add(DRAW, at=0).changes] == [1]
    assert shorter.add(DRAW, at=0).totals == sheet.totals
    assert sheet.change(2, win(STRAIGHT, winner=2, self_drawn=True)).changes == ()


def test_a_hand_that_an_earlier_change_unsettles_or_shuts_out_is_kept():
    sheet = played("mcr", *[DRAW] * 15, win(STRAIGHT, winner=1, discarder=3))
    assert refusal(sheet.add, DRAW)[0] == "game_over"
    longer = sheet.add(DRAW, at=0)
    assert (longer.rows[-1].problem.code, longer.totals, len(longer.changes)) == ("game_over", (0,) * 4, 1)
    assert longer.remove(3).totals == sheet.totals


def test_a_win_can_become_a_false_one():
    hand = win("[222z] 123p 456m 78s 55s +9s 2f", winner=1, self_drawn=True)
    sheet = played("hong-kong", hand)
    moved = sheet.add(entry("deal", dealer=1), at=0)
    assert (sheet.rows[0].kind, moved.changes[0].after.kind) == ("win", "false_win")


def test_only_a_settled_call_is_recorded():
    sheet = played("mcr")
    assert refusal(sheet.add, win(STRAIGHT, winner=1)) == ("unsettled", ("self_drawn", "discarder"))
    assert refusal(sheet.add, win("[777z] 123456789p 55s", winner=1, discarder=0))[1] == ("winning_tile",)
    assert refusal(sheet.add, win("123m", winner=1, discarder=0))[0] == "not_called"
    assert refusal(sheet.add, win("[123p^] 777z 45678p 55s +9p", winner=1, discarder=0))[0] == "unsettled"
    assert refusal(sheet.add, win(STRAIGHT, winner=1, discarder=1))[0] == "impossible_entry"
    assert refusal(sheet.add, win(STRAIGHT, winner=1, discarder=0, seat_wind="east"))[1] == ("seat_wind",)
    assert refusal(sheet.add, win(total=7, winner=1, discarder=0))[1] == ("total",)
    assert refusal(sheet.add, entry("kong", player=0, kong="concealed"))[1] == ("kind",)


def test_a_retry_cannot_record_a_hand_twice():
    hand = {**win(STRAIGHT, winner=1, discarder=0), "id": "a"}
    assert refusal(played("mcr", hand).add, hand)[0] == "duplicate_entry"
    assert played("mcr", hand).change(0, win(total=8, winner=2, discarder=0)).entries[0].id == "a"


def test_a_false_win_bars_its_caller_from_the_hand():
    sheet = played("mcr", entry("false_win", winner=2, fault="not_ready"))
    assert (sheet.totals, sheet.game.barred) == ((20, 20, -60, 20), (2,))
    draft = sheet.settle(win(STRAIGHT, winner=2, discarder=0))
    assert str(draft.dropped[0].message).startswith("Cy is barred")
    assert [(str(o.label), o.possible) for o in draft.questions[0].options][1:3] == [
        ("Bo", True),
        ("Cy", False),
    ]


def test_adjustments_need_not_balance():
    sheet = played("mcr", entry("adjustment", amount_1=-2.5, note="late {0}"))
    assert (sheet.totals, str(sheet.rows[0].text)) == ((0, -2.5, 0, 0), "Adjustment: late {0}")


def test_three_seats():
    sheet = played(
        {"extends": "xiangqi-32", "options": {"players": 3}}, win(total=1, winner=2, self_drawn=True)
    )
    assert sheet.names == ("Ann", "Bo", "Cy")
    assert sheet.totals[0] == sheet.totals[1] == -sheet.totals[2] / 2 < 0
    assert refusal(sheet.add, win(total=1, winner=3, self_drawn=True))[0] == "impossible_entry"
    assert ScoreSheet.from_json(sheet.to_json()).totals == sheet.totals


def test_riichi_sticks_wait_through_a_draw_for_the_next_winner():
    sheet = played("riichi", entry("draw", riichi=[1], ready=[1, 2]))
    assert (sheet.totals, sheet.game.riichi_sticks, sheet.game.dealer) == ((23500, 25500, 26500, 23500), 1, 1)
    hand = win(PINFU, winner=2, discarder=0, riichi=[2], dora_indicators="1z", ura_indicators="1z")
    row = sheet.add(hand).rows[-1]
    # Riichi and pinfu pay 2,000; a counter adds 300; and one of the two sticks was the winner's own.
    assert (row.total, row.amounts, str(row.when)) == (2, (-2300, 0, 3300, 0), "East 2 with 1 counter")
    assert refusal(sheet.add, win(total=2, winner=2, discarder=0, riichi="none"))[1] == ("fu",)


def test_of_two_winners_the_first_after_the_discarder_takes_the_sticks():
    first = played("riichi", win(total=1, fu=30, winner=3, discarder=1, riichi=[0]))
    assert first.totals == (24000, 24000, 25000, 27000)
    both = first.add(win(total=5, winner=2, same_discard=True))
    assert (both.totals, both.game.dealer, both.game.hands_played) == ((24000, 16000, 34000, 26000), 1, 1)
    assert [change.at for change in both.changes] == [0]
    alone = played("riichi", win(total=1, fu=30, winner=0, discarder=1, riichi="none"))
    for each in both.entries:
        alone = alone.add(each)
    alone = alone.remove(1)
    assert (alone.game.hands_played, alone.rows[1].payer, alone.rows[1].amounts[0]) == (2, 1, -1000)
    assert alone.undo().entries[1:] == both.entries


def test_a_second_winners_riichi_counts_though_the_first_left_it_out():
    first = win(total=1, fu=30, winner=2, discarder=1, riichi="none")
    second = win(PINFU, winner=3, same_discard=True, riichi=[3], dora_indicators="1z", ura_indicators="1z")
    sheet = played("riichi", first, second)
    assert (sheet.rows[1].total, sheet.totals) == (2, (25000, 22000, 27000, 26000))
    assert sheet.remove(0).totals == (25000, 23000, 25000, 27000)


def test_riichi_and_a_claimed_set_cannot_both_stay():
    hand = win("123456m 23455p 78s +9s", winner=2, discarder=0, riichi=[2], claimed="123m")
    assert [d.field for d in played("riichi").settle(hand, latest=["claimed"]).dropped] == ["riichi"]
    assert [d.field for d in played("riichi").settle(hand, latest=["riichi"]).dropped] == ["claimed"]


@pytest.mark.parametrize("name", ["sheet.json", "local-storage.json"])
def test_a_sheet_from_the_first_release_opens_whole(name):
    old = json.loads((RELEASED / "sheet.json").read_bytes())
    sheet = ScoreSheet.from_json((RELEASED / name).read_bytes())
    assert (sheet.totals, list(sheet.names)) == ((47, 26, 152, -225), old["names"])
    for row, was in zip(sheet.rows, old["entries"], strict=True):
        assert (row.kind, row.player, row.total) == (was["kind"], was.get("player"), was.get("total"))
        assert (list(row.totals), row.hand and str(row.hand)) == (was["game"]["totals"], was.get("hand"))
    assert sheet.game.to_json() == old["entries"][-1]["game"]
    assert ScoreSheet.from_json(json.dumps(sheet.to_json())) == sheet
    assert (sheet.rules.limit, sheet.remove(0).totals) == (8, (35, 30, 156, -221))


def test_an_old_hand_is_scored_afresh_only_when_it_is_changed():
    sheet = ScoreSheet.from_json((RELEASED / "sheet.json").read_bytes())
    assert not sheet.settle(sheet.entries[0], at=0).settled
    changed = sheet.change(0, {**sheet.entries[0].to_json(), "answers": {"winner": 0, "discarder": 1}})
    assert (changed.rows[0].payer, changed.changes) == (1, ())
    assert changed.undo().totals == sheet.totals


def test_an_old_sheet_whose_rules_were_swapped_keeps_its_dealer():
    old = json.loads((RELEASED / "sheet.json").read_bytes())
    sheet = ScoreSheet.from_json({**old, "rules": "mcr"})
    assert sheet.totals == (47, 26, 152, -225)
    assert (sheet.game.dealer, sheet.game.round_wind) == (2, "south")


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"kind": "other"}, "bad_sheet"),
        ({"format": 4}, "newer_sheet"),
        ({"names": ["x" * 41]}, "bad_sheet"),
        ({"entries": [{"kind": "lunch"}]}, "bad_sheet"),
        ({"entries": [DRAW] * (MAX_ENTRIES + 1)}, "too_large"),
        ({"rules": "/etc/rules.toml"}, "unknown_rules"),
    ],
)
def test_a_damaged_sheet_is_refused(change, code):
    assert refusal(ScoreSheet.from_json, played("mcr").to_json() | change)[0] == code


def settled_entry(rng, sheet, at, kind):
    """An entry with its questions answered at random, as a client with no logic would."""
    has_tiles = kind == "win" and rng.random() < 0.6
    made = {"kind": kind, "hand": obscured(rng, deal_hand(rng, sheet.summary.rules)) if has_tiles else None}
    answers, latest = {}, []
    for _ in range(40):
        draft = sheet.settle(made | {"answers": answers}, at, latest).to_json()
        answers = draft["answers"]
        left = [q for q in draft["questions"] if q["open"] or (q["field"] in SELDOM and not latest)]
        left.sort(key=lambda q: q["field"] not in SELDOM)
        if not left:
            return made | {"answers": answers}, draft
        if not (left[0]["kind"] == "number" or any(option["possible"] for option in left[0]["options"])):
            return made, draft
        latest = [left[0]["field"]]
        answers[latest[0]] = some_answer(rng, left[0])
    raise AssertionError(f"never settled: {made}, {answers}")


def after_step(rng, sheet, step, at):
    if step == "remove":
        return sheet.remove(at)
    if step == "rules":
        return sheet.with_rules({"extends": sheet.rules.name, "payments": {"dealer_double": True}})
    return sheet.join("Eve") if step == "join" else sheet.rename(sheet.names[::-1])


@pytest.mark.parametrize("rules", RULE_NAMES)
def test_any_steps_add_up_survive_a_file_and_can_all_be_undone(rules):
    rng, history = random.Random(rules), [ScoreSheet.start(rules, NAMES)]
    every_kind = history[0].rules.rotation.entry_kinds
    steps = [*["win"] * 4, *(kind for kind in every_kind if kind not in ("seats", "finish", "play_on"))]
    steps += ["remove", "rename", "rules"]
    rng.shuffle(steps)
    for step in ["join", "seats", *steps, "finish", "play_on", "win"]:
        if history[-1].game.finished and step != "play_on":
            history.append(history[-1].add(entry("play_on")))
        sheet, roll = history[-1], rng.random()
        is_earlier = sheet.entries and (step == "remove" or (step in steps and roll < 0.4))
        at = rng.randrange(len(sheet.entries)) if is_earlier else None
        if step not in every_kind:
            history.append(after_step(rng, sheet, step, at))
            continue
        made, draft = settled_entry(rng, sheet, at, step)
        if not draft["settled"]:
            assert refusal(sheet.add, made, at)
            continue
        after = sheet.change(at, made) if at is not None and roll < 0.25 else sheet.add(made, at)
        if at is None:
            assert after.rows[-1].to_json() == draft["row"]
        gains = [sum(row.amounts[player] for row in after.rows) for player in range(len(after.names))]
        start = after.rules.rotation.starting_points
        assert [total - start for total in after.rows[-1].totals] == pytest.approx(gains)
        history.append(after)
    recorded = {each.kind for sheet in history for each in sheet.entries}
    assert recorded == set(every_kind)
    sheet = ScoreSheet.from_json(json.dumps(history[-1].to_json()))
    for earlier in reversed(history[:-1]):
        sheet = sheet.undo()
        assert (sheet.names, sheet.entries, sheet.totals) == (earlier.names, earlier.entries, earlier.totals)
    assert refusal(sheet.undo)[0] == "nothing_to_undo"
    for _ in history[1:]:
        sheet = sheet.redo()
    assert sheet == history[-1]


def test_a_sichuan_deal_goes_on_after_a_win_and_ends_with_its_reckoning():
    sheet = played(
        "sichuan",
        entry("kong", player=0, kong="concealed"),
        win(winner=1, discarder=0, total=1, after_kong=True),
        entry("kong", player=2, kong="claimed", discarder=3),
        win("123456789m 1112p +2p", winner=0, self_drawn=True),
    )
    # Ann pays her kong back, since the discard after it was won on. Bo is out, and pays nothing more.
    assert [row.amounts for row in sheet.rows] == [
        (6, -2, -2, -2),
        (-8, 4, 2, 2),
        (0, 0, 2, -2),
        (4, 0, -2, -2),
    ]
    assert refusal(sheet.add, win(winner=2, discarder=1, total=0))[1][0] == "discarder"
    assert refusal(sheet.add, entry("draw", ready=[3])) == ("unsettled", ("wait_3",))
    sheet = sheet.add(entry("draw", ready=[3], wait_3=2))
    assert (sheet.rows[-1].amounts, sheet.game.dealer, sheet.game.already_won) == ((0, 0, -6, 6), 1, ())


def test_after_several_first_winners_in_sichuan_the_discarder_deals():
    wins = [win(winner=1, discarder=2, total=0), *(win(winner=n, same_discard=True, total=1) for n in (0, 3))]
    sheet = played("sichuan", *wins)
    assert (sheet.totals, sheet.game.dealer, sheet.game.hands_played) == ((2, 1, -5, 2), 2, 1)


def test_an_old_sheet_for_three_opens_though_its_file_names_rules_for_four():
    game = {"totals": [0, 0, 0], "seats": ["east", "south", "west"]}
    won = {"kind": "win", "player": 1, "total": 2, "game": {**game, "dealer": 1, "totals": [-2, 2, 0]}}
    old = {"kind": "tilesight-score-sheet", "format": 1, "rules": "taiwan", "start": game, "entries": [won]}
    assert ScoreSheet.from_json(old | {"names": ["Ann", "", None]}).totals == (-2, 2, 0)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "gb18030"])
def test_a_file_opens_however_an_editor_saved_it(encoding):
    sheet = ScoreSheet.start("hong-kong", ["陳婆婆", "王先生", "李小姐", "張三"]).add(DRAW)
    text = json.dumps(sheet.to_json(), ensure_ascii=False, indent=1).replace("\n", "\r\n")
    assert ScoreSheet.from_json(text.encode(encoding)) == sheet
