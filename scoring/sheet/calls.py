"""A call of a win: who made it, on whose tile, and what the game knows about it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from tilesight.base.errors import TilesightError
from tilesight.base.messages import message
from tilesight.base.messages.text import Text
from tilesight.scoring.game.events import NO_PAYMENTS, Event, Winner
from tilesight.scoring.game.form import Unable
from tilesight.scoring.game.state import Game
from tilesight.scoring.sheet.entries import Entry
from tilesight.scoring.sheet.setting import Setting, SheetForm
from tilesight.scoring.situation import DEALER, FIELDS_BY_NAME, SITUATION_FIELDS

FROM_THE_GAME = ("seat_wind", "round_wind", "already_won", "dealer_repeats", "honba", "riichi_sticks")
OTHER_PLAYERS = [f.name for f in SITUATION_FIELDS if f.other_player and f.name not in FROM_THE_GAME]


@dataclass(frozen=True)
class Call:
    entry: Entry
    form: SheetForm
    game: Game
    """As it stood when the winning tile came."""
    may_win: bool
    """False if the table has said that it is a false win, whatever its tiles."""
    player: int | None
    others: dict[str, int]
    """The other players that it names, by field."""
    event: Event
    """This win with the earlier ones on its tile, not yet paid for."""
    earlier: tuple["Call", ...]
    """The wins already recorded on the same discard."""

    @property
    def discarder(self) -> int | None:
        return self.others.get("discarder")

    def name_at(self, seat: str) -> Text:
        return self.form.names[self.game.player_at(seat)]

    def situation(self, event: Event) -> dict[str, object]:
        """What it says and the game knows, with seats for players. `event` has every win on the tile."""
        game, rotation = self.game, self.form.rules.rotation
        said: dict[str, object] = {
            name: it for name, it in self.form.answers.items() if name in FIELDS_BY_NAME
        }
        said |= {field: game.seat_of(player) for field, player in self.others.items()}
        known = rotation.situation(game, event, DEALER if self.player is None else game.seat_of(self.player))
        unknown = {"seat_wind", *rotation.follows_from} if self.player is None or not self.may_win else set()
        unknown = unknown.union(rotation.about_the_discard if self.form.lenient else ())
        seat = {} if self.player is None else {"seat_wind": game.seat_of(self.player)}
        return said | {field: value for field, value in known.items() if field not in unknown} | seat


def read_call(setting: Setting, game: Game, last_wins: tuple[Call, ...], entry: Entry) -> Call:
    """`last_wins` are the wins just before it, if they were on a discard."""
    form, rotation = SheetForm(setting, dict(entry.answers)), setting.rules.rotation
    if known := [field for field in FROM_THE_GAME if field in form.answers]:
        raise form.refusal(message("sheet.knows"), *known)
    may_win = entry.kind == "win" or (setting.lenient and entry.hand is not None)
    earlier = last_wins if _shares_a_discard(form, game, last_wins if may_win else ()) else ()
    game = earlier[0].game if earlier else game
    question = message("questions.winner" if may_win else "questions.false_caller")
    player = form.player("winner", question, _cannot_win(game, earlier))
    form.questions = {"winner": form.questions["winner"], **form.questions}
    others = _other_players(form, game, player)
    if earlier and (shared := earlier[0].discarder) is not None:
        if others.setdefault("discarder", shared) != shared:
            reason = message("sheet.other_discard").format(name=setting.names[shared])
            raise form.refusal(reason, "same_discard", "discarder")
        form.questions["discarder"] = replace(form.questions["discarder"], answer=str(shared))
    event = earlier[-1].event if earlier else rotation.event_type(kind="win")
    seat = None if player is None else game.seat_of(player)
    event = replace(
        event,
        seat=seat,
        winners=(*event.winners, Winner(seat, NO_PAYMENTS)) if seat else event.winners,
        discarder=game.seat_of(others["discarder"]) if "discarder" in others else None,
    )
    if may_win:
        event = rotation.ask_win(form, game, event, follows_another=bool(earlier))
    return Call(entry, form, game, may_win, player, others, event, earlier)


def can_be_shared(wins: Sequence[Call]) -> bool:
    """Whether these wins leave room, and a player, for another on their discard."""
    if not wins or len(wins) >= wins[0].form.rules.rotation.most_winners:
        return False
    return len(_cannot_win(wins[0].game, wins)) < len(wins[0].form.names)


def _cannot_win(game: Game, earlier: Sequence[Call]) -> Unable:
    unable = SheetForm.not_playing(game) | dict.fromkeys(game.barred, message("sheet.is_barred"))
    unable |= {call.player: message("sheet.won_on_it") for call in earlier if call.player is not None}
    return unable | {
        call.discarder: message("sheet.is_the_winner") for call in earlier if call.discarder is not None
    }


def _shares_a_discard(form: SheetForm, game: Game, last_wins: tuple[Call, ...]) -> bool:
    if not can_be_shared(last_wins):
        rotation = form.rules.rotation
        is_by_rule = rotation.most_winners <= len(last_wins) < rotation.players - 1
        form.forbid(
            "same_discard",
            rotation.no_further_winner() if is_by_rule else message("sheet.no_discard_to_share"),
        )
        return False
    question = message("questions.same_discard").format(name=form.names[last_wins[0].player or 0])
    # Once the game is over, a win can be nothing else.
    return bool(form.flag("same_discard", question, needed=game.finished))


def _other_players(form: SheetForm, game: Game, winner: int | None) -> dict[str, int]:
    others = {}
    unable = form.not_playing(game) | ({} if winner is None else {winner: message("sheet.is_the_winner")})
    for field in OTHER_PLAYERS:
        if field in form.rules.fields or field in form.answers:
            try:
                player = form.player(field, FIELDS_BY_NAME[field].question, unable, needed=False)
            except TilesightError as error:
                raise form.refusal(error.message, field, "winner") from None
            if player is not None:
                others[field] = player
    return others
