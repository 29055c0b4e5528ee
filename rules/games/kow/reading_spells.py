"""Reading `/kow cast` into an action, or a plain roll."""

from rules.engine.action import Action, Roll
from rules.engine.combatants import find_combatant, label
from rules.games.kow.attacks import NO_CIRCUMSTANCES, PlainAttack
from rules.games.kow.combat import Fighter, Numbers
from rules.games.kow.shooting import Shoot
from rules.games.kow.special_rules import (
    AT_FRIENDS,
    CATALOGUE,
    HARMFUL,
    SPELLS,
    Held,
    effect_of,
    spell_of,
)
from rules.games.kow.spells import Cast, PlainCast
from rules.games.kow.state import KowAsker, KowUnit
from rules.model.colours import enemy_of
from rules.model.lookup import find_unit
from rules.model.refusal import Refusal
from rules.model.words import listed, quoted

SPELL_NAMES = [
    name for name in CATALOGUE.rules if CATALOGUE.rules[name].effects[0].changes in SPELLS
]


def cast(
    asker: KowAsker, caster: str | None, spell: str | None, target: str | None, typed: Numbers
) -> Action | Roll:
    """Read a spell. Its dice come from the caster's list, unless they follow its name."""
    wizard: Fighter = find_combatant(asker, caster, "actor")
    name, given = _read_spell(spell, wizard.unit)
    own = [held.value.plus for held in _spells_of(wizard.unit) if held.name == name and held.value]
    if not (given or own):
        whose = f"{wizard.who} has no {name} on a list here, so give" if wizard.who else "Give"
        raise Refusal(f"{whose} its dice.", f"spell:{name} 6")
    power = given or own[0]
    effect = effect_of(spell_of(name, power))
    victim = _find_target(asker, wizard, target, is_a_friend=effect in AT_FRIENDS)
    if wizard.unit and victim.unit:
        return Cast(wizard.owner, victim.owner, name, given, typed)
    if wizard.unit and not target and not typed.defence:
        raise Refusal(f"Say whom {wizard.who} casts {name} at.", f"spell:{name} target:B1")
    if effect not in HARMFUL:
        if victim.unit:
            raise Refusal(f"Say who casts {name} at {victim.who}.", "caster:R1")
        return PlainCast(name, power, wizard.who, victim.who)
    if wizard.unit or victim.unit:
        unlisted = victim.who if wizard.unit else wizard.who
        called = unlisted.name if unlisted else ""
        return Shoot(wizard.owner, victim.owner, NO_CIRCUMSTANCES, typed, called, (name, power))
    parties = wizard.who, victim.who
    plain = PlainAttack("shoot", typed, NO_CIRCUMSTANCES, *parties, asker.in_battle, (name, power))
    if (lack := plain.combat(asker.tables).lacks_a_number()) and lack.refusal:
        raise lack.refusal
    return plain


def _spells_of(unit: KowUnit | None) -> list[Held]:
    return unit.spells if unit else []


def _read_spell(typed: str | None, caster: KowUnit | None) -> tuple[str, int | None]:
    """Return the spell's name, and its dice if they were typed. A caster's only one is assumed."""
    known = [held.name for held in _spells_of(caster)]
    if typed is None and len(known) == 1:
        return known[0], None
    written = CATALOGUE.read(typed or "")
    if written is None or written.rule.name not in SPELL_NAMES:
        cause = f"I know no spell {quoted(typed)}." if typed else "Say which spell."
        names = known or SPELL_NAMES
        raise Refusal(f"{cause} It may be {listed(names, 'or')}.", f"spell:{names[0]} 6")
    if written.held is None and any(map(str.isdigit, typed or "")):
        cause = f"{written.rule.name} takes 1 to {written.rule.most} dice."
        raise Refusal(cause, f"spell:{written.rule.name} 6")
    return (
        written.rule.name,
        written.held.value.plus if written.held and written.held.value else None,
    )


def _find_target(
    asker: KowAsker, caster: Fighter, typed: str | None, *, is_a_friend: bool
) -> Fighter:
    if not (typed and caster.unit):
        return find_combatant(asker, typed, "actor" if is_a_friend else "target")
    side = caster.unit.colour if is_a_friend else enemy_of(caster.unit.colour)
    if not asker.battle.side(side).units:
        return Fighter(label(typed))
    unit = find_unit(asker.battle.units, typed, [side])
    if unit.colour != side or unit is caster.unit:
        whom = "another unit of its own side" if is_a_friend else "an enemy"
        raise Refusal(f"That spell is cast at {whom}, and not at {unit.who}.", "/battle status")
    return Fighter(unit.who, unit)
