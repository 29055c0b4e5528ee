"""Wording each Warhammer outcome."""

from render.alternating import attack_headline
from render.passage import Passage, Weight
from render.pools import step_line
from render.text import escape, lines, signed, team, unit
from rules.games.whfb.break_tests import Calmed, StoodFirm
from rules.games.whfb.ending import EndChecked
from rules.games.whfb.fighting import Attacked
from rules.games.whfb.flight import Ran
from rules.games.whfb.morale import VERDICTS, Tested, TooFewToRally
from rules.games.whfb.pursuit import MadeToPursue, PursuitDeclined, RunDown
from rules.games.whfb.rounds import RoundBegun
from rules.games.whfb.scores import CombatResult, Score
from rules.games.whfb.state import COMBAT, MAGIC, MOVE, SHOOT
from rules.games.whfb.turn import PhaseSkipped
from rules.model.battle import Who
from rules.model.outcome import Modifier, by_outcome
from rules.model.words import counted, listed


def _who(who: Who | None) -> str:
    return unit(who) if who else "the unit"


def casualties(wounds: int, slain: int | None, models_left: int | None) -> tuple[str, Weight]:
    """Say what some wounds have left of a unit, and how much that matters."""
    if models_left == 0:
        return "💀 The target is destroyed.", "featured"
    if slain:
        return f"Remove {counted(slain, 'model')}, leaving {models_left}.", "told"
    if wounds:
        return "No model is slain yet." if models_left else "", "told"
    return "", "routine"


def _attacked(attacked: Attacked) -> Passage:
    melee, wounds = attacked.kind == "melee", attacked.rolled[-1].left
    how = f" ({escape(attacked.counted_as)})" if attacked.counted_as else ""
    if attacked.attacks == 0:
        return Passage(f"⚔️ **No blows** · {_who(attacked.attacker)} has no attacks{how}")
    attacker = attacked.attacker
    if attacker and attacked.by:
        attacker = Who(attacker.id, attacked.by)
    after, weight = casualties(wounds, attacked.slain, attacked.models_left)
    return Passage(
        lines(
            attack_headline(melee, counted(wounds, "wound"), attacker, attacked.target),
            counted(attacked.attacks, "attack" if melee else "shot") + how,
            *map(step_line, attacked.rolled),
            after,
        ),
        attacked.chance,
        weight=weight,
    )


def _working_of(tested: Tested) -> str:
    test, (first, second) = tested.test, tested.faces
    total, target = first + second + test.added, test.leadership + test.modifier
    if test.outnumbered_by:
        why = f"it fears {escape(test.outnumbered_by)}, and is outnumbered"
        return f"2D6: {first} + {second}, needed a double 1 ({why})"
    lost = f", +{test.added} for losing" if test.added else ""
    why = f"Ld {test.leadership}"
    if test.lent_by:
        why += f" of {escape(test.lent_by)}"
    if test.modifier:
        why += f", {signed(test.modifier)} modifier"
    if test.stubborn:
        why += ", Stubborn"
    working = f"2D6: {first} + {second}{lost} = {total}, needed {target} or less ({why})"
    return f"{working}; a double 1 always holds" if tested.passed and total > target else working


def _tested(tested: Tested) -> Passage:
    test = tested.test
    verdict = VERDICTS[test.kind][not tested.passed]
    weight: Weight = "routine" if tested.passed else "featured"
    if test.kind == "rally" or (test.kind in ("leadership", "fear") and not tested.passed):
        weight = "told"
    headline = f"{'✅' if tested.passed else '❌'} **{verdict}** · {_who(tested.who)}"
    cause = f"{test.kind.capitalize()} test: {escape(test.cause)}" if test.cause else ""
    first = " + ".join(map(str, tested.first_faces))
    again = f"{first} failed, and the battle standard re-rolls it" if first else ""
    text = lines(headline, cause, again, _working_of(tested), tested.effect)
    return Passage(text, tested.chance, weight=weight)


def _too_few(too_few: TooFewToRally) -> Passage:
    why = f"With {too_few.models_left} of its {too_few.models} models, it is too few to rally."
    return Passage(lines(f"❌ **Flees on** · {unit(too_few.who)}", why), weight="told")


def _stood_firm(stood: StoodFirm) -> Passage:
    if not stood.wounds:
        return Passage(f"✅ **Holds** · {unit(stood.who)} is {stood.rule}, and takes no test")
    headline = f"🦴 **Crumbles** · {unit(stood.who)} loses {counted(stood.wounds, 'wound')}"
    why = f"{stood.rule} take no break test."
    if stood.models_left == 0:
        return Passage(lines(headline, why, "💀 It is destroyed."), weight="featured")
    left = f" It has {counted(stood.models_left, 'model')} left." if stood.models_left else ""
    return Passage(lines(headline, why + left), weight="told")


