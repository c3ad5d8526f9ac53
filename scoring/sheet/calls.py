"""A call of a win, with tiles or by its total alone: who made it, what it is asked, and what it is paid."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from tilesight.base.errors import TilesightError
from tilesight.base.messages import message
from tilesight.base.messages.text import Text
from tilesight.scoring.engine.questions.answered import AnsweredHand
from tilesight.scoring.engine.questions.grouping import hand_answers
from tilesight.scoring.game.events import Event, Winner
from tilesight.scoring.game.state import Game
from tilesight.scoring.hands.hand import Hand
from tilesight.scoring.payments import PaymentLines
from tilesight.scoring.rules.ruleset import RuleSet
from tilesight.scoring.sheet.entries import MAX_TOTAL, Entry
from tilesight.scoring.sheet.form import Form, impossible_entry
from tilesight.scoring.sheet.rows import Setting
from tilesight.scoring.situation import DEALER, FIELDS_BY_NAME, SITUATION_FIELDS, Situation

FROM_THE_GAME = ("seat_wind", "round_wind", "already_won", "dealer_repeats", "honba", "riichi_sticks")
OTHER_PLAYERS = [f.name for f in SITUATION_FIELDS if f.other_player and f.name not in FROM_THE_GAME]

_FU = (20, 25, *range(30, 111, 10))
_FAULTS = {"too_little": None, "wrong_tile": 0, "not_ready": 1, "far_from_ready": 2}
"""How far from ready each kind of false win was."""
_REMEMBERED_HANDS = 2048


@dataclass(frozen=True)
class Call:
    entry: Entry
    form: Form
    game: Game
    """As it stood when the winning tile came."""
    player: int | None
    others: dict[str, int]
    """The other players that it names, by field."""
    riichi: tuple[int, ...]
    """Who declared it in this hand, by this call's answer or an earlier one's."""
    earlier: tuple["Call", ...]
    """The wins already recorded on the same discard."""

    @property
    def discarder(self) -> int | None:
        return self.others.get("discarder")


class Verdict(NamedTuple):
    kind: str | None
    """`win` or `false_win`; None for tiles that are neither, such as a ready hand."""
    lines: PaymentLines | None
    """None while the payments cannot be worked out."""
    total: int | None = None
    answered: AnsweredHand | None = None


def out_of_play(game: Game) -> dict[int, Text]:
    return dict.fromkeys(game.already_won, message("sheet.is_out"))


def read_call(setting: Setting, game: Game, last_wins: tuple[Call, ...], entry: Entry) -> Call:
    """`last_wins` are the wins just before it, if they were on a discard."""
    rules, form = setting.rules, Form(setting.names, dict(entry.answers))
    if known := [field for field in FROM_THE_GAME if field in form.answers]:
        raise impossible_entry(message("sheet.knows"), *known)
    earlier = last_wins if _shares_a_discard(setting, form, last_wins, entry) else ()
    game = earlier[0].game if earlier else game
    unable = out_of_play(game) | dict.fromkeys(game.barred, message("sheet.is_barred"))
    unable |= {call.player: message("sheet.won_on_it") for call in earlier if call.player is not None}
    question = message("questions.winner" if entry.may_win else "questions.false_caller")
    player = form.player("winner", question, unable)
    form.questions = {"winner": form.questions["winner"], **form.questions}
    others = _other_players(rules, form, game, player)
    if earlier and (shared := earlier[0].discarder) is not None:
        if others.setdefault("discarder", shared) != shared or player == shared:
            reason = message("sheet.other_discard").format(name=setting.names[shared])
            raise impossible_entry(reason, "same_discard", "winner" if player == shared else "discarder")
        form.questions["discarder"] = replace(form.questions["discarder"], answer=str(shared))
    riichi = earlier[-1].riichi if earlier else ()
    if "riichi" in rules.rotation.event_fields and entry.may_win:
        riichi = (
            form.players("riichi", message("questions.riichi"), {}, known=riichi if earlier else None) or ()
        )
    return Call(entry, form, game, player, others, riichi, earlier)


def event_of(calls: Sequence[Call]) -> Event:
    """The wins on one tile, not yet paid for."""
    first, seat_of = calls[0], calls[0].game.seat_of
    return Event(
        "win",
        winners=tuple(Winner(seat_of(call.player)) for call in calls if call.player is not None),
        discarder=None if first.discarder is None else seat_of(first.discarder),
        riichi=tuple(map(seat_of, calls[-1].riichi)),
    )


def situation_of(rules: RuleSet, call: Call, event: Event) -> dict[str, object]:
    """What the call says and the game knows, with seats in place of players."""
    game, answers = call.game, call.form.answers
    said: dict[str, object] = {name: answers[name] for name in answers if name in FIELDS_BY_NAME}
    said |= {field: game.seat_of(player) for field, player in call.others.items()}
    said |= rules.rotation.situation(
        game, event, DEALER if call.player is None else game.seat_of(call.player)
    )
    is_listed = "riichi" in rules.rotation.event_fields and bool(call.earlier or "riichi" in answers)
    if call.player is None:
        del said["seat_wind"]
    elif game.seat_of(call.player) in event.riichi:
        said["ready_declared"] = True
    elif is_listed and Situation.from_json(said).ready_declared:
        reason = message("sheet.did_not_declare").format(name=call.form.names[call.player])
        raise impossible_entry(reason, "riichi", "ready_declared", "ready_when")
    return said


def judge_call(rules: RuleSet, call: Call, event: Event) -> Verdict:
    """With no tiles, this asks what is needed in their place."""
    try:
        said = situation_of(rules, call, event)
        if call.entry.hand:
            return _by_tiles(rules, call, call.entry.hand, said)
        return (_by_total if call.entry.kind == "win" else _penalty)(rules, call, said)
    except TilesightError as error:
        # The scorer blames fields that the player did not give, but that follow from those that were.
        causes = {"ready_declared": "riichi", "discarder": "same_discard", "seat_wind": "winner"}
        fields = [*error.fields, *(causes[field] for field in error.fields if field in causes)]
        raise TilesightError(error.code, error.message, dict.fromkeys(fields)) from None


def _shares_a_discard(setting: Setting, form: Form, last_wins: tuple[Call, ...], entry: Entry) -> bool:
    has_room = last_wins and len(last_wins) < len(setting.names) - 1 and entry.may_win
    if not has_room and "same_discard" not in form.answers:
        return False
    name = setting.names[last_wins[0].player or 0] if last_wins else Text.plain("")
    shares = form.flag("same_discard", message("questions.same_discard").format(name=name))
    if not has_room:
        del form.questions["same_discard"]
        if shares:
            raise impossible_entry(message("sheet.no_discard_to_share"), "same_discard")
    return bool(shares)


def _other_players(rules: RuleSet, form: Form, game: Game, winner: int | None) -> dict[str, int]:
    others = {}
    unable = out_of_play(game) | ({} if winner is None else {winner: message("sheet.is_the_winner")})
    for field in OTHER_PLAYERS:
        if field in rules.fields or field in form.answers:
            try:
                player = form.player(field, FIELDS_BY_NAME[field].question, unable, needed=False)
            except TilesightError as error:
                raise impossible_entry(error.message, field, "winner") from None
            if player is not None:
                others[field] = player
    return others


@lru_cache(_REMEMBERED_HANDS)
def _answered(
    hand: Hand, rules: RuleSet, said: tuple[tuple[str, object], ...], about_tiles: tuple[tuple[str, str], ...]
) -> AnsweredHand:
    """Every step replays the whole sheet, and most of its hands come out as they did before."""
    return AnsweredHand(hand, rules, dict(said), dict(about_tiles))


def _by_tiles(rules: RuleSet, call: Call, hand: Hand, said: dict[str, object]) -> Verdict:
    fixed = tuple((name, tuple(value) if isinstance(value, list) else value) for name, value in said.items())
    answered = _answered(hand, rules, fixed, tuple(hand_answers(call.form.answers).items()))
    report = answered.report
    if report.wins:
        return Verdict(
            "win", None if report.payments is None else report.payment_lines, report.total, answered
        )
    if any("penalty" in problem.details for problem in report.problems):
        return Verdict("false_win", report.penalty.lines if report.penalty else (), None, answered)
    return Verdict(None, None, None, answered)


def _by_total(rules: RuleSet, call: Call, said: dict[str, object]) -> Verdict:
    form, situation = call.form, Situation.from_json(said)
    question = message("questions.total").format(unit=rules.unit_name(2))
    total = form.whole("total", question, rules.minimum, rules.limit or MAX_TOTAL)
    fu = None
    if total is not None and _needs_fu(rules, total):
        fu = form.choice("fu", message("questions.fu"), {str(fu): Text.plain(str(fu)) for fu in _FU})
    form.flag("self_drawn", FIELDS_BY_NAME["self_drawn"].question, needed=situation.self_drawn is None)
    discarder = form.questions.pop("discarder")
    form.questions["discarder"] = replace(
        discarder, open=not situation.self_drawn and not situation.discarder
    )
    if "after_kong" in rules.rotation.event_fields:
        form.flag("after_kong", FIELDS_BY_NAME["after_kong"].question)
    # Only tiles can show a robbed flower. Who is liable is asked last, as the least usual.
    form.questions.pop("eighth_flower_from", None)
    if liable := form.questions.pop("liable", None):
        form.questions["liable"] = liable
    if total is None or "fu" in form.open_fields:
        return Verdict("win", None, total)
    return Verdict("win", rules.price(situation, total, int(fu) if fu else None), total)


def _needs_fu(rules: RuleSet, total: int) -> bool:
    try:
        rules.price(Situation(seat_wind=DEALER, self_drawn=True), total)
    except TilesightError as error:
        return "fu" in error.fields
    return False


def _penalty(rules: RuleSet, call: Call, said: dict[str, object]) -> Verdict:
    form, situation = call.form, Situation.from_json(said)
    for field in OTHER_PLAYERS:
        form.questions.pop(field, None)
    penalties = {fault: rules.penalty(situation, short) for fault, short in _FAULTS.items()}
    fault: str | None = next(iter(_FAULTS))
    if len({penalty and penalty.description for penalty in penalties.values()}) > 1:
        labels = {fault: message(f"sheet.fault.{fault}") for fault in _FAULTS}
        fault = form.choice("fault", message("questions.fault"), labels)
    if "declared_total" in rules.fields:
        declared = FIELDS_BY_NAME["declared_total"]
        form.whole(declared.name, declared.question, 0, declared.highest, needed=False)
    if fault is None:
        return Verdict("false_win", None)
    penalty = penalties[fault]
    return Verdict("false_win", penalty.lines if penalty else ())
