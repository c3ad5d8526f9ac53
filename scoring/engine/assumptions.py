"""Saying what was assumed, and how much hangs on it."""

from collections import defaultdict

from tilesight.base.messages import message
from tilesight.scoring.engine.report import Assumption
from tilesight.scoring.engine.settled import at_extremes, telling_answers
from tilesight.scoring.engine.unknowns import Trial, Unknowns
from tilesight.scoring.rules.scorecard import Tally

_WINDS = ("seat_wind", "round_wind")


def list_assumptions(unknowns: Unknowns, assumed: Trial) -> tuple[Assumption, ...]:
    """Each open question, with the totals that answering it alone would give."""
    rules = unknowns.context.rules
    if not unknowns.is_complete or (unknowns.is_all_known and not rules.extremes):
        return ()
    answers = {} if unknowns.is_all_known else _answers(unknowns, assumed)
    decisive = {code for code, tallies in answers.items() if _disagree(tallies)}
    if not decisive and len(answers) > 1 and (rules.minimum or rules.requirements):
        together = _decisive_together(unknowns, list(answers))
        answers |= together
        decisive = set(together)
    for name, most in at_extremes(unknowns, assumed.case).items():
        if most.total != assumed.scored.tally.total:
            answers[name] = [assumed.scored.tally, most]
    found = []
    for code, tallies in answers.items():
        if (
            code in _WINDS
            and len({(tally.total, tally.fu) for tally in tallies}) == 1
            and code not in decisive
        ):
            continue
        totals, wording = [tally.total for tally in tallies], _wording(code, unknowns, assumed)
        text, condition = (
            message(f"assumptions.{wording}.message"),
            message(f"assumptions.{wording}.condition"),
        )
        found.append(Assumption(code, text, min(totals), max(totals), code in decisive, condition))
    return tuple(found)


def _wording(code: str, unknowns: Unknowns, assumed: Trial) -> str:
    if code == "claims" and any(not meld.concealed for meld in assumed.case.claims.melds):
        return "claims_beside_melds"
    if code == "winning_tile" and assumed.case.winning_tile is unknowns.guessed_tile:
        return "guessed_winning_tile"
    return code


def _disagree(tallies: list[Tally]) -> bool:
    return len({tally.wins for tally in tallies}) > 1


def _answers(unknowns: Unknowns, assumed: Trial) -> dict[str, list[Tally]]:
    case, situation = assumed.case, unknowns.context.situation
    trials = unknowns.trials(case.claims, case.self_drawn)
    groups: dict[str, list[list[Trial]]] = {}
    if not unknowns.claims_known:
        groups["claims"] = [unknowns.trials(other, case.self_drawn) for other in unknowns.arrangements]
    if situation.self_drawn is None:
        groups["self_drawn"] = [trials, unknowns.trials(case.claims, True)]
    for code, is_open in (("hidden_kong", unknowns.hidden), ("winning_tile", not unknowns.winning_tile)):
        if is_open and (code == "hidden_kong" or "winning_tile" in unknowns.context.rules.reads):
            by_answer = defaultdict(list)
            for trial in trials:
                by_answer[getattr(trial.case, code)].append(trial)
            groups[code] = list(by_answer.values())
    if not (situation.seat_wind and situation.round_wind):
        # The two winds are tried together, since a double wind needs both.
        alike = [trial for trial in trials if trial.case[1:4] == case[1:4]]
        telling = telling_answers(alike, lambda trial: (trial.scored.tally.total, trial.scored.tally.fu))
        for code in _WINDS:
            if getattr(situation, code) is None:
                groups[code] = [[trial] for trial in alike] if code in telling else [[assumed]]
    return {
        code: [unknowns.reported(some).scored.tally for some in group if some]
        for code, group in groups.items()
    }


def _decisive_together(unknowns: Unknowns, codes: list[str]) -> dict[str, list[Tally]]:
    """No one answer changes the verdict, but two may: a self-draw and a closed wait are a point each."""
    tallies = [trial.scored.tally for trial in unknowns.every_trial]
    if not _disagree(tallies):
        return {}
    telling = telling_answers(unknowns.every_trial, lambda trial: trial.scored.tally.wins)
    return dict.fromkeys([code for code in codes if code in telling] or codes, tallies)
