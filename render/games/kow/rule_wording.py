"""Wording what special rules and spells do in Kings of War."""

from render.notation import faces_of
from render.passage import Passage
from render.text import dotted, lines, team, unit
from rules.games.kow.charges import Baulked
from rules.games.kow.recovery import Headstrong, Regenerated
from rules.games.kow.regrouping import Regrouped
from rules.games.kow.sequence import VanguardHeld
from rules.games.kow.special_rules import effect_of, spell_of
from rules.games.kow.spells import SpellCast
from rules.model.outcome import by_outcome
from rules.model.words import counted


def _headstrong(roll: Headstrong) -> Passage:
    verdict = "✅ **Recovers**" if roll.recovered else "😰 **Still wavering**"
    working = f"Headstrong D6: {roll.face}, needed {roll.needed} or more"
    headline = f"{verdict} · {unit(roll.who)}{' is only disordered' if roll.recovered else ''}"
    return Passage(lines(headline, working), roll.chance, weight="told")


def _regenerated(roll: Regenerated) -> Passage:
    healed = roll.rolled.left
    headline = f"💚 **Regenerates {healed}** · {unit(roll.who)} has {roll.total} damage"
    working = f"On {roll.rolled.step.needed}+: {faces_of(roll.rolled.faces)}"
    return Passage(lines(headline, working), roll.chance, weight="told" if healed else "routine")


def _baulked(roll: Baulked) -> Passage:
    verdict = "❌ **Will not charge**" if roll.halted else "✅ **Charges**"
    headline = f"{verdict} · {unit(roll.who)}{' halts' if roll.halted else ''}"
    working = f"Yellow-Bellied D6: {roll.face}, needed {roll.halts_on + 1} or more"
    return Passage(
        lines(headline, working), roll.chance, weight="told" if roll.halted else "routine"
    )


def _spell(cast: SpellCast) -> Passage:
    hits, power = cast.rolled.left, len(cast.rolled.faces)
    effect = effect_of(spell_of(cast.spell, power))
    result, deed = f"{hits}″", ""
    if not hits:
        result = "no effect"
    elif effect == "casts healing":
        result = f"{hits if cast.healed is None else cast.healed} healed"
    elif effect == "casts a blessing":
        result, deed = "takes hold", "It has +1 Crushing Strength and Piercing this turn."
    elif effect == "casts a surge" and not cast.on_table:
        deed = f"Move it {hits}″ straight ahead. If it reaches an enemy, it has charged."
    elif not cast.on_table:
        deed = f"Move it {hits}″ straight back, aside or forward, away from the caster's arc."
    names = [
        unit(cast.caster) if cast.caster else "",
        f"at {unit(cast.target)}" if cast.target else "",
    ]
    headline = dotted([f"✨ **{cast.spell}: {result}**", " ".join(filter(None, names))])
    working = (
        f"{counted(power, 'die', 'dice')} on {cast.rolled.step.needed}+:"
        f" {faces_of(cast.rolled.faces)} → **{counted(hits, 'hit')}**"
    )
    return Passage(
        lines(headline, working, deed), cast.chance, weight="told" if hits else "routine"
    )


def _regrouped(move: Regrouped) -> Passage:
    how = "with a pivot" if move.way == "pivot" else f"{move.way} {move.inches}″, on a D{move.die}"
    return Passage(f"🔄 **Regroups** · {unit(move.who)}, {how}", weight="told")


def _vanguard_held(held: VanguardHeld) -> Passage:
    return Passage(f"⏸️ {team(held.team)} makes no more Vanguard moves", weight="hidden")


WORDINGS = by_outcome(_headstrong, _regenerated, _baulked, _spell, _regrouped, _vanguard_held)
