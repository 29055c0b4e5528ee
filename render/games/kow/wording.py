"""Wording each Kings of War outcome."""

from render.alternating import attack_headline
from render.notation import faces_of
from render.passage import Passage, Weight
from render.text import escape, lines, number, signed, team, unit
from rules.dice.sources import Faces
from rules.games.kow.attack_dice import Rolled, Score
from rules.games.kow.combat import Attacked
from rules.games.kow.command import Exempt
from rules.games.kow.command_dice import Blundered, Commanded
from rules.games.kow.length import EndChecked, NoEndCheck
from rules.games.kow.nerve import Inspired, NerveTest, NerveTested, Rallied
from rules.games.kow.tables import Blunder
from rules.games.kow.turn import PhasesSkipped
from rules.model.outcome import by_outcome
from rules.model.words import counted, listed

_ORDER_ICONS = {"Obeys": "✅", "Double move": "⏩", "Fails": "❌", "Blunder": "💥"}
_DEEDS = {
    "Obeys": "may move",
    "Double move": "may make two moves",
    "Fails": "must stay put, but may shoot or counter-charge",
}
_DIRECTIONS = {
    "forward": "straight ahead",
    "left": "directly left",
    "right": "directly right",
    "back": "directly backwards",
}
_NERVE_ICONS = {"Steady": "✅", "Wavering": "😰", "Routed": "💀"}
_FATES = {
    "Steady": "stands",
    "Wavering": "may only halt, pivot or go back in its next turn",
    "Routed": "is removed",
}
_NERVE_WEIGHTS: dict[str, Weight] = {"Steady": "routine", "Wavering": "told", "Routed": "featured"}
_NOTHING_TO_DO = {
    "move": "no unit left to move",
    "shoot": "no shot left to take",
    "melee": "no charge left to fight",
}


def instruction(blunder: Blunder, speed: int | None = None, extra: int | None = None) -> str:
    """Say what a blundering unit must do, in inches if its Speed is known."""
    far = "a full move" if speed is None else f"{speed}″"
    if blunder.extra_die:
        more = "D6" if extra is None else extra
        far = f"{far} and {more}″ more" if speed is None else f"{speed + (extra or 0)}″"
    go = f"go {far} {_DIRECTIONS[blunder.direction]}"
    if not blunder.pivot:
        return go
    return f"turn {abs(blunder.pivot)}° {'right' if blunder.pivot > 0 else 'left'}, then {go}"


def _command_working(outcome: Commanded) -> str:
    test = outcome.test
    rolled = f"2D6: {outcome.faces[0]} + {outcome.faces[1]} = {sum(outcome.faces)}"
    reasons = [f"{signed(m.amount)} {escape(m.reason)}" for m in test.modifiers]
    why = f" ({', '.join([str(test.value), *reasons])})" if reasons else ""
    by = f", from {unit(outcome.leader)}" if outcome.leader else ""
    erratic = f"; erratic troops blunder on {test.blunder_on}+" if test.erratic else ""
    return f"{rolled}, needed {number(test.target)} or less{why}{by}{erratic}"


def _commanded(outcome: Commanded) -> Passage:
    who = unit(outcome.who) if outcome.who else "the unit"
    headline = f"{_ORDER_ICONS[outcome.order]} **{outcome.order}** · {who}"
    working = _command_working(outcome)
    if outcome.leaderless:
        working += "\nNo leader is left, so a test is at a modifier of your choice."
    if outcome.blundered:
        return _blunder(outcome, outcome.blundered, headline, working)
    deed, note = _DEEDS[outcome.order], ""
    if outcome.wavering and outcome.order == "Fails":
        deed = "must stay put"
    elif outcome.wavering:
        deed = "is wavering, so it may only pivot or go back"
    elif outcome.horde and outcome.order != "Fails" and not outcome.on_table:
        note = "A horde goes straight ahead or pivots, never both in one move."
    weight: Weight = "routine" if outcome.order == "Obeys" else "told"
    return Passage(lines(f"{headline} {deed}", working, note), outcome.chance, weight=weight)


def _blunder(outcome: Commanded, blundered: Blundered, headline: str, working: str) -> Passage:
    speed = "" if outcome.speed is None else f" on Speed {outcome.speed}"
    extra = f", then {blundered.extra}″ extra{speed}" if blundered.blunder.extra_die else ""
    limits = "It is no charge: stop short of units, impassable ground and the table's edge."
    if outcome.horde or (outcome.horde is None and blundered.blunder.pivot):
        limits += " Even a horde does all of it."
    if outcome.on_table:
        limits = ""
    must = f"{headline} must **{instruction(blundered.blunder, outcome.speed, blundered.extra)}**"
    text = lines(must, working, f"Blunder D6: {blundered.face}{extra}", limits)
    return Passage(text, outcome.chance, weight="featured")


def _exempt(exempt: Exempt) -> Passage:
    return Passage(
        f"🎖️ **No test needed** · {unit(exempt.who)} is {exempt.reason}, and moves freely"
    )


def _end_checked(check: EndChecked) -> Passage:
    if check.last:
        verdict = f"⏳ **Last turn** · both sides play turn {check.turn}, and then the battle ends"
    elif check.book:
        verdict = f"🏁 **Battle ends** · there is no turn {check.turn}"
    else:
        verdict = f"⏩ **Play on** · turn {check.turn} is not the last"
    text = lines(verdict, f"D6: {check.face}, needed {check.needed} or more")
    return Passage(text, check.chance, weight="told" if check.last else "routine")


