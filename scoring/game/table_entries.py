"""The entries that every game has besides its hands. Each returns None while one of its questions is open."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any, Protocol, TypeVar

from tilesight.base.messages import message
from tilesight.scoring.game.events import Played
from tilesight.scoring.game.form import Form
from tilesight.scoring.game.state import EARLY, LAST_HAND, MAX_PLAYERS, Game
from tilesight.scoring.situation import FIELDS_BY_NAME, SEATS

MAX_ADJUSTMENT = 10**9
ANSWERS = ("dealer", *SEATS, *(f"amount_{player}" for player in range(MAX_PLAYERS)), "note")

_G = TypeVar("_G", bound=Game)


class Table(Protocol):
    """What these entries read of a game's rotation."""

    @property
    def seats(self) -> Sequence[str]: ...

    @property
    def winds(self) -> Sequence[str]: ...

    @property
    def counts(self) -> Sequence[str]: ...

    def next_round(self, game: Any) -> Any: ...


def adjustment(table: Table, form: Form, game: Game) -> Played | None:
    """The amounts need not add up to zero: a fine may go to nobody."""
    fields = {f"amount_{player}": name for player, name in enumerate(form.names)}
    is_blank = fields.keys().isdisjoint(form.answers)
    amounts = []
    for field, name in fields.items():
        question = message("questions.amount").format(name=name)
        amounts.append(form.number(field, question, -MAX_ADJUSTMENT, MAX_ADJUSTMENT, needed=is_blank) or 0)
    note = form.words("note", message("questions.note"))
    if is_blank:
        return None
    return Played(game.after_gaining(amounts), "adjustment_for" if note else "adjustment")


def deal(table: Table, form: Form, game: Game) -> Played | None:
    """What it leaves unsaid stays as it was, but a new dealer has not repeated. A finished game goes on."""
    waiting = {player: why for player, why in form.not_playing(game).items() if player not in game.order}
    dealer = form.player("dealer", message("questions.dealer"), waiting)
    changes: dict[str, Any] = {"finished": False, "ending": LAST_HAND}
    if dealer is not None and dealer != game.dealer:
        changes |= {"dealer": dealer, "dealer_repeats": 0}
    if table.winds:
        field, first = FIELDS_BY_NAME["round_wind"], SEATS.index(game.first_wind)
        winds = (SEATS[first:] + SEATS[:first])[: len(table.winds)]
        labels = {wind: field.choice_label(wind) for wind in winds}
        changes[field.name] = form.choice(field.name, field.question, labels, needed=False) or game.round_wind
    for field in map(FIELDS_BY_NAME.__getitem__, table.counts):
        if (count := form.whole(field.name, field.question, 0, field.highest, needed=False)) is not None:
            changes[field.name] = count
    return None if dealer is None else Played(replace(game, **changes), "deal", player=dealer)


def barred(table: Table, form: Form, game: Game) -> Played | None:
    """After a wrong claim, or with too many or too few tiles, a player cannot win but still pays."""
    unable = form.not_playing(game) | dict.fromkeys(game.barred, message("sheet.is_barred"))
    player = form.player("player", message("sheet.ask.barred"), unable)
    return None if player is None else Played(with_barred(game, player), "barred", player=player)


def seats(table: Table, form: Form, game: Game) -> Played | None:
    """Each player who is named swaps with whoever has that seat. The round goes on from where it was."""
    seated, named = list(game.seated), set[int]()
    is_blank = form.answers.keys().isdisjoint(table.seats)
    for seat in SEATS[len(table.seats) :]:
        form.forbid(seat, message("sheet.not_in_these_rules"))
    for place, seat in enumerate(table.seats):
        question = message(f"sheet.ask.{seat}")
        if (player := form.player(seat, question, {}, needed=is_blank)) is None:
            continue
        if player in named:
            twice = [field for field in table.seats if form.answers.get(field) == form.answers[seat]]
            raise form.refusal(message("sheet.two_seats").format(name=form.names[player]), *twice)
        named.add(player)
        if player in seated:
            seated[seated.index(player)] = seated[place]
        seated[place] = player
    for seat, player in zip(table.seats, seated, strict=True):
        form.questions[seat] = replace(form.questions[seat], answer=str(player))
    if is_blank:
        return None
    dealt = game.order.index(game.dealer)
    moved = replace(
        game,
        seating=(*seated[len(seated) - dealt :], *seated[: len(seated) - dealt]),
        dealer=seated[0],
        dealer_repeats=game.dealer_repeats if seated[0] == game.dealer else 0,
    )
    return Played(moved, "seats", players=tuple(seated))


def finish(table: Table, form: Form, game: Game) -> Played:
    return Played(replace(game, finished=True, ending=EARLY), "finish")


def play_on(table: Table, form: Form, game: Game) -> Played:
    """After its last hand a game goes on for as many rounds again, and otherwise from where it stopped."""
    if game.ending == LAST_HAND:
        game = table.next_round(game)
        game = replace(game, first_wind=game.round_wind)
    return Played(replace(game, finished=False, ending=LAST_HAND), "play_on")


def with_barred(game: _G, player: int) -> _G:
    return replace(game, barred=tuple(sorted({*game.barred, player})))


BY_KIND = {each.__name__: each for each in (adjustment, deal, barred, seats, finish, play_on)}
