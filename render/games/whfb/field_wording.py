"""Wording Warhammer's charges, characters and war machines."""

from render.games.whfb.wording import casualties
from render.notation import faces_of
from render.passage import Passage
from render.pools import step_line
from render.text import code, dotted, lines, unit
from rules.dice.sources import HIT, MISFIRE
from rules.games.whfb.artillery import Fired, Smashed
from rules.games.whfb.casualties import RanksClosed
from rules.games.whfb.characters import Joined
from rules.games.whfb.charges import ChargeDeclared
from rules.games.whfb.reactions import Reacted, StandingOrdered
from rules.model.outcome import by_outcome
from rules.model.words import counted

_REACTIONS = {
    "hold": "🛡️ **Holds**",
    "shoot": "🏹 **Stands and shoots**",
    "flee": "🏃 **Turns and runs**",
}
_STANDING = {
    "hold": "will hold",
    "shoot": "will stand and shoot if able, and otherwise hold",
    "flee": "will flee if able, and otherwise hold",
    "ask": "will wait for your answer",
}
_MISHAPS = {
    "destroyed": "💀 It is destroyed.",
    "jammed": "It cannot shoot in this turn or its next.",
    "no shot": "It loses this shot.",
}


def _declared(charge: ChargeDeclared) -> Passage:
    side = "" if charge.facing == "front" else f", in the {charge.facing}"
    return Passage(f"⚔️ {unit(charge.who)} **charges** {unit(charge.target)}{side}", weight="told")


def _reacted(reacted: Reacted) -> Passage:
    text = dotted([_REACTIONS[reacted.reaction], unit(reacted.who), reacted.why])
    if reacted.reaction == "flee" and not reacted.on_table:
        advice = "A charger that still reaches it destroys it: its player types `/unit remove`."
        text = lines(text, f"-# {advice} One that does not goes a normal move.")
    return Passage(text, weight="routine" if reacted.reaction == "hold" else "told")


def _standing(ordered: StandingOrdered) -> Passage:
    whose = " ".join(code(who.id) for who in ordered.units)
    text = f"📌 **When charged**, {whose} {_STANDING[ordered.reaction]}"
    return Passage(lines(text, "-# `/whfb react` changes that."), weight="hidden")


def _joined(joined: Joined) -> Passage:
    verb = "joins" if joined.joins else "leaves"
    return Passage(f"🎖️ {unit(joined.character)} **{verb}** {unit(joined.unit)}")


def _ranks_closed(closed: RanksClosed) -> Passage:
    text = f"-# {code(closed.who.id)} closes up, in {counted(closed.ranks, 'rank')}."
    return Passage(text, follows=True, weight="hidden")


def _fired(fired: Fired) -> Passage:
    names = f"{unit(fired.who)} at {unit(fired.target)}"
    if fired.mishap:
        working = f"Artillery die: Misfire. D6: {fired.misfire}"
        text = lines(f"💥 **Misfire** · {names}", working, _MISHAPS[fired.mishap])
        return Passage(text, weight="featured" if fired.mishap == "destroyed" else "told")
    guess = "Aimed as usual" if fired.guess is None else f"Guessed {fired.guess:g}″"
    if fired.is_a_cannon:
        bounce = "sticks (Misfire)" if fired.second == MISFIRE else f"bounces {fired.second}″"
        working = f"{guess}; the ball lands {fired.artillery}″ further, and {bounce}"
    elif fired.second == HIT:
        working = f"{guess}; the scatter die shows a hit"
    else:
        working = f"{guess}; the stone scatters {fired.artillery}″ on a bearing of {fired.second}°"
    verdict = counted(fired.hits, "hit") if fired.hits else "Misses"
    return Passage(lines(f"💣 **{verdict}** · {names}", working), weight="told")


def _smashed(smashed: Smashed) -> Passage:
    hits = "The centre" if smashed.central else counted(smashed.hits, "hit")
    steps = list(map(step_line, smashed.rolled))
    if smashed.wound_faces:
        faces = faces_of(smashed.wound_faces)
        steps.append(f"{smashed.each_wound} wounds each: {faces} → **{smashed.wounds}**")
    after, weight = casualties(smashed.wounds, smashed.slain, smashed.models_left)
    text = lines(f"{hits} on {unit(smashed.target)}, with no armour save", *steps, after)
    return Passage(text, follows=True, weight=weight)


WORDINGS = by_outcome(_declared, _reacted, _standing, _joined, _ranks_closed, _fired, _smashed)
