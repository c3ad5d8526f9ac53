"""What `tilesight eval` measured."""

from pathlib import Path

from tilesight.base.messages import message
from tilesight.cli.terminal.screen import print_line, print_table
from tilesight.cli.views.words import Json, Screen

_STAGES = ("detection", "naming", "layout")
_MISTAKES_SHOWN = 8


class _Figures(Screen):
    def name(self, key: str, **values: object) -> str:
        return message(f"figures.{key}").format(**values).render(self.language)

    def share(self, part: int, whole: int) -> str:
        return f"{part}/{whole} ({part / whole:.1%})" if whole else self.name("none")

    def figure(self, key: str, value: object) -> None:
        print_line("  " + self.word("labelled", label=self.name(key), text=value))


def show_hand_figures(figures: Json, language: str) -> None:
    screen = _Figures(language)
    rows = [
        (name, screen.share(row["exact"], row["hands"]), *(row["misses"][stage] for stage in _STAGES))
        for name, row in (*figures["sets"].items(), (screen.name("all"), figures))
    ]
    print_table([screen.name(key) for key in ("set", "exact", *_STAGES)], rows, right=(1, 2, 3, 4))
    screen.figure("with_runners_up", screen.share(figures["with_runners_up"], figures["hands"]))
    bands = (f"{band['chance']:.2f}: {band['right']}/{band['of']}" for band in figures["calibration"])
    screen.figure("calibration", screen.listed(bands))
    screen.figure("wrong_without_review", figures["wrong_without_review"])
    screen.figure(
        "right_with_review", screen.share(figures["right_with_review"], figures["right_and_complete"])
    )
    screen.figure("invented_wins", screen.share(figures["invented_wins"], figures["incomplete"]))
    for key in ("exposed", "winning_tile", "groups", "red_fives"):
        if figures[key]["of"]:
            screen.figure(key, screen.share(figures[key]["right"], figures[key]["of"]))
    for note in figures["photos"]:
        verdict = screen.name("right")
        if note["fault"]:
            verdict = screen.name(
                "wrong", stage=screen.name(note["fault"]), read=note["read"], truth=note["truth"]
            )
        review = screen.listed(note["review"]) or screen.name("empty")
        print_line(f"  {Path(note['photo']).name}  {screen.name('note', verdict=verdict, review=review)}")


def show_tile_figures(figures: Json, language: str) -> None:
    screen = _Figures(language)
    screen.figure("photos", figures["photos"])
    screen.figure("tiles", screen.share(figures["right"], figures["tiles"]))
    for key in ("precision", "recall", "f1", "calibration_error"):
        if key in figures:
            screen.figure(key, f"{figures[key]:.3f}")
    if "accuracy" in figures:
        screen.figure("accuracy", f"{figures['accuracy']:.1%}")
    if figures["flowers"]:
        screen.figure("flowers", screen.share(figures["flowers_right"], figures["flowers"]))
    if mistakes := figures["mistakes"][:_MISTAKES_SHOWN]:
        screen.figure("mistakes", screen.listed(screen.name("mistake", **mistake) for mistake in mistakes))


def show_clutter_figures(figures: Json, language: str) -> None:
    screen = _Figures(language)
    screen.figure("no_tiles", screen.share(figures["no_tiles"], figures["photos"]))
    screen.figure("clutter_complete", figures["complete"])
    for hand in figures["hands"]:
        print_line(f"  {Path(hand['photo']).name}  {hand['read']}")
