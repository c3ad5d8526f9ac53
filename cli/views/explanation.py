"""Why a finished hand scores what it does. It is drawn from the explanation's JSON."""

from tilesight.cli.terminal.screen import print_line
from tilesight.cli.views.words import Json, Screen, pictures


def show_explanation(explanation: Json, language: str) -> None:
    screen = Screen(language)
    for pattern in explanation["patterns"]:
        print_line(screen.word("labelled", label=pattern["label"], text=pattern["description"]))
        if tiles := pattern["tiles"]:
            print_line(f"  {screen.tile_names(tiles)}  {pictures(tiles)}", "dim")
    for absorbed in explanation["absorbed"]:
        print_line(absorbed["message"])
    for miss in explanation["near_misses"]:
        screen.line("near_miss", miss["message"])
    if any(explanation.values()):
        print_line()