def _no_end_check(early: NoEndCheck) -> Passage:
    return Passage(
        f"⏩ **Play on** · this is turn {early.turn}; no die until turn {early.first_checked}"
    )


def _needing(score: Score, stat: str) -> str:
    reasons = [f"{signed(m.amount)} {escape(m.reason)}" for m in score.modifiers]
    why = f" ({', '.join([f'{stat} {score.base}+', *reasons])})" if reasons else ""
    return f"{score.needed}+{why}"


def _fell(rolled: Rolled, reroll: str) -> str:
    again = f"; {reroll} re-rolls {faces_of(rolled.rerolled)}" if rolled.rerolled else ""
    return f"{faces_of(rolled.faces) or 'no dice'}{again}"


def _attack_working(attacked: Attacked) -> list[str]:
    attack, struck = attacked.attack, attacked.struck
    times = attack.multiplier
    attacks = counted(attack.attacks, "attack") + (
        f" ×{times.amount} {times.reason}" if times else ""
    )
    hit = _needing(attack.hit, "Ra" if attacked.kind == "shoot" else "Me")
    if attacked.spell:
        attacks = f"{attacked.spell} ({attack.attacks})"
    halved = f", so {counted(attack.dice, 'die', 'dice')} on 6s" if attack.hit.beyond_a_die else ""
    hits = counted(struck.hits.successes, "hit")
    text = [f"{attacks} on {hit}{halved}: {_fell(struck.hits, 'Elite')} → **{hits}**"]
    if struck.hits_after_blast != struck.hits.successes or struck.blast_faces:
        rolled = f": {faces_of(struck.blast_faces)}" if struck.blast_faces else ""
        text.append(
            f"Blast ({attack.blast}){rolled} → **{counted(struck.hits_after_blast, 'hit')}**"
        )
    if struck.hits_after_blast:
        fell = "impossible" if attack.damage.beyond_a_die else _fell(struck.damage, "Vicious")
        text.append(
            f"Damage on {_needing(attack.damage, 'De')}: {fell} → **{struck.damage.successes}**"
        )
    return text


def _attacked(attacked: Attacked) -> Passage:
    done, melee = attacked.struck.damage.successes, attacked.kind == "melee"
    after = []
    if done:
        disorder = " and is disordered" if melee else ""
        after.append(f"The target has {attacked.total} damage{disorder}.")
    if attacked.nerve_waits:
        after.append("It tests Nerve at the end of the phase.")
    if attacked.fall_back:
        after.append(f"No Nerve test; the charger must fall back {attacked.fall_back}″.")
    unapplied = ", ".join(dict.fromkeys(attacked.unapplied))
    return Passage(
        lines(
            attack_headline(melee, f"{done} damage", attacked.attacker, attacked.target),
            *_attack_working(attacked),
            *attacked.remarks,
            " ".join(after),
            unapplied and f"✏️ Yours to apply: {escape(unapplied)}",
        ),
        attacked.chance,
        weight="told" if done else "routine",
    )


def _throw(faces: Faces, test: NerveTest) -> str:
    brutal = f", +{test.brutal} Brutal" if test.brutal else ""
    total = sum(faces) + test.damage + test.brutal
    waver, double = test.values.waver, ""
    if faces == (1, 1) and total >= (waver or test.values.rout):
        double = "; a double 1 is always Steady"
    elif faces == (6, 6) and waver and total < waver:
        double = "; a double 6 at least wavers"
    rallied = f" (+{test.rallied} Rallying)" if test.rallied else ""
    return (
        f"2D6: {faces[0]} + {faces[1]}, +{test.damage} damage{brutal} = {total},"
        f" against Nerve {test.values}{rallied}{double}"
    )


def _nerve(tested: NerveTested) -> Passage:
    who = unit(tested.who) if tested.who else "the unit"
    first, *again = (_throw(faces, tested.test) for faces in tested.throws)
    return Passage(
        lines(
            f"{_NERVE_ICONS[tested.verdict]} **{tested.verdict}** · {who} {_FATES[tested.verdict]}",
            first,
            *(f"Inspired, so the rout is rolled again. {throw}" for throw in again),
            f"Iron Resolve: it regains {tested.regained} damage." if tested.regained else "",
            f"Its chargers must fall back {tested.fall_back}″." if tested.fall_back else "",
            "-# Its chargers may regroup: `/kow regroup`." if tested.regroups else "",
            "-# Was it Inspired? Undo, say so, and these dice stand."
            if tested.could_be_inspired
            else "",
        ),
        tested.chance,
        weight=_NERVE_WEIGHTS[tested.verdict],
    )


def _inspired(outcome: Inspired) -> Passage:
    verdict = "Inspired" if outcome.inspired else "Not inspired"
    return Passage(f"🚩 **{verdict}** · {unit(outcome.who)}, for its coming Nerve test")


def _rallied(outcome: Rallied) -> Passage:
    verdict = f"Rallied +{outcome.amount}" if outcome.amount else "Not rallied"
    return Passage(f"🚩 **{verdict}** · {unit(outcome.who)}, for its coming Nerve test")


def _skipped(skipped: PhasesSkipped) -> Passage:
    reasons = listed(_NOTHING_TO_DO[phase] for phase in skipped.phases)
    return Passage(f"⏭️ {team(skipped.team)} has {reasons}", weight="hidden")


WORDINGS = by_outcome(
    _commanded,
    _exempt,
    _end_checked,
    _no_end_check,
    _attacked,
    _nerve,
    _inspired,
    _rallied,
    _skipped,
)