def _calmed(calmed: Calmed) -> Passage:
    return Passage(f"{unit(calmed.who)} has lost a round, and with it its frenzy.", follows=True)


def _round(begun: RoundBegun) -> Passage:
    red, blue = (listed(map(unit, side)) for side in (begun.red, begun.blue))
    return Passage(f"🥁 **Combat** · {red} against {blue}", weight="hidden")


def _made_to_pursue(made: MadeToPursue) -> Passage:
    return Passage(f"With {made.rule}, {unit(made.who)} had to pursue.", follows=True)


def _ran(ran: Ran) -> Passage:
    inches = sum(ran.faces)
    working = f"{len(ran.faces)}D6: {' + '.join(map(str, ran.faces))} = {inches}"
    if ran.caught is None:
        headline = f"🏃 **{'Pursues' if ran.pursuing else 'Flees'} {inches}″** · {_who(ran.who)}"
        return Passage(lines(headline, working), ran.chance, weight="told")
    quarry = unit(ran.quarry) if ran.quarry else "the enemy"
    if ran.blocked:
        working += f", but no roll would catch it: {escape(ran.blocked)}."
    else:
        working += f", needed {ran.fled} or more."
    if not ran.moved:
        working += f" Move {_who(ran.who)} {inches}″."
    if ran.caught:
        headline = f"💀 **Caught** · {quarry} is destroyed"
        return Passage(lines(headline, working), ran.chance, weight="featured")
    return Passage(lines(f"🏃 **Escapes** · {quarry}", working), ran.chance, weight="told")


def _declined(declined: PursuitDeclined) -> Passage:
    return Passage(f"✋ **No pursuit** · {listed(map(unit, declined.units))}", weight="told")


def _run_down(caught: RunDown) -> Passage:
    headline = f"💀 **Run down** · {unit(caught.quarry)} is destroyed"
    why = f"It was fleeing when the charge of {unit(caught.charger)} reached it."
    return Passage(lines(headline, why), weight="featured")


def _skipped(skipped: PhaseSkipped) -> Passage:
    why = {
        MOVE: f"{team(skipped.team)} has no unit that is free to move",
        MAGIC: f"{team(skipped.team)} has no unit left",
        SHOOT: f"{team(skipped.team)} has no unit with a shot",
        COMBAT: "no units are fighting",
    }
    return Passage(f"-# No {skipped.phase} phase: {why[skipped.phase]}.", weight="hidden")


def _bonus(bonus: Modifier) -> str:
    reason = "rank" if bonus == Modifier("ranks", 1) else escape(bonus.reason)
    return f"{signed(bonus.amount)} {reason}"


def _combat(result: CombatResult) -> Passage:
    names = [
        listed(map(unit, score.units)) if score.units else fallback
        for score, fallback in zip(result.scores, ("Your side", "The enemy"), strict=True)
    ]

    def working(name: str, score: Score) -> str:
        wounds, *bonuses = score.parts
        parts = [counted(wounds.amount, "wound"), *map(_bonus, bonuses)]
        return f"{name}: {', '.join(parts)} = **{score.total}**"

    if result.winner is None:
        headline = "⚖️ **Drawn combat** · nobody tests"
    elif result.scores[1 - result.winner].destroyed:
        headline = f"⚖️ **Wins** · {names[result.winner]}, with no enemy left"
    else:
        headline = f"⚖️ **Wins by {result.margin}** · {names[result.winner]}"
    text = lines(headline, *map(working, names, result.scores))
    if result.untested:
        command = f"`/whfb break-test lost_by:{result.margin}`"
        text = lines(text, f"The loser tests: {command}, with its Leadership.")
    return Passage(text, weight="detailed")


def _end_checked(check: EndChecked) -> Passage:
    if check.ends:
        verdict = f"🌙 **Battle ends** · turn {check.turn} was the last"
    else:
        verdict = f"☀️ **Play on** · to turn {check.turn + 1}"
    if check.face is None:
        working = "Night falls, with no roll." if check.ends else "It is too early for a roll."
    else:
        working = f"D6 at the end of turn {check.turn}: {check.face}"
        working += f", and {check.needed} or more ends it"
    weight: Weight = "told" if check.ends else "routine"
    return Passage(lines(verdict, working), check.chance, weight=weight)


WORDINGS = by_outcome(
    _attacked,
    _too_few,
    _stood_firm,
    _calmed,
    _round,
    _made_to_pursue,
    _combat,
    _tested,
    _ran,
    _declined,
    _run_down,
    _skipped,
    _end_checked,
)
