"""A scored hand. It is drawn from the JSON that `--json` prints, so the two cannot disagree."""

from itertools import groupby

from tilesight.base.messages import message
from tilesight.cli.situation import flag_for
from tilesight.cli.terminal.screen import print_line, print_table
from tilesight.cli.views.explanation import show_explanation
from tilesight.cli.views.words import Json, Screen, pictures
from tilesight.scoring import RULE_NAMES, RuleSet


def show_report(reply: Json, rules: RuleSet, source: str | None, language: str) -> None:
    screen, result = Screen(language), reply["result"]
    is_translated = language != "en" and rules.name in RULE_NAMES
    title = rules.title.render(language) if is_translated else rules.name
    print_line(" · ".join(filter(None, (source, title))), "bold")
    screen.table(["", "", ""], _hand_rows(screen, reply["hand"], result["sets"]))
    _show_score(screen, result, rules)
    if "explanation" in reply:
        show_explanation(reply["explanation"], language)
    _show_lines(screen, "payments", result["payment_lines"])
    for problem in result["problems"]:
        _show_lines(screen, "penalty", problem.get("penalty_lines"))
    _show_doubts(screen, reply)
    for problem in result["problems"]:
        print_line(problem["message"])
        _show_sums(screen, "penalty", problem.get("penalty"), rules)
    _show_sums(screen, "payments", result["payments"], rules)
    colour = "yellow" if not result["certain"] else "green" if result["wins"] else "red"
    print_line(result["verdict"], f"bold {colour}")
    if any(problem.get("tiles_from_win") for problem in result["problems"]):
        print_line(message("advice.see_advise").render(language), "dim")
    if source:
        print_line()


def _show_score(screen: Screen, result: Json, rules: RuleSet) -> None:
    if result["patterns"]:
        headings = [*screen.words("pattern", ""), screen.unit(rules)]
        print_table(headings, _pattern_rows(screen, result), right=(2,))
    if result["fu_lines"]:
        rows = [(line["text"], line["fu"]) for line in result["fu_lines"]]
        screen.table(["fu_from", "fu"], [*rows, (screen.word("total"), result["fu"])], right=(1,))
    if result["limit_text"]:
        print_line(result["limit_text"])
        print_line()
    if result["waits"]:
        waits = [
            (screen.tile_names([wait["tile"]]), wait["total"], _about_wait(screen, wait))
            for wait in result["waits"]
        ]
        print_table([screen.word("wait"), screen.unit(rules), ""], waits, right=(1,))


def _about_wait(screen: Screen, wait: Json) -> str:
    """Its range, where something unsaid could change its total, and whether that total is too low."""
    ends = {each[end] for each in wait["assumptions"] for end in ("lowest", "highest")} - {None}
    notes = [f"{min(ends)}–{max(ends)}"] if len(ends) > 1 else []
    return screen.listed(notes if wait["wins"] else [screen.word("too_few"), *notes])


def _show_lines(screen: Screen, heading: str, lines: list[Json] | None) -> None:
    """What makes up the payments or a penalty."""
    if not lines:
        return
    rows = [
        (
            line["text"],
            screen.seats(line["payers"]) or screen.word("from_table"),
            screen.seats([line["payee"]]) if line["payee"] else screen.word("to_nobody"),
            line["amount"],
        )
        for line in lines
    ]
    screen.table([heading, "payers", "payee", "each_pays"], rows, right=(3,))


def _show_sums(screen: Screen, label: str, amounts: list[float] | None, rules: RuleSet) -> None:
    if amounts:
        sums = (
            f"{screen.seats([seat])} {amount:+}" if amount else f"{screen.seats([seat])} 0"
            for seat, amount in zip(rules.seats, amounts, strict=False)
        )
        screen.line(label, screen.listed(sums))


def _show_doubts(screen: Screen, reply: Json) -> None:
    """What was doubted, assumed or left unsaid, with the flags that would settle it."""
    for doubt in reply["review"]:
        screen.line("doubt", doubt["message"], "yellow")
    for other in reply.get("other_readings", ()):
        changes = " ".join(dict.fromkeys(change["message"] for change in other["changes"]))
        hand, chance = other["hand"]["text"], round(100 * other["chance"])
        print_line(screen.word("other_reading", hand=hand, chance=chance, changes=changes), "yellow")
    unsaid = {name: flag_for(name) for name in reply["result"]["unsettled"]}
    for assumption in reply["assumptions"]:
        text = assumption["message"]
        if assumption["lowest"] != assumption["highest"]:
            text += screen.word("range", lowest=assumption["lowest"], highest=assumption["highest"])
            if flag := flag_for(assumption["code"]):
                text += screen.word("say", flag=flag)
                unsaid.pop(assumption["code"], None)
        screen.line("assumed", text, "yellow" if assumption["decisive"] else "dim")
    for name, tiles in reply.get("offered", {}).items():
        flag = f'{flag_for(name)} "{" ".join(tiles)}"'
        print_line(screen.word("offered", tiles=screen.tile_names(tiles), flag=flag), "yellow")
    if flags := dict.fromkeys(filter(None, unsaid.values())):
        print_line(screen.word("unsettled", flags=screen.listed(flags)), "dim")


def _hand_rows(screen: Screen, hand: Json, sets: list[Json]) -> list[tuple[str, str, str]]:
    parts: list[tuple[str, list[str], str]] = []
    melds = [{**meld, "claimed": meld["kind"] != "concealed_kong"} for meld in hand["melds"]]
    has_many_pairs = sum(part["kind"] == "pair" for part in sets) > 1
    for kind, alike in groupby(sets or melds, lambda part: part["kind"]):
        run = list(alike)
        name = screen.word("one_of_pairs" if kind == "pair" and has_many_pairs else kind)
        for group in [run] if kind == "single" else [[part] for part in run]:
            label = name + (screen.word("claimed") if group[0]["claimed"] else "")
            wilds = "".join(_stands_for(screen, wild) for part in group for wild in part.get("wilds", ()))
            parts.append((label, [code for part in group for code in part["tiles"]], wilds))
    loose = {
        "concealed": [] if sets else hand["concealed"],
        "winning_tile": [hand["winning_tile"]] if hand["winning_tile"] else [],
        "red_fives": hand.get("red_fives"),
        "bonus": hand["bonus"],
    }
    parts += [(screen.word(key), codes, "") for key, codes in loose.items() if codes]
    return [(label, screen.tile_names(codes) + note, pictures(codes)) for label, codes, note in parts]


def _stands_for(screen: Screen, wild: Json) -> str:
    return screen.word(
        "stands_for", wild=screen.tile_names([wild["tile"]]), meant=screen.tile_names([wild["as"]])
    )


def _pattern_rows(screen: Screen, result: Json) -> list[tuple[str, str, int]]:
    rows = []
    for pattern in result["patterns"]:
        name, others = screen.pattern_names(pattern)
        times = f" ×{pattern['count']}" if pattern["count"] > 1 else ""
        rows.append((name + times, others, pattern["value"] * pattern["count"]))
    is_capped = (result["uncapped"] or 0) > result["total"]
    return [*rows, (screen.word("capped" if is_capped else "total"), "", result["total"])]
