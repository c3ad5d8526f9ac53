"""The entries in which nobody calls a win: draws, kongs, adjustments, and putting the deal right.

Each asks its questions on a form, and gives the game after it with its row; or None while any is open.
"""

from dataclasses import replace

from tilesight.base.messages import message
from tilesight.base.messages.text import Text
from tilesight.scoring.game.events import KONG_KINDS, MAX_READY_TOTAL, Event
from tilesight.scoring.game.state import Game
from tilesight.scoring.sheet.calls import out_of_play
from tilesight.scoring.sheet.form import Form
from tilesight.scoring.sheet.rows import Row, Setting, added, names_of, unpaid_row
from tilesight.scoring.situation import FIELDS_BY_NAME, SEATS

MAX_ADJUSTMENT = 10**9

Played = tuple[Game, Row] | None


def draw(setting: Setting, game: Game, form: Form) -> Played:
    rules, reads = setting.rules, setting.rules.rotation.event_fields
    riichi = form.players("riichi", message("questions.riichi"), {}) if "riichi" in reads else ()
    ready = form.players("ready", message("questions.ready"), out_of_play(game)) if "ready" in reads else ()
    waits = dict.fromkeys(SEATS, 0)
    for player in ready or () if "ready_totals" in reads else ():
        text = message("questions.best_wait").format(name=setting.names[player], unit=rules.unit_name(2))
        highest = min(rules.limit or MAX_READY_TOTAL, MAX_READY_TOTAL)
        waits[game.seat_of(player)] = form.whole(f"wait_{player}", text, 0, highest) or 0
    if riichi is None or ready is None or form.open_fields:
        return None
    event = Event(
        "draw",
        riichi=tuple(map(game.seat_of, riichi)),
        ready=tuple(map(game.seat_of, ready)),
        ready_totals=tuple(waits.values()),
    )
    waiting = tuple(sorted({*ready, *riichi}))
    text = message("sheet.row.draw_ready" if waiting else "sheet.row.draw").format(
        names=names_of(setting, waiting)
    )
    return _played(setting, game, event, unpaid_row(setting, game, "draw", text))


def kong(setting: Setting, game: Game, form: Form) -> Played:
    player = form.player("player", message("questions.kong_maker"), out_of_play(game))
    labels = {kind: message(f"sheet.kong.{kind}") for kind in KONG_KINDS}
    kind, giver = form.choice("kong", message("questions.kong_kind"), labels), None
    if kind == "claimed":
        unable = out_of_play(game) | ({} if player is None else {player: message("sheet.made_the_kong")})
        giver = form.player("discarder", message("questions.kong_giver"), unable)
    if player is None or kind is None or form.open_fields:
        return None
    event = Event(
        "kong", seat=game.seat_of(player), kong=kind, discarder=None if giver is None else game.seat_of(giver)
    )
    text = message("sheet.row.kong").format(name=setting.names[player], kind=labels[kind])
    return _played(
        setting, game, event, replace(unpaid_row(setting, game, "kong", text), player=player, payer=giver)
    )


def adjustment(setting: Setting, game: Game, form: Form) -> Played:
    """The amounts need not add up to zero: a fine may go to nobody."""
    fields = [f"amount_{player}" for player in range(game.players)]
    is_blank = not any(field in form.answers for field in fields)
    amounts = tuple(
        form.number(field, name, -MAX_ADJUSTMENT, MAX_ADJUSTMENT, needed=is_blank) or 0
        for field, name in zip(
            fields, (message("questions.amount").format(name=n) for n in setting.names), strict=True
        )
    )
    note = form.words("note", message("questions.note"))
    if is_blank:
        return None
    text = message("sheet.row.adjustment_for" if note else "sheet.row.adjustment").format(
        note=Text.plain(note or "")
    )
    row = replace(unpaid_row(setting, game, "adjustment", text), amounts=amounts)
    return replace(game, totals=added(game.totals, amounts)), row


def deal(setting: Setting, game: Game, form: Form) -> Played:
    """What it leaves unsaid stays as it was, but a new dealer has not repeated. A finished game goes on."""
    dealer = form.player("dealer", message("questions.dealer"), {})
    moved = replace(game, finished=False)
    if dealer is not None and dealer != game.dealer:
        moved = replace(moved, dealer=dealer, dealer_repeats=0)
    counts: list[str] = [name for name in ("honba", "riichi_sticks") if name in game.extras]
    if rounds := setting.rules.rotation.rounds:
        field = FIELDS_BY_NAME["round_wind"]
        labels = {wind: field.choice_label(wind) for wind in SEATS[:rounds]}
        moved = replace(
            moved, round_wind=form.choice(field.name, field.question, labels, needed=False) or game.round_wind
        )
        counts = counts or ["dealer_repeats"]
    for field in map(FIELDS_BY_NAME.__getitem__, counts):
        if (count := form.whole(field.name, field.question, 0, field.highest, needed=False)) is not None:
            moved = replace(moved, **{field.name: count})  # type: ignore[arg-type]
    if dealer is None:
        return None
    text = message("sheet.row.deal").format(name=setting.names[dealer])
    return moved, replace(unpaid_row(setting, moved, "deal", text), player=dealer)


def _played(setting: Setting, game: Game, event: Event, row: Row) -> Played:
    step = setting.rules.rotation.play(game, event)
    return step.game, row.with_lines(step.lines)


BY_KIND = {"draw": draw, "kong": kong, "adjustment": adjustment, "deal": deal}
