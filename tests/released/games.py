"""The score sheets that are recorded for a release: awkward games, and one at random in each rule set."""

import random

from tilesight.scoring import RULE_NAMES, TilesightError
from tilesight.scoring.sheet import ScoreSheet

NAMES = ["Ann", "Bo", "陳婆婆", "=Dai"]
NO_DORA = {"riichi": "none", "dora_indicators": "none"}
DRAGONS = "[555z] [666z] [777z] 12m 99p +3m"
RANDOM_STEPS = 14
HANDS = {
    "taiwan": ["[777z] [222m] 123456p 78s 55s +9s 2f", "111m222p333s444z55z66z +5z"],
    "sichuan": ["[111m] 234567m 789p 5p +5p", "1122334455667m +7m"],
    "xiangqi": ["[123r] 4445k +6k", "123r456r7k +7k"],
    "xiangqi-32": ["123r7k +7k"],
}
USUAL_HANDS = ["[777z] 123456p 78p 55s +9p", "23455m234p23467s +8s", "123m 456p 789s 111z 5p +2z"]


def entry(kind, hand=None, **answers):
    return {"kind": kind, "hand": hand, "answers": answers}


def played(rules, *entries, players=4):
    sheet = ScoreSheet.start(rules, NAMES[:players])
    for each in entries:
        sheet = sheet.add(each)
    return sheet


def awkward():
    nobody_ready = entry("draw", riichi="none", ready="none")
    bust = entry("win", winner=0, discarder=1, total=13, riichi="none")
    small = entry("win", winner=2, discarder=1, total=2, fu=30, riichi="2 3")
    yield "riichi plays on below zero", played("riichi", bust, small, nobody_ready)
    fed = entry("win", DRAGONS, winner=3, discarder=0, liable=1, **NO_DORA)
    yield "riichi has a liable player and counters", played("riichi", nobody_ready, nobody_ready, fed)
    stick = entry("draw", riichi="1", ready="1")
    ended = played({"extends": "riichi", "options": {"length": "east"}}, *[nobody_ready] * 3, stick)
    yield "riichi ends under 30,000 with a stick left", ended
    first = entry("win", "23455m234p23467s +8s", winner=1, discarder=0, **NO_DORA | {"riichi": "0"})
    second = entry("win", winner=3, same_discard=True, total=5)
    yield "riichi has two winners on a declarer's discard", played("riichi", first, second)
    furiten = entry("false_win", "23455m234p23467s +8s", winner=1, discarder=0, **NO_DORA)
    odd = entry("win", winner=1, discarder=0, total=1, fu=20, riichi="none")
    unready = entry("draw", riichi="2", ready="none")
    yield "riichi has entries that its rules forbid", played("riichi", furiten, odd, unready)
    reds = {"extends": "riichi", "patterns": {"reds": {"value": 1, "each": {"tiles": "0m 0p 0s"}}}}
    fives = entry("win", "[777z] [555m] 456p 567s 2z +2z", winner=1, discarder=0, **NO_DORA)
    yield "riichi counts red fives by its own pattern", played(reds, fives)
    kong, won = entry("kong", player=0, kong="concealed"), entry("win", winner=1, discarder=2, total=1)
    yield "sichuan stops in mid-deal", played("sichuan", kong, won)
    three = {"extends": "hong-kong", "table": {"players": 3}}
    yield "three play", played(three, entry("win", winner=2, self_drawn=True, total=4), players=3)
    moved = [
        entry("adjustment", amount_0=5, amount_2=-3, note="tea"),
        entry("deal", dealer=2, round_wind="west"),
    ]
    yield "steps were undone", played("mcr", *moved, entry("draw"), entry("draw")).remove(2).undo().undo()


def answered(rng, sheet, made):
    """The entry with its open questions answered at random, as far as they can be."""
    for _ in range(20):
        draft = sheet.settle(made).to_json()
        question = next((each for each in draft["questions"] if each["open"]), None)
        if not question:
            break
        values = [option["value"] for option in question["options"] if option["possible"]]
        answer = rng.choice(values) if values else rng.randint(1, 9)
        made = made | {"answers": draft["answers"] | {question["field"]: answer}}
    return made


def at_random(rules):
    rng, sheet = random.Random(rules), ScoreSheet.start(rules, NAMES)
    for _ in range(RANDOM_STEPS):
        kind = rng.choice(["win"] * 5 + ["draw", "false_win"] + ["kong"] * (rules == "sichuan"))
        hand = rng.choice([None, *HANDS.get(rules, USUAL_HANDS)]) if kind == "win" else None
        try:
            sheet = sheet.add(answered(rng, sheet, entry(kind, hand)))
        except TilesightError:
            continue
    return sheet


def sheets():
    yield from awkward()
    yield from ((f"{rules} at random", at_random(rules)) for rules in RULE_NAMES)
