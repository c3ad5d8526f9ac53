import json
import random
from contextlib import suppress

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from tilesight.scoring import (
    ALL_TILES,
    LANGUAGES,
    RULE_NAMES,
    Hand,
    Meld,
    TilesightError,
    load_rules,
    new_game,
    next_hand,
    questions,
    score,
    score_request,
)
from tilesight.scoring.situation import FIELDS_BY_NAME

from .dealing import SEATS, deal_hand, deal_situation

seeded = settings(derandomize=True, deadline=None, database=None, suppress_health_check=list(HealthCheck))

tiles = st.sampled_from(ALL_TILES)
groups = st.lists(tiles, min_size=1, max_size=4) | st.builds(
    lambda tile, n: [tile] * n, tiles, st.integers(3, 4)
)
melds = st.builds(Meld, groups, concealed=st.booleans()) | st.builds(
    Meld, groups, source=st.sampled_from(("left", "opposite", "right"))
)
hands = st.builds(
    Hand, st.lists(tiles, min_size=1, max_size=15), st.lists(melds, max_size=5), st.none() | tiles
)
notation = st.text("0123456789mpszfajrk[]()+<^>? ,東萬🀄１", max_size=30) | st.text(max_size=10)
words = st.sampled_from((*SEATS, *RULE_NAMES, "true", "none", "258", "dealt", "wild", "5m", ""))
scalars = (
    st.none() | st.booleans() | st.integers() | st.integers(0, 9) | st.floats() | words | st.text(max_size=5)
)
junk = st.recursive(
    scalars, lambda inner: st.lists(inner, max_size=3) | st.dictionaries(words, inner, max_size=3)
)


def objects(keys, values=scalars | junk):
    return st.dictionaries(st.sampled_from(keys), values, max_size=3)


situations = objects(list(FIELDS_BY_NAME), words | st.booleans() | scalars)


@st.composite
def house_rules(draw):
    base = load_rules(draw(st.sampled_from(RULE_NAMES))).to_json()
    names = {
        section: [entry.get("id", entry["name"]) for entry in base[section]]
        for section in ("patterns", "options", "stakes")
    }
    sections = st.fixed_dictionaries(
        {}, optional={name: objects(keys) for name, keys in names.items() if keys}
    )
    return {
        "extends": base["name"],
        **draw(sections),
        **draw(objects(["format", "name", "minimum", "limit"])),
    }


def speaks_json(report):
    return all(
        json.loads(json.dumps(report.to_json(tag), allow_nan=False)) == report.to_json(tag)
        for tag in LANGUAGES
    )


@pytest.mark.parametrize("rules", RULE_NAMES)
def test_order_never_matters_and_a_win_is_paid_by_the_others(rules):
    rng, wins = random.Random(7), 0
    for _ in range(120):
        hand = deal_hand(rng, rules)
        situation = deal_situation(rng, hand, rules)
        report = score(hand, rules, situation)
        parts = [*map(str, hand.melds), *map(str, hand.concealed + hand.bonus), f"+{hand.winning_tile}"]
        rng.shuffle(parts)
        shuffled = score(" ".join(parts), rules, situation)
        assert report.complete
        assert (shuffled.total, shuffled.patterns, shuffled.payments) == (
            report.total,
            report.patterns,
            report.payments,
        )
        if report.wins:
            wins += 1
            assert sum(report.payments) == 1000 * situation.riichi_sticks
            lines = report.to_json(rng.choice(LANGUAGES))["result"]["payment_lines"]
            owed = [sum(line["amount"] for line in lines if seat in line["payers"]) for seat in SEATS]
            assert owed == [max(0, -gain) for gain in report.payments]
            assert [seat for seat, sum_ in zip(SEATS, report.payments, strict=True) if sum_ > 0] == [
                situation.seat_wind
            ]
    assert wins > 50


@pytest.mark.parametrize("rules", RULE_NAMES)
def test_a_false_win_costs_only_its_caller(rules):
    rng, kinds, false_wins = random.Random(8), load_rules(rules).kinds, 0
    for _ in range(12):
        hand = deal_hand(rng, rules)
        wrong = rng.choice([tile for tile in kinds if tile not in hand.tiles and not tile.is_bonus])
        seat = rng.choice(load_rules(rules).seats)
        report = score(Hand(hand.concealed, hand.melds, wrong), rules, {"seat_wind": seat})
        false_wins += not report.wins
        if report.penalty:
            gains = dict(zip(SEATS, report.penalty.payments, strict=True))
            loss = -gains.pop(seat)
            # A fine may go to nobody.
            assert loss > 0 <= min(gains.values())
            assert sum(gains.values()) in (loss, 0)
    assert false_wins > 6


@seeded
@given(hands)
def test_notation_and_json_round_trip(hand):
    assert Hand.parse(str(hand)) == hand
    assert Hand.from_json(json.loads(json.dumps(hand.to_json()))) == hand


@seeded
@given(hands, st.sampled_from(RULE_NAMES))
def test_any_tiles_get_a_verdict_with_its_reasons(hand, rules):
    with suppress(TilesightError):
        report = score(hand, rules)
        assert report.wins != bool(report.problems)
        assert speaks_json(report)


@settings(seeded, max_examples=400)
@given(notation, notation)
def test_any_text_is_a_hand_or_our_own_error(text, claimed):
    with suppress(TilesightError):
        hand = Hand.parse(text)
        assert Hand.parse(str(hand)) == hand
        assert len(hand.corrected(claimed=claimed).tiles) == len(hand.tiles)


@settings(seeded, max_examples=200)
@given(house_rules(), st.randoms(use_true_random=True))
def test_any_house_rules_score_or_give_our_own_error(house, rng):
    with suppress(TilesightError):
        hand = deal_hand(rng, house["extends"])
        assert speaks_json(score(hand, house, deal_situation(rng, hand)))


@seeded
@given(st.binary(max_size=40) | st.text("extnds=\"'[]{}.\n mcr1#", max_size=40).map(str.encode))
def test_any_file_is_house_rules_or_our_own_error(tmp_path, content):
    (tmp_path / "house.toml").write_bytes(b'extends = "mcr"\n' + content)
    with suppress(TilesightError):
        assert load_rules(tmp_path / "house.toml").extends == "mcr"


@settings(seeded, max_examples=150)
@given(st.sampled_from(RULE_NAMES), situations, st.integers(0, 999), st.booleans())
def test_any_situation_is_scored_or_refused(rules, situation, seed, is_photo):
    hand = deal_hand(random.Random(seed), rules)
    hand = Hand((*hand.concealed, hand.winning_tile), hand.melds, claims_known=False) if is_photo else hand
    with suppress(TilesightError):
        report = score(hand, rules, situation)
        assert all(a.lowest <= report.total <= a.highest for a in report.assumptions if a.lowest is not None)
        assert len(questions(hand, rules, situation)) <= len(FIELDS_BY_NAME)


@settings(seeded, max_examples=200)
@given(
    junk | objects(["hand", "rules", "situation"], junk | notation | objects(["concealed", "melds", "bonus"]))
)
def test_any_request_is_scored_or_refused(body):
    with suppress(TilesightError):
        assert speaks_json(score_request(body))


@seeded
@given(objects(list(new_game())), objects(["kind", "seat", "payments"], scalars | junk | st.just("draw")))
def test_any_game_moves_on_or_is_refused(game, outcome):
    with suppress(TilesightError):
        assert next_hand("classic", game, outcome).keys() == new_game().keys()
