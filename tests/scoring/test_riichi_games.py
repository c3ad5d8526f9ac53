"""Real games from Tenhou, played through the score sheet from their tiles."""

import json

from tilesight.scoring.game.events import ABORTIVE_DRAWS
from tilesight.scoring.sheet import ScoreSheet


def entries_of(hand):
    if hand["end"] in ABORTIVE_DRAWS:
        yield {"kind": "draw", "answers": {"riichi": hand["riichi"], "abortive": hand["end"]}}
    elif not hand["wins"]:
        yield {"kind": "draw", "answers": {field: hand[field] for field in ("riichi", "ready", "nagashi")}}
    for place, win in enumerate(hand["wins"]):
        answers = {field: win[field] for field in ("winner", "discarder", "liable", "dora_indicators")}
        answers |= win["flags"] | {
            "riichi": hand["riichi"],
            "self_drawn": win["discarder"] is None,
            "same_discard": place > 0,
            "ura_indicators": win["ura_indicators"] or None,
            "norths": win["norths"] or None,
        }
        if answers.pop("double_riichi", False):
            answers["ready_when"] = "first_turn"
        yield {"hand": win["hand"], "answers": answers}


def replayed(game):
    options = {option: game[option] for option in ("length", "red_fives", "open_tanyao")}
    sheet = ScoreSheet.start({"extends": {4: "riichi", 3: "riichi-3"}[game["players"]], "options": options})
    for hand in game["hands"]:
        state = ("round_wind", "dealer", "honba", "riichi_sticks")
        assert [getattr(sheet.game, name) for name in state] == [hand[name] for name in state]
        for entry in entries_of(hand):
            sheet = sheet.add(entry)
        assert list(sheet.rows[-1].totals) == hand["scores"]
    return sheet


def test_every_game_has_its_scores_its_ending_its_places_and_its_results(outside_data):
    games = [json.loads(line) for line in outside_data("rules/riichi-games.jsonl").read_text().splitlines()]
    endings = set()
    for number, game in enumerate(games, 1):
        sheet = replayed(game)
        assert sheet.game.finished, number
        assert [list(sheet.totals), list(sheet.places)] == [game["final_scores"], game["places"]], number
        if "results" in game:
            assert list(sheet.results) == game["results"], number
        endings.add(sheet.game.ending)
    assert (len(games), endings) == (429, {"last_hand", "bust", "dealer_stops"})
